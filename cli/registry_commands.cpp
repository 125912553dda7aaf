#include "cli/command.hpp"
#include "cli/host_services.hpp"
#include "cli/init.hpp"
#include "cli/layout.hpp"
#include "engine/project/registry.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::cli {
namespace {

// None if it is gone, or has no notes any more.
std::optional<Project> project_at(const Json& entry) {
  const std::string root = entry["root"].string();
  std::optional<Project> project =
      root.starts_with('/') && platform::is_folder(root) ? find_project_from(root) : std::nullopt;
  return project && project->root() == platform::real_path(root) ? project : std::nullopt;
}

// A clone of an older tool's project is in no registry, yet is meant by an update run inside it.
std::vector<Json> projects_to_update(const Engine& engine, std::string_view part) {
  std::vector<Json> entries = registered_projects().items();
  if (engine.has_project() && !platform::is_file(engine.project().wolf_path("config.toml"))) {
    const std::string& root = engine.project().root();
    if (std::ranges::none_of(entries, [&](const Json& entry) { return entry["root"] == root; })) {
      entries.push_back(Json::object({{"root", root}, {"name", platform::file_name_of(root)}}));
    }
  }
  std::erase_if(entries, [&](const Json& entry) {
    return !text::contains(text::lower(entry["name"].string() + "\n" + entry["root"].string()),
                           text::lower(part));
  });
  if (entries.empty() && !part.empty()) {
    throw Error(text::format(
        "no registered project has '{}' in its name or path; see `openwolf update --list`", part));
  }
  return entries;
}

Result list_projects(const std::vector<Json>& entries) {
  Result result{Json::array()};
  std::vector<Row> rows;
  for (Json entry : entries) {
    const bool is_gone = !project_at(entry);
    rows.push_back({entry["name"].string(), is_gone ? "gone" : entry["version"].string(),
                    entry["root"].string()});
    result.data.push(entry.set("gone", is_gone));
  }
  result.text = table(rows);
  return result;
}

// One project's failure does not keep the others from their update.
Result update_project(const Engine& caller, const Json& entry, const Json& arguments) {
  const std::string root = entry["root"].string();
  try {
    std::optional<Project> project = project_at(entry);
    if (!project) {
      return {Json::object({{"root", root}, {"gone", true}}),
              text::format("{} has no .wolf/; `openwolf unregister --prune` forgets it\n", root)};
    }
    Engine engine(Purpose::command);
    engine.show_progress = caller.show_progress;
    engine.open(std::move(project));
    offer_host_services(engine);
    return initialise(engine, Json::object({{"dry_run", arguments["dry_run"]}}), true);
  } catch (const Error& error) {
    return {Json::object({{"root", root}, {"problems", Json::array({error.what()})}}),
            text::format("{} was not updated\nProblem: {}\n", root, error.what()), true};
  }
}

// An agent runs a hook that is both the user's and the project's once only if the two commands are
// the same, so they are renewed together.
std::optional<Result> update_own_settings(const Json& arguments) {
  try {
    Engine engine(Purpose::command);
    engine.open(std::nullopt);
    const Result result = initialise(
        engine, Json::object({{"global", true}, {"dry_run", arguments["dry_run"]}}), true);
    return result.data["files"].empty() ? std::nullopt : std::optional(result);
  } catch (const Error& error) {
    return Result{Json::object({{"root", nullptr}, {"problems", Json::array({error.what()})}}),
                  text::format("Your own settings were not updated\nProblem: {}\n", error.what()),
                  true};
  }
}

Result update(Engine& engine, const Json& arguments) {
  const std::vector<Json> entries = projects_to_update(engine, arguments["project"].view());
  const Result none{Json::array(), "No project is registered; `openwolf init` sets one up."};
  if (arguments["list"].boolean()) {
    return entries.empty() ? none : list_projects(entries);
  }
  Result all{Json::array()};
  const auto add = [&](const Result& one) {
    all.data.push(one.data);
    all.text += one.text + "\n";
    all.failed = all.failed || one.failed;
  };
  for (const Json& entry : entries) {
    add(update_project(engine, entry, arguments));
  }
  if (const std::optional<Result> own = update_own_settings(arguments)) {
    add(*own);
  }
  return all.data.empty() ? none : all;
}

Result unregister(Engine& engine, const Json& arguments) {
  const bool prune = arguments["prune"].boolean();
  const bool dry_run = arguments["dry_run"].boolean();
  const std::string here = engine.has_project() ? engine.project().root() : ".";
  const std::string root = arguments.has("path") ? platform::real_path(arguments["path"].view())
                           : prune               ? ""
                                                 : platform::real_path(here);
  const std::vector<std::string> removed = unregister_projects(
      [&](const Json& entry) { return is_entry_of(entry, root) || (prune && !project_at(entry)); },
      dry_run);
  if (removed.empty() && !prune) {
    throw Error(root + " is not registered; see `openwolf update --list`");
  }
  return {Json::object({{"removed", Json::array_of(removed)}, {"dry_run", dry_run}}),
          removed.empty() ? "Every registered project is still there."
                          : prefixed(removed, dry_run ? "Would unregister " : "Unregistered ")};
}

} // namespace

std::vector<Command> registry_commands() {
  return {{command_spec(R"(
      name = "update"
      summary = "Bring the wiring and openwolf's own files up to date in every registered project."
      example = "openwolf update --project shop --dry-run"
      arguments = [
        { name = "project", value_name = "NAME", help = "Only the projects whose name or path holds this." },
        { name = "list", type = "flag", help = "List the registered projects instead." },
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           update},
          {command_spec(R"(
      name = "unregister"
      summary = "Take a project off the list that update works through. Its files stay."
      example = "openwolf unregister --prune"
      arguments = [
        { name = "path", positional = true, value_name = "DIR", help = "The project's root; by default this project." },
        { name = "prune", type = "flag", help = "Those that are gone or have no .wolf/." },
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           unregister}};
}

} // namespace wolf::cli
