#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wolf {

// A project's folders. Paths are absolute, with symbolic links in the root resolved.
class Project {
public:
  explicit Project(std::string root) : root_(std::move(root)) {}

  const std::string& root() const { return root_; }
  std::string wolf_path(std::string_view name = "") const;
  // Under .wolf/state/, which holds what is derived or local.
  std::string state_path(std::string_view name = "") const;
  bool is_set_up() const;

  // Makes .wolf/state/ if it is missing, and says whether it can be written. A clone may hold a
  // link of that name, which is never followed.
  bool prepare_state() const;

private:
  std::string root_;
};

// The folder that the search starts in, or the nearest above it, that has a .wolf/.
// OPENWOLF_PROJECT_DIR overrides the search, which never reaches the home folder.
std::optional<Project> find_project(const std::string& start);
// The nearest git work tree below the home folder, whether it has a .wolf/ or not.
std::optional<Project> find_git_project(const std::string& start);
// As `find_project`, else the git root, else the nearest build manifest, else `start`. Throws Error
// if that is the home folder or above it.
Project choose_project(const std::string& start);

} // namespace wolf
