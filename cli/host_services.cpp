#include "cli/host_services.hpp"

#include "cli/command.hpp"
#include "cli/layout.hpp"
#include "cli/warning.hpp"
#include "engine/host/version.hpp"
#include "engine/project/locations.hpp"
#include "engine/project/registry.hpp"
#include "engine/project/roaming.hpp"
#include "engine/supervision/streams.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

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

std::optional<Project> project_for(const Engine& caller, const Json& folder) {
  if (folder.is_null()) {
    return caller.has_project() ? std::optional(caller.project()) : find_project(".");
  }
  return folder == "/" ? project_of_all_folders() : find_project_from(folder.string());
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
Json run_afresh(const Engine& caller, const Json& request) {
  Engine engine(Purpose::command);
  engine.open(project_for(caller, request["project"]));
  offer_host_services(engine);
  const std::string name = request["name"].string();
  const Json arguments = request["arguments"].is_object() ? request["arguments"] : Json::object();
  const Result result = run_named(engine, name, arguments);
  return Json::object({{"data", result.data}, {"text", result.text}, {"failed", result.failed}});
}

Json plugins(const Engine& caller, const Json& request) {
  Engine engine(Purpose::command);
  engine.open(project_for(caller, request["project"]));
  Json all = Json::array();
  for (const Manifest& plugin : engine.catalog().all()) {
    all.push(Json::object({{"name", plugin.name},
                           {"kind", name_of(plugin.kind)},
                           {"description", plugin.description()},
                           {"folder", plugin.folder},
                           {"enabled", engine.is_enabled(plugin)},
                           {"services", Json::array_of(plugin.services())},
                           {"commands", Json::array_of(plugin.commands())},
                           {"tools", Json::array_of(plugin.tools())}}));
  }
  return all;
}

Json info(const Engine& caller, const Json& request) {
  const std::optional<Project> project = project_for(caller, request["project"]);
  return Json::object({{"version", version()},
                       {"terminal", streams::is_terminal()},
                       {"root", project ? Json(project->root()) : Json()},
                       {"private", project ? Json(project->private_path()) : Json()},
                       {"program", executable_path()},
                       {"plugins", installed_path("lib/openwolf")}});
}

Json serve(Engine& engine, std::string_view name, const Json& request) {
  if (name == "host.run") {
    return run_afresh(engine, request);
  }
  if (name == "host.plugins") {
    return plugins(engine, request);
  }
  if (name == "host.projects") {
    return registered_projects();
  }
  if (name == "host.info") {
    return info(engine, request);
  }
  if (name == "host.print") {
    streams::print(request["text"].view());
    return {};
  }
  if (name == "host.warn") {
    warn(engine.redact(request["text"].view()));
    return {};
  }
  throw Error(ErrorCode::not_offered,
              text::format("this openwolf does not offer '{}'; update it", name));
}

} // namespace

void offer_host_services(Engine& engine) {
  engine.serve_host = [&engine](std::string_view name, const Json& request) {
    return serve(engine, name, request);
  };
}

void offer_host_services_as_json(Engine& engine, bool& has_printed) {
  engine.serve_host = [&](std::string_view name, const Json& request) {
    if (name != "host.print" || !request.has("data")) {
      return serve(engine, name, request);
    }
    has_printed = true;
    streams::print(request["data"].dump() + "\n");
    return Json();
  };
}

} // namespace wolf::cli
