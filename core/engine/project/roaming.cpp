#include "engine/project/roaming.hpp"

#include "engine/project/locations.hpp"
#include "util/platform/process.hpp"

namespace wolf {

Project roaming_project(std::string root) { return {std::move(root), user_path("anywhere")}; }

std::optional<Project> project_of_all_folders() {
  return roaming_project("/").is_set_up() ? std::optional(roaming_project("/")) : std::nullopt;
}

std::optional<Project> project_of_launch() {
  const std::string folder = platform::environment(run_folder_variable);
  return folder.starts_with('/') && roaming_project(folder).is_set_up()
             ? std::optional(roaming_project(folder))
             : std::nullopt;
}

} // namespace wolf
