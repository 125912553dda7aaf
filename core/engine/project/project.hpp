#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace wolf {

struct StateFolders;

// A project's folders. Paths are absolute, with symbolic links in the root resolved.
class Project {
public:
  explicit Project(std::string root) : root_(std::move(root)), wolf_(root_ + "/.wolf") {}
  // A project whose notes lie elsewhere, as a git worktree's do in the main tree.
  Project(std::string root, std::string wolf_folder)
      : root_(std::move(root)), wolf_(std::move(wolf_folder)), is_borrowing_(true) {}

  const std::string& root() const { return root_; }
  std::string wolf_path(std::string_view name = "") const;
  // Under .wolf/state/, for what can be made again: `git clean` deletes it.
  std::string state_path(std::string_view name = "") const;
  // For what describes this tree's files, and so is not shared with another worktree.
  std::string local_path(std::string_view name = "") const;
  // For what cannot be made again. It lies in git's common folder, so all worktrees share it, and
  // an agent's sandbox may only read it. Without git it lies in the state folder. Write there with
  // `platform::write_secret`, and only if `can_write_private`.
  std::string private_path(std::string_view name = "") const;
  // The same, for what belongs to this .wolf/ alone: a worktree with its own notes has its own.
  std::string notes_private_path(std::string_view name = "") const;
  // Of a path as modules get it: from the root, with the notes under .wolf/ wherever they lie.
  std::string absolute_path(std::string_view path) const;
  bool is_borrowing() const { return is_borrowing_; }
  bool is_set_up() const;

  // Makes the state and private folders if they are missing, and says whether the state folder can
  // be written. A clone may hold a link of that name, which is never followed.
  bool prepare_state() const;
  bool can_write_private() const;
  const StateFolders& state_folders() const;

private:
  std::string root_;
  std::string wolf_;
  bool is_borrowing_ = false;
  mutable std::shared_ptr<const StateFolders> state_folders_; // Found on first use.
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
