#include "engine/events/other_projects.hpp"

#include "util/git/folders.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"
#include "util/shell/commands.hpp"
#include "util/shell/plain_writes.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace wolf {
namespace {

using platform::join_path;

constexpr size_t longest_searched = 16 << 10;
constexpr size_t most_words = 64;
constexpr size_t most_printed_notes = 64;

class Search {
public:
  explicit Search(const Project* home) : home_(home) {}

  void add(const OwnedEvent& event) {
    const std::string cwd =
        platform::is_absolute(event.cwd) || home_ == nullptr ? event.cwd : home_->root();
    for (const OwnedFile& file : event.files) {
      add_path(cwd, file.path);
      add_path(cwd, file.previous_path);
    }
    const bool is_shell =
        event.kind == EventKind::before_shell || event.kind == EventKind::after_shell;
    const bool is_search =
        event.kind == EventKind::before_search || event.kind == EventKind::after_search;
    if (is_shell || (is_search && event.files.empty())) {
      add_path(cwd, ".", is_shell);
    }
    if (is_shell) {
      add_command(cwd, event.command);
    }
    if (event.kind == EventKind::before_shell) {
      for (const shell::PlainWrite& write : shell::plain_writes(event.command)) {
        add_path(cwd, write.path);
      }
    }
    if (is_shell || is_search) {
      add_printed_notes(cwd, event.output);
    }
  }

  std::vector<OtherProject> take() { return std::move(found_); }

private:
  void add_command(std::string folder, std::string_view script) {
    size_t words = 0;
    for (const shell::Command& command : shell::parse(script.substr(0, longest_searched))) {
      const std::span<const std::string> run = shell::program_words(command);
      for (size_t at = 1; at < run.size() && ++words <= most_words; ++at) {
        const std::string path = run[at].starts_with("~/")
                                     ? platform::home_folder() + run[at].substr(1)
                                     : join_path(folder, run[at]);
        const bool enters = run[0] == "cd" || run[0] == "pushd";
        const bool is_option = run[at].empty() || run[at].starts_with('-');
        // A glob is no file, but its folder tells whose files it names.
        if (!is_option && (text::contains(run[at], "/") || platform::is_folder(path))) {
          add_path(folder, path, enters || run[at - 1] == "-C");
          folder = enters ? path : folder;
        }
      }
    }
  }

  // A search from above also goes through the notes of a nested project.
  void add_printed_notes(const std::string& cwd, std::string_view output) {
    std::set<std::string_view> folders;
    for (size_t at = text::find(output, "/.wolf/");
         at != output.npos && folders.size() < most_printed_notes;
         at = text::find(output, "/.wolf/", std::min(output.find('\n', at), output.size()))) {
      const size_t start = output.rfind('\n', at) + 1;
      if (const auto [folder, is_new] = folders.insert(output.substr(start, at - start)); is_new) {
        add_path(cwd, *folder);
      }
    }
  }

  void add_path(const std::string& cwd, std::string_view given, bool runs_there = false) {
    if (given.empty() || given.find('\0') != given.npos) {
      return;
    }
    const std::string path = platform::real_path(join_path(cwd, given));
    const auto [known, is_new] = owners_.try_emplace(
        platform::is_folder(path) ? path : std::string(platform::parent_of(path)));
    if (is_new) {
      known->second = owner_of(known->first);
    }
    if (!known->second) {
      return;
    }
    const auto same =
        std::ranges::find(found_, known->second->root(),
                          [](const OtherProject& each) { return each.project.root(); });
    if (same == found_.end()) {
      found_.push_back({*known->second, runs_there});
    } else {
      same->runs_there |= runs_there;
    }
  }

  // None for home's own, which include the notes that it borrows.
  std::optional<Project> owner_of(const std::string& path) const {
    if (home_ != nullptr &&
        (path == home_->root() ||
         platform::relative_to(platform::normal_path(home_->wolf_path()), path))) {
      return std::nullopt;
    }
    std::optional<Project> owner = find_project_from(path);
    return owner && home_ != nullptr && owner->root() == home_->root() ? std::nullopt : owner;
  }

  const Project* home_;
  std::map<std::string, std::optional<Project>> owners_;
  std::vector<OtherProject> found_;
};

// The repository, and the project's folder within its work tree. Empty outside git.
std::string place_of(const Project& project) {
  for (std::string tree = project.root(); tree.size() > 1; tree = platform::parent_of(tree)) {
    if (platform::link_info(tree + "/.git")) {
      return git::folders_of(tree).common + "\n" + project.root().substr(tree.size());
    }
  }
  return "";
}

} // namespace

std::vector<OtherProject> other_projects(const Project* home,
                                         const std::vector<OwnedEvent>& events) {
  Search search(home);
  for (const OwnedEvent& event : events) {
    search.add(event);
  }
  return search.take();
}

bool is_other_tree(const Project& home, const Project& other) {
  const std::string place = place_of(home);
  return !place.empty() && place == place_of(other);
}

} // namespace wolf
