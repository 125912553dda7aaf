#include "modules/index/symbols/file_tree.hpp"

#include "util/platform/paths.hpp"

#include <algorithm>
#include <bit>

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

const FileTree::Folders& FileTree::folders() const {
  return folders_.get([&](Folders& folders) {
    for (size_t id = 0; id < paths_.size(); ++id) {
      folders[platform::parent_of(paths_[id])].push_back(id);
      for (std::string_view folder = platform::parent_of(paths_[id]); !folder.empty();) {
        folder = platform::parent_of(folder);
        if (!folders.try_emplace(folder).second) {
          break;
        }
      }
    }
  });
}

// Where the path is, or the free slot where it belongs.
size_t FileTree::slot_of(const std::vector<uint32_t>& slots, std::string_view path) const {
  const size_t mask = slots.size() - 1;
  size_t slot = std::hash<std::string_view>()(path) & mask;
  while (slots[slot] != 0 && paths_[slots[slot] - 1] != path) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

std::optional<size_t> FileTree::file(std::string_view folder, std::string_view relative) const {
  const std::vector<uint32_t>& slots = slots_.get([&](std::vector<uint32_t>& table) {
    table.resize(std::bit_ceil(3 * paths_.size() + 1));
    for (uint32_t id = 0; id < paths_.size(); ++id) {
      table[slot_of(table, paths_[id])] = id + 1;
    }
  });
  const uint32_t found =
      slots[slot_of(slots, platform::normal_path(platform::join_path(folder, relative)))];
  return found == 0 ? std::nullopt : std::optional<size_t>(found - 1);
}

FileIds FileTree::files_in(std::string_view folder, std::string_view ending) const {
  const auto found = folders().find(folder);
  FileIds files = found == folders().end() ? FileIds() : found->second;
  std::erase_if(files, [&](size_t id) { return !paths_[id].ends_with(ending); });
  return files;
}

std::optional<size_t> FileTree::only_file(std::string_view suffix) const {
  const Paths& files = reversed_files_.get([&](Paths& list) {
    for (const std::string& path : paths_) {
      list.push_back(reversed(path));
    }
    std::ranges::sort(list);
  });
  const std::optional<std::string> found = only_one(files, suffix);
  return found ? file("", *found) : std::nullopt;
}

std::optional<std::string> FileTree::only_folder(std::string_view suffix) const {
  const Paths& all = reversed_folders_.get([&](Paths& list) {
    for (const auto& [folder, files] : folders()) {
      list.push_back(reversed(folder));
    }
    std::ranges::sort(list);
  });
  return only_one(all, suffix);
}

} // namespace wolf::symbols
