// What `plugins check` asks of a module, and of the services and commands of an adapter.
#include "contracts/open.hpp"
#include "engine/dispatch/dispatch.hpp"
#include "engine/project/locations.hpp"
#include "setup/plugins/probe.hpp"
#include "util/platform/process.hpp"
#include "util/platform/self.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <functional>

namespace wolf {
namespace {

// What `status` allows a service.
constexpr int64_t service_deadline_ms = 10'000;

OwnedEvent sample_event(EventKind kind, const std::string& root) {
  const std::string_view name = name_of(kind);
  const bool before = name.starts_with("before_");
  const bool after = name.starts_with("after_");
  OwnedEvent event{.kind = kind,
                   .can = {.note = true, .deny = before, .replace = after, .withhold = before},
                   .agent = "check",
                   .session = "sample",
                   .actor = kind == EventKind::subagent_start ? "helper" : "",
                   .call_id = before || after ? "call-1" : "",
                   .cwd = root};
  if (name.ends_with("_read")) {
    event.files = {{.path = std::string(sample_path)}};
    event.output = after ? sample_text : "";
  } else if (name.ends_with("_write")) {
    event.files = {{.path = std::string(sample_path),
                    .change = Change::modify,
                    .added = "export const answer = 43;\n",
                    .removed = "export const answer = 42;\n"}};
  } else if (name.ends_with("_shell")) {
    event.command = "npm test";
    event.output = after ? "1 passing\n" : "";
  } else if (kind == EventKind::prompt || kind == EventKind::turn_end) {
    event.text = "Change the answer in src/sample.js.";
  }
  return event;
}

Finding try_event(EventKind kind, Engine& engine, const Manifest& module) {
  const OwnedEvent event = sample_event(kind, engine.project().root());
  engine.open_session(event.agent, event.session);
  engine.actor = event.actor;
  const ModuleReply reply = ask(engine, module, event);
  if (!reply.error.empty()) {
    return {Verdict::failed, (engine.is_left_out(module.name) ? "" : "threw: ") + reply.error};
  }
  return {Verdict::ok, !reply.denials.empty() ? "denies"
                       : reply.replacement    ? "replaces the output"
                       : reply.notes.empty()  ? "no reply"
                                              : text::counted(std::ssize(reply.notes), "note")};
}

// A plugin in C, or one built with an SDK that had no codes, gives none. Its error then counts if
// it names the call, and a name that it cannot know gets the same.
bool means_not_run(Engine& engine, const Manifest& module, std::string_view name,
                   const Json& arguments, const Error& error) {
  if (error.code() != ErrorCode::other || !text::contains(error.what(), name)) {
    return error.code() == ErrorCode::not_implemented;
  }
  constexpr std::string_view unknown = "a-name-that-no-plugin-runs";
  try {
    engine.invoke(module, unknown, arguments);
    return false;
  } catch (const Error& other) {
    return text::contains(other.what(), unknown) &&
           text::replace_all(other.what(), unknown, name) == error.what();
  }
}

// With made-up arguments, a refusal may be the right answer.
Finding try_call(Engine& engine, const Manifest& module, std::string_view name,
                 const Json& arguments) {
  engine.plugin(module);
  try {
    engine.invoke(module, name, arguments);
    return {Verdict::ok, "answers"};
  } catch (const Error& error) {
    if (engine.is_left_out(module.name) || means_not_run(engine, module, name, arguments, error)) {
      throw;
    }
    return {Verdict::warning, text::format("refused {}: {}", arguments.dump(), error.what())};
  }
}

Finding try_service(const std::string& name, Engine& engine, const Manifest& module) {
  if (name != open::Init::name && name != open::Status::name && name != open::Digest::name) {
    return try_call(engine, module, name, Json::object());
  }
  const Json arguments = name == open::Digest::name
                             ? to_wire(open::Digest::Request{.lang = "en", .source = "startup"})
                             : Json::object();
  const Json data = engine.invoke(module, name, arguments).data;
  return data.is_object() || data.is_null()
             ? Finding{Verdict::ok, "answers"}
             : Finding{Verdict::failed, "must answer with an object, not " + data.dump()};
}

Json sample_arguments(const Json& command) {
  Json arguments = Json::object();
  for (const Json& argument : command["arguments"].items()) {
    const std::string type = argument["type"].string();
    const Json word = argument.has("choices") ? argument["choices"].at(0) : Json(sample_path);
    Json value = type == "flag" ? Json(false) : argument["default"];
    if (value.is_null() && argument["required"].boolean()) {
      value = type == "integer" ? Json(1) : type == "list" ? Json::array({word}) : word;
    }
    if (!value.is_null()) {
      arguments.set(text::replace_all(argument["name"].view(), "-", "_"), value);
    }
  }
  return arguments;
}

// Asks the real command line, where the host's commands come first.
bool is_on_command_line(const Manifest& module, const Json& command) {
  platform::set_environment("OPENWOLF_PLUGIN_PATH", module.folder);
  std::vector<std::string> words = {executable_path()};
  for (const std::string_view word : text::split(command["name"].view(), ' ')) {
    words.emplace_back(word);
  }
  words.emplace_back("--help");
  const std::optional<std::string> help = platform::output_of(words);
  return help && text::contains(text::one_line(*help), text::one_line(command["summary"].view()));
}

Finding try_command(const Json& command, Engine& engine, const Manifest& module) {
  if (!is_on_command_line(module, command)) {
    return {Verdict::failed, "cannot be run: its name is taken, or two arguments share a name"};
  }
  return try_call(engine, module, command["name"].view(), sample_arguments(command));
}

// Warnings only: the user may have other plugins, or switch the bundled owner off.
Finding try_links(Engine& engine, const Manifest& plugin) {
  const std::vector<Manifest>& all = engine.catalog().all();
  std::vector<std::string> doubts;
  for (const std::string& name : plugin.table()["uses"].strings()) {
    if (std::ranges::none_of(all, [&](const Manifest& other) { return other.offers(name); })) {
      doubts.push_back(text::format("no bundled plugin offers {}", name));
    }
  }
  for (const std::string& file : plugin.table()["owns"].strings()) {
    for (const Manifest& other : all) {
      if (other.name != plugin.name &&
          std::ranges::count(other.table()["owns"].strings(), file) > 0) {
        doubts.push_back(text::format("{} owns {} too", other.name, file));
      }
    }
  }
  return doubts.empty()
             ? Finding{Verdict::ok, "each service is offered, and each file has one owner"}
             : Finding{Verdict::warning, text::join(doubts, "; ")};
}

} // namespace

std::vector<Probe> module_probes(const Manifest& module) {
  std::vector<Probe> probes;
  for (const std::string& service : module.services()) {
    // As in a real project, `init` comes before all else.
    probes.insert(
        service == open::Init::name ? probes.begin() : probes.end(),
        {"service " + service, std::bind_front(try_service, service), service_deadline_ms});
  }
  for (const EventKind kind : module.all_events()) {
    probes.push_back({text::format("event {}", name_of(kind)), std::bind_front(try_event, kind)});
  }
  for (const Json& command : module.commands()) {
    // A command has no deadline of its own: it may be a server.
    probes.push_back({"command " + command["name"].string(), std::bind_front(try_command, command),
                      hook_deadline_ms, Verdict::warning});
  }
  if (probes.empty() && module.kind == PluginKind::module) {
    probes.push_back(fixed_probe(
        "events",
        {Verdict::warning, "plugin.toml lists no events, services or commands, so it never runs"}));
  }
  if (!module.table()["uses"].empty() || !module.table()["owns"].empty()) {
    probes.push_back({"uses and owns", try_links});
  }
  return probes;
}

} // namespace wolf
