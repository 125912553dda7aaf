#include "engine/project/project.hpp"

#include "engine/project/dry_run.hpp"
#include "engine/project/note_copies.hpp"
#include "engine/project/roaming.hpp"
#include "engine/project/settling.hpp"
#include "engine/project/state_folders.hpp"
#include "formats/names.hpp"
#include "util/git/folders.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"
#include "util/text/hash.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <array>

namespace wolf {
namespace {

constexpr std::array<std::string_view, 12> build_manifests = {
    "package.json",     "Cargo.toml",  "go.mod",        "pyproject.toml",
    "CMakeLists.txt",   "Makefile",    "pom.xml",       "build.gradle",
    "build.gradle.kts", "meson.build", "composer.json", "Gemfile"};

bool holds_home(const std::string& folder, const std::string& home) {
  return folder == "/" || platform::relative_to(folder, home).has_value();
}

template <class Test> std::optional<Project> nearest(const std::string& start, Test test) {
  const std::string home = platform::home_folder();
  for (std::string folder = platform::real_path(start);
       platform::is_absolute(folder) && !holds_home(folder, home);
       folder = std::string(platform::parent_of(folder))) {
    if (test(folder)) {
      return Project(folder);
    }
  }
  return std::nullopt;
}

std::optional<Project> named_project() {
  const std::string named = platform::environment("OPENWOLF_PROJECT_DIR");
  return named.empty() ? std::nullopt : std::optional(Project(platform::real_path(named)));
}

bool has_git(const std::string& folder) {
  return platform::link_info(folder + "/.git").has_value();
}

bool has_build_manifest(const std::string& folder) {
  return std::ranges::any_of(build_manifests, [&](std::string_view name) {
    return platform::is_file(platform::join_path(folder, name));
  });
}

// A stray file in a worktree's .wolf/ must not cut it off from the rules.
bool has_own_notes(const std::string& root) {
  constexpr std::array<std::string_view, 4> signs = {knowledge::cerebrum_file,
                                                     knowledge::config_file, knowledge::guide_file,
                                                     knowledge::old_config_file};
  return platform::is_folder(root + "/.wolf") &&
         std::ranges::any_of(signs, [&](std::string_view name) {
           return platform::is_file(platform::join_path(root + "/.wolf", name));
         });
}

// If `tree` is the top of a linked git worktree: the nearest folder of it, from `start` up, whose
// counterpart in the main tree has a .wolf/, as a project that borrows those notes.
std::optional<Project> borrowing_project(const std::string& tree, const std::string& start) {
  const std::string main = has_own_notes(tree) ? "" : git::main_tree_of(tree);
  if (main.empty()) {
    return std::nullopt;
  }
  std::string inside = platform::relative_to(tree, platform::real_path(start)).value_or("");
  for (;; inside = std::string(platform::parent_of(inside))) {
    const Project counterpart(platform::normal_path(platform::join_path(main, inside)));
    if (counterpart.is_set_up()) {
      return Project(platform::normal_path(platform::join_path(tree, inside)),
                     platform::normal_path(counterpart.wolf_path()));
    }
    if (inside.empty()) {
      return std::nullopt;
    }
  }
}

// Writes into a borrowing project's local state which tree it describes.
void claim_local_state(const Project& project) {
  if (project.is_borrowing() && !platform::is_file(project.local_path("tree"))) {
    platform::write_file(project.local_path("tree"), project.root(), platform::Durability::cached);
  }
}

// Makes a folder that ignores itself, so that a .wolf/.gitignore from an older tool leaves no
// litter.
void ignore_in_git(const std::string& folder) {
  try {
    if (const std::string file = folder + "/.gitignore"; !platform::link_info(file)) {
      platform::write_file(file, "*\n", platform::Durability::cached);
    }
  } catch (const Error&) {
    // On a full disk the next run tries again.
  }
}

} // namespace

std::string Project::wolf_path(std::string_view name) const {
  return platform::join_path(wolf_, name);
}

std::string Project::state_path(std::string_view name) const {
  return platform::join_path(wolf_ + "/state", name);
}

std::string Project::local_path(std::string_view name) const {
  return is_borrowing_
             ? platform::join_path(state_path("worktrees/" + text::content_hash(root_)), name)
             : state_path(name);
}

std::string Project::private_path(std::string_view name) const {
  return platform::join_path(state_folders().records, name);
}

std::string Project::notes_private_path(std::string_view name) const {
  return platform::join_path(state_folders().notes_records, name);
}

const StateFolders& Project::state_folders() const {
  if (!state_folders_) {
    state_folders_ =
        std::make_shared<StateFolders>(settled_folders(platform::normal_path(wolf_), false));
  }
  return *state_folders_;
}

bool Project::can_write_private() const {
  return is_set_up() && prepare_state() && platform::is_writable(private_path());
}

std::string Project::absolute_path(std::string_view path) const {
  constexpr std::string_view notes = ".wolf/";
  return path.starts_with(notes) ? wolf_path(path.substr(notes.size()))
                                 : platform::join_path(root_, path);
}

bool Project::is_set_up() const { return platform::is_folder(wolf_path()); }

bool Project::prepare_state() const {
  const auto info = platform::link_info(state_path());
  if (info && (info->type != platform::FileType::folder || !platform::is_writable(state_path()))) {
    return false;
  }
  // A clone can bring a state/ of its own, with links that lead our writes elsewhere.
  for (const std::string_view folder : {"fired", "faults", "locks", "worktrees"}) {
    if (platform::link_info(state_path(folder)).value_or(platform::FileInfo{}).type ==
        platform::FileType::link) {
      return false;
    }
  }
  if (is_dry_run()) {
    return info && (!is_borrowing_ || platform::is_folder(local_path()));
  }
  ignore_in_git(state_path());
  try {
    claim_local_state(*this);
    // Each time, since a server may outlive a `git init`.
    if (StateFolders now = settled_folders(platform::normal_path(wolf_), true);
        !state_folders_ || state_folders_->records != now.records) {
      state_folders_ = std::make_shared<StateFolders>(std::move(now));
    }
    return info || platform::is_folder(state_path());
  } catch (const Error&) {
    return false;
  }
}

std::optional<Project> find_project(const std::string& start) {
  if (const std::optional<Project> named = named_project()) {
    if (!named->is_set_up()) {
      bring_back_notes_folder(named->root());
    }
    const std::optional<Project> borrowing = borrowing_project(named->root(), named->root());
    return borrowing || !named->is_set_up() ? borrowing : named;
  }
  const std::optional<Project> found = find_project_from(start);
  return found ? found : project_of_launch();
}

std::optional<Project> find_project_from(const std::string& start) {
  // A worktree may lie inside its main tree, whose index does not describe it.
  std::optional<Project> borrowing;
  const std::optional<Project> own = nearest(start, [&](const std::string& folder) {
    borrowing = borrowing_project(folder, start);
    return borrowing || Project(folder).is_set_up();
  });
  if (!own && bring_back_notes_folder(start)) {
    return find_project_from(start);
  }
  return borrowing ? borrowing : own;
}

std::optional<Project> find_git_project(const std::string& start) {
  const std::optional<Project> named = named_project();
  if (named) {
    return has_git(named->root()) ? named : std::nullopt;
  }
  return nearest(start, has_git);
}

Project choose_project(const std::string& start) {
  std::optional<Project> project = named_project();
  if (project && !platform::is_folder(project->root())) {
    throw Error("OPENWOLF_PROJECT_DIR names " + project->root() + ", which is not a folder");
  }
  if (std::optional<Project> found = find_project(start);
      found && found->wolf_path() != roaming_project("").wolf_path()) {
    project = std::move(found);
  }
  project = project ? project : nearest(start, has_git);
  project = project ? project : nearest(start, has_build_manifest);
  Project chosen = project.value_or(Project(platform::real_path(start)));
  if (holds_home(chosen.root(), platform::home_folder())) {
    throw Error(chosen.root() + " is your home folder or above it; run this inside a project");
  }
  return chosen;
}

} // namespace wolf
