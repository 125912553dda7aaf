#include "engine/project/state_folders.hpp"

#include "formats/user_mark.hpp"
#include "util/git/folders.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/trees.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

namespace wolf {
namespace {

constexpr int64_t month_ms = 30LL * 24 * 60 * 60 * 1000;

bool has_mark(const std::string& folder, std::string_view mark) {
  return platform::link_info(folder + std::string(mark)).has_value();
}

StateFolders in_git(const std::string& notes, const std::string& tree, const git::Folders& git) {
  const std::string_view inside = platform::parent_of(notes).substr(tree.size());
  const std::string shared =
      git.common + "/openwolf/" + (inside.empty() ? "top" : text::content_hash(inside));
  StateFolders folders{.records = shared, .notes_records = shared, .tree = tree};
  if (git.own != git.common) {
    folders.is_linked = true;
    folders.notes_records += text::format("/trees/{}", platform::file_name_of(git.own));
    if (has_mark(folders.notes_records, apart_mark)) {
      folders.records = folders.notes_records;
    }
  }
  folders.is_settled = has_mark(folders.notes_records, settled_mark);
  if (const std::string main = folders.is_settled ? "" : git::main_tree_of(tree); !main.empty()) {
    folders.main_notes = main + notes.substr(tree.size());
  }
  return folders;
}

} // namespace

StateFolders find_state_folders(const std::string& notes) {
  // A repository of dotfiles is no project's.
  const std::string home = platform::home_folder();
  for (std::string tree(platform::parent_of(notes)); tree.size() > 1 && tree != home;
       tree = std::string(platform::parent_of(tree))) {
    if (const git::Folders git = git::folders_of(tree); platform::is_file(git.common + "/HEAD")) {
      return in_git(notes, tree, git);
    }
  }
  const std::string folder = notes + "/state/private";
  return {.records = folder, .notes_records = folder, .is_settled = is_users_own(folder)};
}

std::string ownership_of(const std::string& folder) {
  return text::format("{} {}", platform::link_info(folder).value_or(platform::FileInfo{}).inode,
                      text::content_hash(knowledge::user_mark()));
}

bool is_users_own(const std::string& folder) {
  const std::string file = folder + std::string(settled_mark);
  const auto info = platform::link_info(folder);
  if (!info || info->type != platform::FileType::folder ||
      !platform::is_real_folder(std::string(platform::parent_of(folder))) ||
      !platform::is_file(file)) {
    return false;
  }
  const std::string mark = platform::read_file_start(file, 200).value_or("");
  return mark.starts_with(text::format("{} ", info->inode)) ||
         (!knowledge::known_user_mark().empty() &&
          mark.ends_with(" " + text::content_hash(knowledge::known_user_mark())));
}

void sweep_records_of_removed_trees(const Project& project) {
  const StateFolders& folders = project.state_folders();
  if (folders.tree.empty()) {
    return;
  }
  const std::string live = git::folders_of(folders.tree).common + "/worktrees/";
  for (const platform::FolderEntry& entry : platform::list_folder(folders.records + "/trees")) {
    const std::string folder = folders.records + "/trees/" + entry.name;
    const std::string gone = folder + "/gone";
    if (platform::is_folder(live + entry.name) || has_mark(folder, apart_mark)) {
      platform::remove_file(gone);
    } else if (const auto since = platform::link_info(gone); !since) {
      platform::write_file(gone, "", platform::Durability::cached);
    } else if (platform::now_ms() - since->modified_ns / 1'000'000 > month_ms) {
      // Git ignored these notes, so this is the only copy of what people wrote in them.
      for (const platform::FolderEntry& part : platform::list_folder(folder)) {
        if (part.name != "notes") {
          platform::remove_tree(folder + "/" + part.name);
        }
      }
      platform::remove_empty_folder(folder);
    }
  }
}

} // namespace wolf
