#include "cli/host_services.hpp"

#include "cli/command.hpp"
#include "cli/layout.hpp"
#include "contracts/host.hpp"
#include "engine/host/version.hpp"
#include "engine/project/locations.hpp"
#include "engine/project/registry.hpp"
#include "engine/project/roaming.hpp"
#include "engine/supervision/streams.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <functional>

namespace wolf::cli {
namespace {

Json with_defaults(const Json& spec, Json arguments) {
  for (const Json& argument : spec["arguments"].items()) {
    const std::string key = text::replace_all(argument["name"].view(), "-", "_");
    if (arguments[key].is_null() && argument.has("default")) {
      arguments.set(key, argument["default"]);
    }
  }
  return arguments;
}

std::optional<Project> project_for(const Engine& caller, const std::optional<std::string>& folder) {
  if (!folder) {
    return caller.has_project() ? std::optional(caller.project()) : find_project(".");
  }
  return *folder == "/" ? project_of_all_folders() : find_project_from(*folder);
}

Result run_named(Engine& engine, const std::string& name, const Json& arguments) {
  for (const Command& command : all_commands(engine.catalog())) {
    if (command.run && command.spec["name"].view() == name) {
      return command.run(engine, with_defaults(command.spec, arguments));
    }
  }
  const Manifest& plugin = engine.provider_of(name);
  const std::string call = name.substr(name.find(':') + 1);
  Json spec; // A service has none.
  for (const Json& command : plugin.commands()) {
    spec = command["name"].view() == call ? command : spec;
  }
  return run_in_plugin(engine, plugin, call, with_defaults(spec, arguments));
}

// In an engine of its own, so that a server meets today's config and plugins at every call.
host::Run::Reply run_afresh(const Engine& caller, const host::Run::Request& request) {
  Engine engine(Purpose::command);
  engine.open(project_for(caller, request.project));
  offer_host_services(engine);
  const Result result = run_named(
      engine, request.name, request.arguments.is_object() ? request.arguments : Json::object());
  return {.data = result.data, .text = result.text, .failed = result.failed};
}

host::Plugins::Reply plugins(const Engine& caller, const host::InProject& request) {
  Engine engine(Purpose::command);
  engine.open(project_for(caller, request.project));
  host::Plugins::Reply all;
  for (const Manifest& plugin : engine.catalog().all()) {
    all.push_back({.name = plugin.name,
                   .kind = std::string(name_of(plugin.kind)),
                   .description = plugin.description(),
                   .folder = plugin.folder,
                   .enabled = engine.is_enabled(plugin),
                   .services = plugin.services(),
                   .commands = plugin.commands(),
                   .tools = plugin.tools()});
  }
  return all;
}

host::Info::Reply info(const Engine& caller, const host::InProject& request) {
  const std::optional<Project> project = project_for(caller, request.project);
  return {.version = std::string(version()),
          .terminal = streams::is_terminal(),
          .root = project ? std::optional(project->root()) : std::nullopt,
          .private_folder = project ? std::optional(project->private_path()) : std::nullopt,
          .program = executable_path(),
          .plugins = installed_path("lib/openwolf")};
}

Json serve(Engine& engine, bool* has_printed, std::string_view name, const Json& arguments) {
  if (const auto request = asked<host::Run>(name, arguments)) {
    return to_wire(run_afresh(engine, *request));
  }
  if (const auto request = asked<host::Plugins>(name, arguments)) {
    return to_wire(plugins(engine, *request));
  }
  if (asked<host::Projects>(name, arguments)) {
    return registered_projects(); // Whole, with the keys that the contract does not name.
  }
  if (const auto request = asked<host::Info>(name, arguments)) {
    return to_wire(info(engine, *request));
  }
  if (const auto request = asked<host::Print>(name, arguments)) {
    if (has_printed != nullptr && request->data) {
      *has_printed = true;
      streams::print(request->data->dump() + "\n");
    } else {
      streams::print(request->text);
    }
    return {};
  }
  if (const auto request = asked<host::Warn>(name, arguments)) {
    warn(engine.redact(request->text));
    return {};
  }
  throw Error(ErrorCode::not_offered,
              text::format("this openwolf does not offer '{}'; update it", name));
}

} // namespace

void offer_host_services(Engine& engine, bool* has_printed) {
  engine.serve_host = std::bind_front(serve, std::ref(engine), has_printed);
}

} // namespace wolf::cli
