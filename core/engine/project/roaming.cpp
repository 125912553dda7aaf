#include "engine/project/roaming.hpp"

#include "engine/project/locations.hpp"
#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"

namespace wolf {

Project roaming_project(std::string root) { return {std::move(root), user_path("anywhere")}; }

std::optional<Project> project_of_all_folders() {
  return roaming_project("/").is_set_up() ? std::optional(roaming_project("/")) : std::nullopt;
}

std::optional<Project> project_of_launch() {
  const std::string folder = platform::environment(run_folder_variable);
  return platform::is_absolute(folder) && roaming_project(folder).is_set_up()
             ? std::optional(roaming_project(folder))
             : std::nullopt;
}

} // namespace wolf
