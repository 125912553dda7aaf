#include "engine/project/registry.hpp"
#include "formats/names.hpp"
#include "setup/commands.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf {

std::optional<Project> project_at(const Json& entry) {
  const std::string root = entry["root"].string();
  std::optional<Project> project = platform::is_absolute(root) && platform::is_folder(root)
                                       ? find_project_from(root)
                                       : std::nullopt;
  return project && project->root() == platform::real_path(root) ? project : std::nullopt;
}

// A clone of an older tool's project is in no registry, yet is meant by an update run inside it.
std::vector<Json> projects_to_update(const Engine& engine, std::string_view part) {
  std::vector<Json> entries = registered_projects().items();
  if (engine.has_project() &&
      !platform::is_file(engine.project().wolf_path(knowledge::config_file))) {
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

std::vector<std::string> unregister(const Engine& engine, const Json& arguments) {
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
  return removed;
}

} // namespace wolf
