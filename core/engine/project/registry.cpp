#include "engine/project/registry.hpp"

#include "engine/project/locations.hpp"
#include "formats/format_version.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf {
namespace {

Json read_registry(const std::string& file) {
  const std::optional<std::string> content = platform::read_file(file);
  Json registry;
  try {
    registry = Json::parse(content.value_or(R"({"version": 1, "projects": []})"));
    if (!registry["projects"].is_array() && !knowledge::is_from_newer_version(registry)) {
      throw Error("it has no list of projects");
    }
  } catch (const Error& error) {
    throw Error(text::format("{}: {}. Correct or delete it, then run `openwolf init` again.", file,
                             error.what()));
  }
  knowledge::require_known_version(registry, file);
  return registry;
}

platform::FileLock lock_registry() {
  platform::FileLock lock(user_path("locks/registry.lock"), 5000);
  if (!lock) {
    throw Error(user_path("registry.json") + " is locked by another openwolf; try again");
  }
  return lock;
}

} // namespace

Json registered_projects() { return read_registry(user_path("registry.json"))["projects"]; }

void register_project(const Project& project, std::string_view version) {
  const std::string file = user_path("registry.json");
  if (file.empty()) {
    throw Error("HOME is not set, so the project cannot be registered");
  }
  const platform::FileLock lock = lock_registry();
  Json registry = read_registry(file);
  std::vector<Json> projects = registry["projects"].items();
  auto entry = std::ranges::find_if(
      projects, [&](const Json& known) { return is_entry_of(known, project.root()); });
  const std::string now = platform::iso_time(platform::now_ms());
  if (entry == projects.end()) {
    entry = projects.insert(entry, Json::object({{"root", project.root()},
                                                 {"name", platform::file_name_of(project.root())},
                                                 {"registered_at", now}}));
  }
  if ((*entry)["version"].view() != version) {
    entry->set("last_updated", now).set("version", version);
    platform::write_file(file, registry.set("projects", Json::array_of(projects)).pretty());
  }
}

bool is_entry_of(const Json& entry, const std::string& root) {
  const std::string_view known = entry["root"].view();
  return platform::is_absolute(known) && (known == root || platform::real_path(known) == root);
}

std::vector<std::string> unregister_projects(const std::function<bool(const Json&)>& is_chosen,
                                             bool dry_run) {
  const std::string file = user_path("registry.json");
  std::optional<platform::FileLock> lock;
  if (!dry_run && platform::is_file(file)) {
    lock = lock_registry();
  }
  Json registry = read_registry(file);
  Json kept = Json::array();
  std::vector<std::string> removed;
  for (const Json& entry : registry["projects"].items()) {
    if (is_chosen(entry)) {
      removed.push_back(entry["root"].string());
    } else {
      kept.push(entry);
    }
  }
  if (lock && !removed.empty()) {
    platform::write_file(file, registry.set("projects", kept).pretty());
  }
  return removed;
}

} // namespace wolf
