#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wolf {

// A project's folders. Paths are absolute, with symbolic links in the root resolved.
class Project {
public:
  explicit Project(std::string root) : root_(std::move(root)), wolf_(root_ + "/.wolf") {}
  // A project whose notes lie elsewhere, as a git worktree's do in the main tree.
  Project(std::string root, std::string wolf_folder)
      : root_(std::move(root)), wolf_(std::move(wolf_folder)), is_borrowing_(true) {}

  const std::string& root() const { return root_; }
  std::string wolf_path(std::string_view name = "") const;
  // Under .wolf/state/, which holds what is derived or local.
  std::string state_path(std::string_view name = "") const;
  // For what describes this tree's files, and so is not shared with another worktree.
  std::string local_path(std::string_view name = "") const;
  // Of a path as modules get it: from the root, with the notes under .wolf/ wherever they lie.
  std::string absolute_path(std::string_view path) const;
  bool is_borrowing() const { return is_borrowing_; }
  bool is_set_up() const;

  // Makes .wolf/state/ if it is missing, and says whether it can be written. A clone may hold a
  // link of that name, which is never followed.
  bool prepare_state() const;

private:
  std::string root_;
  std::string wolf_;
  bool is_borrowing_ = false;
};

// The folder that the search starts in, or the nearest above it, that has a .wolf/. In a git
// worktree, that of the same folder in the main tree counts too.
// OPENWOLF_PROJECT_DIR overrides the search, which never reaches the home folder.
std::optional<Project> find_project(const std::string& start);
// The same, whatever OPENWOLF_PROJECT_DIR says.
std::optional<Project> find_project_from(const std::string& start);
// The nearest git work tree below the home folder, whether it has a .wolf/ or not.
std::optional<Project> find_git_project(const std::string& start);
// As `find_project`, else the git root, else the nearest build manifest, else `start`. Throws Error
// if that is the home folder or above it.
Project choose_project(const std::string& start);

} // namespace wolf
