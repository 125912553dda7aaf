#include "engine/notes/git_guard.hpp"

#include "util/ignore/standing.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"

#include <utility>

namespace wolf {
namespace {

using ignore::Standing;

GitGuard::Mode present_mode = GitGuard::Mode::off;

// On a branch from before openwolf a missing note may be one that the other branches track. Going
// back would overwrite a new file of that name without a word.
bool has_notes_of_its_own(const Project& project) {
  return platform::is_file(project.wolf_path(".gitignore")) ||
         ignore::standing_of(project.wolf_path()) == Standing::ignored;
}

} // namespace

GitGuard::GitGuard(Mode mode) : outer_(std::exchange(present_mode, mode)) {}

GitGuard::~GitGuard() { present_mode = outer_; }

GitGuard::Mode GitGuard::mode() { return present_mode; }

bool GitGuard::allows(const Project& project, std::string_view name, bool is_derived) {
  // The state folder ignores itself, and holds a worktree's own copies.
  if (present_mode == Mode::off || platform::normal_path(name).starts_with("state/") ||
      (is_derived && project.is_borrowing())) {
    return true;
  }
  const std::string path = project.wolf_path(name);
  if (platform::is_file(path)) {
    return !ignore::is_tracked(path);
  }
  const Standing standing = ignore::standing_of(path);
  return standing == Standing::outside_git ||
         (standing == Standing::ignored && has_notes_of_its_own(project));
}

} // namespace wolf
