#include "project/registry.hpp"

#include "lib/platform/clock.hpp"
#include "lib/platform/lock.hpp"
#include "lib/platform/paths.hpp"
#include "lib/text/format.hpp"
#include "project/locations.hpp"

#include <algorithm>

namespace wolf {
namespace {

Json read_registry(const std::string& file) {
  const std::optional<std::string> content = platform::read_file(file);
  try {
    Json registry = Json::parse(content.value_or(R"({"version": 1, "projects": []})"));
    if (!registry["projects"].is_array()) {
      throw Error("it has no list of projects");
    }
    return registry;
  } catch (const Error& error) {
    throw Error(text::format("{}: {}. Correct or delete it, then run `openwolf init` again.", file,
                             error.what()));
  }
}

} // namespace

Json registered_projects() { return read_registry(user_path("registry.json"))["projects"]; }

void register_project(const Project& project, std::string_view version) {
  const std::string file = user_path("registry.json");
  if (file.empty()) {
    throw Error("HOME is not set, so the project cannot be registered");
  }
  const platform::FileLock lock(user_path("locks/registry.lock"), 5000);
  if (!lock) {
    throw Error(file + " is locked by another openwolf; try again");
  }
  Json registry = read_registry(file);
  std::vector<Json> projects = registry["projects"].items();
  auto entry = std::ranges::find_if(
      projects, [&](const Json& known) { return known["root"].view() == project.root(); });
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

} // namespace wolf
