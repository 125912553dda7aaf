#include "modules/index/symbols/file_tree.hpp"

#include "util/platform/paths.hpp"

#include <algorithm>

namespace wolf::symbols {
namespace {

std::string reversed(std::string_view path) {
  return std::string(path.rbegin(), path.rend()) + "/";
}

std::optional<std::string> only_one(const Paths& reversed_paths, std::string_view suffix) {
  const std::string start = reversed(suffix);
  const auto fits = [&](auto at) { return at != reversed_paths.end() && at->starts_with(start); };
  const auto first = std::ranges::lower_bound(reversed_paths, start);
  return fits(first) && !fits(first + 1)
             ? std::optional(std::string(first->rbegin() + 1, first->rend()))
             : std::nullopt;
}

} // namespace

FileTree::FileTree(const Paths& paths) : paths_(paths) {
  for (size_t id = 0; id < paths.size(); ++id) {
    files_.emplace(paths[id], id);
    folders_[platform::parent_of(paths[id])].push_back(id);
    reversed_files_.push_back(reversed(paths[id]));
    for (std::string_view folder = platform::parent_of(paths[id]); !folder.empty();) {
      folder = platform::parent_of(folder);
      if (!folders_.try_emplace(folder).second) {
        break;
      }
    }
  }
  for (const auto& [folder, files] : folders_) {
    reversed_folders_.push_back(reversed(folder));
  }
  std::ranges::sort(reversed_files_);
  std::ranges::sort(reversed_folders_);
}

std::optional<size_t> FileTree::file(std::string_view folder, std::string_view relative) const {
  const auto found = files_.find(platform::normal_path(platform::join_path(folder, relative)));
  return found == files_.end() ? std::nullopt : std::optional(found->second);
}

FileIds FileTree::files_in(std::string_view folder, std::string_view ending) const {
  const auto found = folders_.find(folder);
  FileIds files = found == folders_.end() ? FileIds() : found->second;
  std::erase_if(files, [&](size_t id) { return !paths_[id].ends_with(ending); });
  return files;
}

std::optional<size_t> FileTree::only_file(std::string_view suffix) const {
  const std::optional<std::string> found = only_one(reversed_files_, suffix);
  return found ? file("", *found) : std::nullopt;
}

std::optional<std::string> FileTree::only_folder(std::string_view suffix) const {
  return only_one(reversed_folders_, suffix);
}

} // namespace wolf::symbols
