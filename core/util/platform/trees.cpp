#include "util/platform/trees.hpp"

#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"

namespace wolf::platform {

void remove_tree(const std::string& path) {
  if (link_info(path).value_or(FileInfo{}).type != FileType::folder) {
    remove_file(path);
    return;
  }
  for (const FolderEntry& entry : list_folder(path)) {
    remove_tree(join_path(path, entry.name));
  }
  if (!remove_empty_folder(path)) {
    fail("delete", path);
  }
}

uint64_t bytes_under(const std::string& path) {
  const FileInfo info = link_info(path).value_or(FileInfo{});
  if (info.type != FileType::folder) {
    return info.size;
  }
  uint64_t bytes = 0;
  for (const FolderEntry& entry : list_folder(path)) {
    bytes += bytes_under(join_path(path, entry.name));
  }
  return bytes;
}

} // namespace wolf::platform
