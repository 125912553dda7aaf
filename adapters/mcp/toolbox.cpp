#include "adapters/mcp/toolbox.hpp"

#include "contracts/host.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/launch.hpp"
#include "util/platform/process.hpp"
#include "util/platform/self.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::mcp {
namespace {

constexpr size_t answer_limit = 16U << 20U;
constexpr const char* one_call_variable = "OPENWOLF_MCP_CALL";

// A module that crashes, exits, leaks or reads standard input then costs one call and not the
// server. Throws Error if the call fails or gives no answer.
Json in_child_process(const Host& host, const host::Run::Request& request) {
  const std::string printed =
      platform::output_for({{call<host::Info>(host).program, "mcp"}, {{one_call_variable, "1"}}},
                           to_wire(request).dump())
          .value_or("");
  if (printed.empty()) {
    throw Error("the tool's module crashed; test it with `openwolf plugins check`");
  }
  if (printed.size() >= answer_limit) {
    throw Error(text::format("the result is over {}; ask for less", text::byte_size(answer_limit)));
  }
  const Json answer = Json::parse(printed);
  if (answer.has("error")) {
    throw Error(answer["error"].string());
  }
  return answer["value"];
}

// Clients assume the worst of a tool that says nothing, and ask the user at every call.
Json annotations_of(const Json& tool) {
  const bool read_only = tool["read_only"].boolean();
  return Json::object({{"readOnlyHint", read_only},
                       {"destructiveHint", !read_only && !tool["adds_only"].boolean()},
                       {"openWorldHint", tool["network"].boolean()}});
}

Json tool_result(std::string_view text, bool failed) {
  return Json::object({{"content", Json::array({Json::object({{"type", "text"}, {"text", text}})})},
                       {"isError", failed}});
}

auto find_named(const std::vector<Json>& tools, std::string_view name) {
  return std::ranges::find_if(tools, [&](const Json& tool) { return tool["name"].view() == name; });
}

// A model that knows the command line may pass one of its options. Dropping that in silence would
// do something other than what was asked.
void refuse_command_options(const Json& tool, const Json& arguments) {
  for (const Json& option : tool["command"]["arguments"].items()) {
    const std::string key = text::replace_all(option["name"].view(), "-", "_");
    const auto is_it = [&](const Json& argument) {
      return text::replace_all(argument["name"].view(), "-", "_") == key;
    };
    if ((!arguments[key].is_null() || !arguments[option["name"].view()].is_null()) &&
        std::ranges::none_of(tool["arguments"].items(), is_it)) {
      throw Error(
          text::format("this tool has no argument `{}`; leave it out, or run `openwolf {} --{}`",
                       key, tool["command"]["name"].view(), option["name"].view()));
    }
  }
}

} // namespace

bool answer_one_call(const Host& host) {
  if (platform::environment(one_call_variable).empty()) {
    return false;
  }
  platform::unset_environment(one_call_variable);
  Json answer;
  try {
    const Json request = Json::parse(platform::read_all(platform::standard_input, answer_limit));
    const auto result = call<host::Run>(host, from_wire<host::Run::Request>(request));
    const bool only_data = result.text.empty() && !result.data.is_null();
    answer.set("value", tool_result(only_data ? result.data.dump() : result.text, result.failed));
  } catch (const std::exception& error) {
    answer.set("error", error.what());
  }
  call<host::Print>(host, {.text = answer.dump()});
  return true;
}

// Each `call` is made "PLUGIN:NAME", so that it reaches no one but the plugin that declares it.
std::vector<Json> Toolbox::declarations() const {
  std::vector<Json> tools;
  for (auto& plugin : wolf::call<host::Plugins>(host_, {.project = project_})) {
    if (!plugin.enabled) {
      if (plugin.name == "mcp") {
        return {}; // A client that still lists the server starts it, and must not see a failure.
      }
      continue;
    }
    for (Json& tool : plugin.tools) {
      if ((!read_only_ || tool["read_only"].boolean()) &&
          find_named(tools, tool["name"].view()) == tools.end()) {
        if (const auto command = find_named(plugin.commands, tool["call"].view());
            command != plugin.commands.end() && !tool["read_only"].boolean()) {
          tool.set("command", *command);
        }
        tools.push_back(tool.set("call", plugin.name + ":" + tool["call"].string()));
      }
    }
  }
  return tools;
}

bool Toolbox::has_project() const {
  return wolf::call<host::Info>(host_, {.project = project_}).root.has_value();
}

Json Toolbox::list() const {
  Json tools = Json::array();
  for (const Json& tool : declarations()) {
    tools.push(Json::object({{"name", tool["name"]},
                             {"description", tool["description"]},
                             {"inputSchema", input_schema(tool["arguments"])},
                             {"annotations", annotations_of(tool)}}));
  }
  return tools;
}

std::optional<Json> Toolbox::call(std::string_view name, const Json& arguments) const {
  const std::vector<Json> tools = declarations();
  const auto tool = find_named(tools, name);
  if (tool == tools.end()) {
    return std::nullopt;
  }
  if (!has_project()) {
    return tool_result("no .wolf/ folder here or above; run `openwolf init` in the project, or "
                       "start the server with --project DIR",
                       true);
  }
  try {
    refuse_command_options(*tool, arguments);
    const host::Run::Request request{.name = (*tool)["call"].string(),
                                     .arguments =
                                         checked_arguments((*tool)["arguments"], arguments),
                                     .project = project_};
    return in_child_process(host_, request);
  } catch (const Error& error) {
    return tool_result(error.what(), true);
  }
}

std::string Toolbox::instructions() const {
  return !has_project() || declarations().empty() ? "" : std::string(server_instructions);
}

} // namespace wolf::mcp
