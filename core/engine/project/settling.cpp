#include "engine/project/settling.hpp"

#include "engine/project/locations.hpp"
#include "engine/project/registry.hpp"
#include "formats/names.hpp"
#include "formats/user_mark.hpp"
#include "util/git/folders.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/private_trees.hpp"
#include "util/platform/random.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/secrets.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>

namespace wolf {
namespace {

using platform::join_path;

constexpr int64_t move_patience_ms = 5000;
constexpr std::string_view trail_file = "/state/private-folder";

std::string short_text(const std::string& path) {
  const auto info = platform::link_info(path);
  return info && info->type == platform::FileType::regular
             ? platform::read_file_start(path, 4096).value_or("")
             : "";
}

// A move keeps it; a copy or a clone does not.
std::string identity_of(const std::string& notes) {
  return std::to_string(platform::file_info(notes).value_or(platform::FileInfo{}).inode);
}

// The private folder that this .wolf/ had before a move or a `git init`; empty if none.
std::string earlier_folder(const std::string& notes, const StateFolders& folders) {
  if (const std::string inside = notes + "/state/private";
      !folders.tree.empty() && is_users_own(inside) && !ignore::is_tracked(inside)) {
    return inside;
  }
  std::string trail = short_text(notes + std::string(trail_file));
  return platform::is_absolute(trail) && trail != folders.notes_records &&
                 short_text(trail + "/notes-folder") == identity_of(notes)
             ? trail
             : "";
}

void move_folder(const std::string& from, const std::string& to) {
  // These two vouch for the rest, so they stay to the end.
  const auto vouches = [](std::string_view name) {
    return name == settled_mark.substr(1) || name == "notes-folder";
  };
  for (const platform::FolderEntry& entry : platform::list_folder(from)) {
    if (!vouches(entry.name)) {
      platform::move_privately(join_path(from, entry.name), join_path(to, entry.name));
    }
  }
  platform::remove_file(from + std::string(settled_mark));
  platform::remove_file(from + "/notes-folder");
  platform::remove_empty_folder(from);
}

constexpr std::string_view conversations = "recall.conversations.db";
// Any other store may be a plugin's only copy.
constexpr std::string_view indexes = " anatomy bugs recall semantic symbols ";

bool is_record(const platform::FolderEntry& entry) {
  const size_t suffix = entry.name.find(".db");
  return entry.type == platform::FileType::folder
             ? entry.name == "sessions"
             : entry.type == platform::FileType::regular &&
                   (entry.name == "handoffs.json" ||
                    (suffix != std::string::npos &&
                     !text::is_listed(entry.name.substr(0, suffix), indexes)));
}

bool is_registered(const std::string& root) {
  try {
    return std::ranges::any_of(registered_projects().items(),
                               [&](const Json& entry) { return is_entry_of(entry, root); });
  } catch (const Error&) {
    return false;
  }
}

// The store of conversations has it in one of its first pages.
bool bears_user_mark(const std::string& store) {
  const std::string mark = knowledge::known_user_mark();
  return !mark.empty() && platform::is_file(store) &&
         text::contains(platform::read_file_start(store, 1U << 20U).value_or(""), mark);
}

// The records that version 0.1.0 kept in .wolf/state/, in the order in which they can be moved.
std::vector<std::string> old_records_in(const std::string& notes) {
  std::vector<std::string> names;
  const std::string state = notes + "/state";
  if (!platform::is_real_folder(state)) {
    return names;
  }
  for (const platform::FolderEntry& entry : platform::list_folder(state)) {
    if (is_record(entry)) {
      names.push_back(entry.name);
    }
  }
  // It goes last, since a run after a kill tells by it whose the rest is.
  std::ranges::stable_sort(names, {},
                           [](const std::string& name) { return name == conversations; });
  return names;
}

// Whether they were written here, or by this user elsewhere: a clone or an archive can bring some.
bool are_old_records_own(const std::string& notes, bool is_in_git) {
  const std::string state = platform::real_path(notes + "/state");
  if (std::ranges::any_of(old_records_in(notes), [&](const std::string& name) {
        return ignore::is_tracked(platform::join_path(state, name));
      })) {
    return false;
  }
  const std::string store = platform::join_path(state, conversations);
  return notes == user_path("anywhere") || bears_user_mark(store) ||
         is_registered(std::string(platform::parent_of(notes))) ||
         (is_in_git && !platform::link_info(store));
}

std::string handoffs_of(const std::string& tree) {
  const auto [own, common] = git::folders_of(tree);
  return own == common ? "handoffs.json"
                       : text::format("handoffs/{}.json", platform::file_name_of(own));
}

void move_old_records(const std::string& notes, const StateFolders& folders,
                      const std::vector<std::string>& names) {
  const std::string state = notes + "/state/";
  for (const platform::FolderEntry& entry : platform::list_folder(state + "worktrees")) {
    const std::string local = state + "worktrees/" + entry.name;
    const std::optional<std::string> tree = git::tree_holding(short_text(local + "/tree"));
    if (const std::string file = local + "/views/state/handoffs.json";
        tree && platform::real_path(file) == file) {
      platform::move_privately(file, join_path(folders.notes_records, handoffs_of(*tree)));
    }
  }
  for (const std::string& name : names) {
    const bool is_of_tree = name == "handoffs.json" && folders.is_linked;
    platform::move_privately(
        state + name,
        join_path(folders.notes_records, is_of_tree ? handoffs_of(folders.tree) : name));
  }
}

void settle(const std::string& notes, const StateFolders& folders) {
  const std::string& home = folders.notes_records;
  const std::string earlier = earlier_folder(notes, folders);
  std::vector<std::string> names = old_records_in(notes);
  if (!names.empty() && !are_old_records_own(notes, !folders.tree.empty())) {
    names.clear();
  }
  if (folders.tree.empty()) {
    if (platform::link_info(home) && !is_users_own(home) && !platform::remove_empty_folder(home) &&
        short_text(home + "/begun") != ownership_of(home)) {
      platform::rename_file(home, home + ".unused-" + platform::random_hex(8));
    }
    platform::try_make_private_folders(home);
    platform::write_secret(home + "/begun", ownership_of(home), platform::Durability::cached);
  }
  // Two stores cannot be made one, and the main tree has its own.
  if (folders.is_linked && (!names.empty() || !earlier.empty())) {
    platform::write_secret(home + std::string(apart_mark), "");
  }
  if (!earlier.empty()) {
    move_folder(earlier, home);
  }
  if (!names.empty()) {
    move_old_records(notes, folders, names);
    for (const platform::FolderEntry& entry : platform::list_folder(notes + "/state")) {
      if (entry.type == platform::FileType::regular && text::contains(entry.name, ".db")) {
        platform::make_file_private(notes + "/state/" + entry.name); // An index holds prompts too.
      }
    }
  }
  platform::write_secret(home + std::string(settled_mark),
                         folders.tree.empty() ? ownership_of(home) : "",
                         names.empty() && earlier.empty() ? platform::Durability::cached
                                                          : platform::Durability::synced);
  platform::remove_file(home + "/begun");
}

// One may be removed before we next run in it, and its records with it.
void settle_worktrees(const std::string& notes, const std::string& main_tree) {
  const std::string list = git::folders_of(main_tree).common + "/worktrees";
  for (const platform::FolderEntry& entry : platform::list_folder(list)) {
    const std::string link = short_text(join_path(list, entry.name + "/gitdir"));
    const std::string tree = platform::real_path(platform::parent_of(text::trim(link)));
    if (const std::string theirs = tree + notes.substr(main_tree.size());
        git::main_tree_of(tree) == main_tree && !old_records_in(theirs).empty()) {
      settled_folders(theirs, true);
    }
  }
}

// Throws Error if the folder cannot be written.
void settle_once(const std::string& notes, const StateFolders& folders) {
  const bool is_in_git = !folders.tree.empty();
  if (is_in_git && !platform::try_make_private_folders(folders.notes_records)) {
    platform::fail("create", folders.notes_records);
  }
  // Its stores must be in place before this tree starts new ones under their names.
  if (!folders.main_notes.empty() && platform::is_folder(folders.main_notes) &&
      !settled_folders(folders.main_notes, true).is_settled) {
    throw Error(folders.main_notes + " could not be moved");
  }
  const std::string locks = (is_in_git ? folders.notes_records : notes + "/state") + "/locks";
  platform::try_make_private_folders(locks);
  platform::try_make_private_file(locks + "/settling.lock");
  if (const platform::FileLock lock(locks + "/settling.lock", move_patience_ms);
      lock && !find_state_folders(notes).is_settled) {
    settle(notes, folders);
  }
  if (is_in_git && !folders.is_linked && find_state_folders(notes).is_settled) {
    settle_worktrees(notes, folders.tree);
  }
}

StateFolders as_they_lie(const std::string& notes, StateFolders folders) {
  std::string place = earlier_folder(notes, folders);
  // Once a move has begun, new records in either place would be in its way.
  if (place.empty() && !platform::link_info(folders.notes_records + "/locks") &&
      !old_records_in(notes).empty() && are_old_records_own(notes, !folders.tree.empty())) {
    place = notes + "/state";
  }
  folders.records = place.empty() ? folders.notes_records + ".unready" : place;
  folders.notes_records = folders.records;
  return folders;
}

bool is_backup(const platform::FolderEntry& entry) {
  std::string shape = entry.name;
  std::ranges::replace_if(shape, text::is_digit, '0');
  return entry.type == platform::FileType::folder ? shape.starts_with("0000-00-00T00")
                                                  : text::contains(entry.name, ".pre-import-");
}

} // namespace

StateFolders settled_folders(const std::string& notes, bool may_write) {
  StateFolders folders = find_state_folders(notes);
  if (folders.is_settled) {
    return folders;
  }
  try {
    if (may_write) {
      settle_once(notes, folders);
    }
  } catch (const Error&) {
    // `status` names a private folder that cannot be written.
  }
  try {
    folders = find_state_folders(notes);
    return folders.is_settled ? folders : as_they_lie(notes, folders);
  } catch (const Error&) {
    return {.records = folders.records + ".unready", .notes_records = folders.records + ".unready"};
  }
}

void leave_trail(const Project& project) {
  const StateFolders& folders = project.state_folders();
  if (folders.tree.empty() || folders.is_linked) {
    return;
  }
  const std::string notes = platform::normal_path(project.wolf_path());
  const auto keep = [](const std::string& path, const std::string& text) {
    if (short_text(path) != text) {
      platform::write_secret(path, text, platform::Durability::cached);
    }
  };
  keep(folders.notes_records + "/notes-folder", identity_of(notes));
  keep(notes + std::string(trail_file), folders.notes_records);
}

void take_in_backups(const Project& project) {
  const std::string from = project.wolf_path(knowledge::backups_folder);
  // An older tool may still serve a folder that has no config of ours.
  if (!platform::is_real_folder(from) ||
      !platform::is_file(project.wolf_path(knowledge::config_file))) {
    return;
  }
  const std::vector<platform::FolderEntry> entries = platform::list_folder(from);
  if (std::ranges::none_of(entries, is_backup) || ignore::is_tracked(from)) {
    return;
  }
  const platform::FileLock lock(project.state_path("locks/backups.lock"), 0);
  for (const platform::FolderEntry& entry : lock ? entries : decltype(entries)()) {
    if (is_backup(entry)) {
      const std::string to = project.private_path("backups/" + entry.name);
      const bool is_taken = entry.type == platform::FileType::folder && platform::link_info(to);
      platform::move_privately(join_path(from, entry.name),
                               is_taken ? to + "-" + platform::random_hex(4) : to);
    }
  }
  platform::remove_empty_folder(from);
}

std::string unused_records_notice(const Project& project) {
  const StateFolders& folders = project.state_folders();
  const std::string notes = platform::normal_path(project.wolf_path());
  if (!folders.is_settled || !platform::is_real_folder(notes + "/state")) {
    return "";
  }
  std::vector<std::string> names = old_records_in(notes);
  for (const platform::FolderEntry& entry : platform::list_folder(notes + "/state")) {
    if (entry.name.starts_with("private.unused-") ||
        (entry.name == "private" && !folders.tree.empty())) {
      names.push_back(entry.name);
    }
  }
  return names.empty() ? ""
                       : text::format(".wolf/state/ holds records that came with the project, so "
                                      "they are not used: {}. Delete them, with `git rm -r` if git "
                                      "tracks them; or if they are yours, move them into {}.",
                                      text::join(names, ", "), folders.records);
}

} // namespace wolf
