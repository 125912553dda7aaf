#include "engine/project/note_copies.hpp"

#include "engine/project/dry_run.hpp"
#include "engine/project/state_folders.hpp"
#include "formats/names.hpp"
#include "util/git/folders.hpp"
#include "util/ignore/rules.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/private_trees.hpp"
#include "util/platform/secrets.hpp"
#include "util/platform/trees.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <set>

namespace wolf {
namespace {

using platform::join_path;

// Every version's .gitignore covers this name, and `git clean` comes to it before the notes.
constexpr std::string_view witness = ".kept.lock";
constexpr int64_t copy_patience_ms = 2000;
constexpr int64_t week_ms = 7LL * 24 * 60 * 60 * 1000;
// Made again, or kept in another way.
constexpr std::string_view no_notes =
    " anatomy-graph.json anatomy-symbols.json backups cache daemon.log daemon.pid dashboard-token "
    "designqc-captures hooks recall-embeddings.json recall-embeddings.vec state token-ledger.json ";

void add_notes(const std::string& top, const std::string& folder, std::set<std::string>& names) {
  for (const auto& [entry, type] : platform::list_folder(join_path(top, folder))) {
    const std::string name = join_path(folder, entry);
    if (text::is_listed(name, no_notes) || name.ends_with(".lock") || name.ends_with(".tmp")) {
      continue;
    }
    if (type == platform::FileType::folder && entry != ".git") {
      add_notes(top, name, names);
    } else if (type == platform::FileType::regular) {
      names.insert(name);
    }
  }
}

std::set<std::string> notes_under(const std::string& top) {
  std::set<std::string> names;
  add_notes(top, "", names);
  // What could not be written into a note yet.
  for (const auto& [entry, type] : platform::list_folder(join_path(top, "state"))) {
    if (type == platform::FileType::regular && !entry.ends_with(".tmp") &&
        (text::contains(entry, "-waiting.") || entry == knowledge::activity_file)) {
      names.insert("state/" + entry);
    }
  }
  return names;
}

class KeptCopies {
public:
  KeptCopies(std::string notes, const StateFolders& folders)
      : notes_(std::move(notes)), home_(folders.notes_records), tree_(folders.tree) {}
  explicit KeptCopies(const Project& project)
      : KeptCopies(platform::normal_path(project.wolf_path()), project.state_folders()) {}

  std::string note(std::string_view name) const { return join_path(notes_, name); }
  std::string copy(std::string_view name = "") const { return join_path(home_ + "/notes", name); }
  std::string aside(std::string_view name = "") const {
    return join_path(home_ + "/set-aside", name);
  }
  bool are_possible() const { return !tree_.empty(); }
  bool were_swept() const {
    return are_possible() && !platform::link_info(note(witness)) &&
           platform::is_file(copy(witness));
  }

  bool is_ignored(std::string_view name) {
    if (!rules_) {
      rules_.emplace(tree_);
    }
    return rules_->judge(note(name).substr(tree_.size() + 1)) != ignore::Verdict::kept;
  }

  // False if another has it. A sandbox can only read the copies, and so needs none.
  bool lock(int64_t wait_ms) {
    if (!platform::is_writable(home_)) {
      return true;
    }
    platform::try_make_private_file(home_ + "/locks/notes.lock");
    return static_cast<bool>(lock_.emplace(home_ + "/locks/notes.lock", wait_ms));
  }

  std::string set_aside(const std::string& name) const {
    std::string place = aside(text::format("{}/{}", platform::now_ms(), name));
    platform::link_or_copy(copy(name), place);
    platform::remove_file(copy(name));
    return place;
  }

  void sweep_set_aside() const {
    for (const platform::FolderEntry& entry : platform::list_folder(aside())) {
      if (const auto info = platform::link_info(aside(entry.name));
          info && platform::now_ms() - info->modified_ns / 1'000'000 > week_ms) {
        platform::remove_tree(aside(entry.name));
      }
    }
  }

private:
  std::string notes_;
  std::string home_;
  std::string tree_;
  std::optional<ignore::Rules> rules_;
  std::optional<platform::FileLock> lock_;
};

bool comes_back_whole(const std::string& notes) {
  KeptCopies copies(notes, find_state_folders(notes));
  return !platform::link_info(notes) && copies.were_swept() &&
         platform::is_file(copies.copy(knowledge::config_file)) &&
         (platform::is_file(copies.copy(knowledge::gitignore_file)) ||
          copies.is_ignored(knowledge::config_file)) &&
         (platform::try_make_folder(notes) || platform::is_folder(notes));
}

} // namespace

void copy_ignored_notes(const Project& project) {
  KeptCopies copies(project);
  // On a branch without our .gitignore nothing is ignored, and the copies wait for the way back.
  if (!copies.are_possible() || !copies.is_ignored(witness) || !copies.lock(0) ||
      copies.were_swept()) {
    return;
  }
  std::set<std::string> unwanted = notes_under(copies.copy());
  for (const std::string& name : notes_under(copies.note(""))) {
    if (copies.is_ignored(name) && !ignore::is_tracked(copies.note(name))) {
      unwanted.erase(name);
      if (!platform::are_alike(copies.note(name), copies.copy(name))) {
        platform::link_or_copy(copies.note(name), copies.copy(name));
      }
    }
  }
  for (const std::string& name : unwanted) {
    copies.set_aside(name);
  }
  if (!platform::is_file(copies.copy(witness))) {
    platform::try_make_private_file(copies.note(witness));
    platform::write_secret(copies.copy(witness), "", platform::Durability::cached);
  }
  copies.sweep_set_aside();
}

void renew_copy(const Project& project, std::string_view name) {
  try {
    const KeptCopies copies(project);
    if (const std::string copy = copies.copy(platform::normal_path(name));
        copies.are_possible() && platform::is_file(copy) && !copies.were_swept() &&
        platform::is_writable(copies.copy())) {
      platform::link_or_copy(copies.note(name), copy);
    }
  } catch (const Error&) {
    // The note is written, and the turn's end copies it.
  }
}

std::string bring_back_notes(const Project& project) {
  KeptCopies copies(project);
  if (!copies.were_swept() || !copies.lock(copy_patience_ms) || !copies.were_swept()) {
    return "";
  }
  // It may be what made git ignore the others.
  if (platform::is_file(copies.copy(knowledge::gitignore_file))) {
    platform::link_or_copy_if_free(copies.copy(knowledge::gitignore_file),
                                   copies.note(knowledge::gitignore_file));
  }
  if (!copies.is_ignored(witness)) {
    return "";
  }
  std::vector<std::string> back;
  std::string notice;
  for (const std::string& name : notes_under(copies.copy())) {
    if (!copies.is_ignored(name) || platform::real_path(copies.note(name)) != copies.note(name)) {
      continue;
    }
    if (platform::link_or_copy_if_free(copies.copy(name), copies.note(name))) {
      back.push_back(name);
    } else if (!platform::are_alike(copies.note(name), copies.copy(name)) &&
               platform::is_writable(copies.copy())) {
      notice +=
          text::format(" .wolf/{} has been written since; its earlier text is in {} for a week.",
                       name, copies.set_aside(name));
    }
  }
  platform::try_make_private_file(copies.note(witness));
  if (std::ranges::count(back, knowledge::config_file) > 0) {
    notice += " `openwolf status` says if the hooks went too; `openwolf uninstall --purge` removes "
              "the notes for good.";
    back = {".wolf/"};
  }
  return std::string(text::trim(
      (back.empty() ? ""
                    : text::format("Notes that git ignores were deleted, and are back: {}.",
                                   text::join(back, ", "))) +
      notice));
}

bool bring_back_notes_folder(const std::string& start) {
  const std::string folder = platform::real_path(start);
  const std::optional<std::string> tree = is_dry_run() ? std::nullopt : git::tree_holding(folder);
  if (!tree || !platform::is_folder(git::folders_of(*tree).common + "/openwolf")) {
    return false;
  }
  const std::string main = git::main_tree_of(*tree);
  for (std::string inside = folder.substr(tree->size());;
       inside.resize(std::min(inside.size(), inside.rfind('/')))) {
    if (comes_back_whole(*tree + inside + "/.wolf") ||
        (!main.empty() && comes_back_whole(main + inside + "/.wolf"))) {
      return true;
    }
    if (inside.empty()) {
      return false;
    }
  }
}

void drop_copies(const Project& project) {
  if (const KeptCopies copies(project); copies.are_possible()) {
    platform::remove_tree(copies.copy());
    platform::remove_file(copies.note(witness));
  }
}

} // namespace wolf
