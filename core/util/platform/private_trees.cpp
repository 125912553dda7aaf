#include "util/platform/private_trees.hpp"

#include "util/platform/entries.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/random.hpp"
#include "util/platform/secrets.hpp"

#include <cerrno>
#include <cstdio>
#include <sys/stat.h>
#include <unistd.h>

namespace wolf::platform {
namespace {

std::string bytes_of(const std::string& path) { return read_file(path, UINT64_MAX).value_or(""); }

void copy_privately(const std::string& from, const std::string& to) {
  write_secret(to, bytes_of(from));
}

void make_tree_private(const std::string& path, FileType type) {
  if (type == FileType::regular) {
    make_file_private(path);
  } else if (type == FileType::folder) {
    make_folder_private(path);
    for (const FolderEntry& entry : list_folder(path)) {
      make_tree_private(join_path(path, entry.name), entry.type);
    }
  }
}

void move(const std::string& from, FileType type, const std::string& to) {
  const bool is_taken = link_info(to).has_value();
  if (!is_taken && std::rename(from.c_str(), to.c_str()) == 0) {
    return;
  }
  if (type == FileType::folder) {
    try_make_private_folders(to);
    for (const FolderEntry& entry : list_folder(from)) {
      move(join_path(from, entry.name), entry.type, join_path(to, entry.name));
    }
    remove_empty_folder(from);
  } else if (type == FileType::regular) {
    if (!is_taken || !are_alike(from, to)) {
      copy_privately(from, is_taken ? to + ".earlier-" + random_hex(8) : to);
    }
    remove_file(from);
  }
}

} // namespace

void move_privately(const std::string& from, const std::string& to) {
  const FileType type = link_info(from).value_or(FileInfo{}).type;
  if (type != FileType::regular && type != FileType::folder) {
    return;
  }
  if (!try_make_private_folders(std::string(parent_of(to)))) {
    fail("write", to);
  }
  make_tree_private(from, type);
  move(from, type, to);
}

void link_or_copy(const std::string& from, const std::string& to) {
  try_make_private_folders(std::string(parent_of(to)));
  const std::string temporary = to + "." + random_hex(8) + ".tmp";
  if (link(from.c_str(), temporary.c_str()) == 0) {
    const bool is_done = std::rename(temporary.c_str(), to.c_str()) == 0;
    unlink(temporary.c_str()); // Renaming does nothing if both are one file already.
    if (!is_done) {
      fail("write", to);
    }
  } else if (errno != ENOENT) {
    copy_privately(from, to);
  }
}

bool link_or_copy_if_free(const std::string& from, const std::string& to) {
  make_folders(std::string(parent_of(to)));
  if (link(from.c_str(), to.c_str()) == 0) {
    return true;
  }
  if (link_info(to)) {
    return false;
  }
  write_file(to, bytes_of(from));
  chmod(to.c_str(), static_cast<mode_t>(link_info(from).value_or(FileInfo{.mode = 0600}).mode));
  return true;
}

bool are_alike(const std::string& one, const std::string& other) {
  const auto first = link_info(one);
  const auto second = link_info(other);
  return first && second && first->type == FileType::regular && second->type == first->type &&
         first->size == second->size &&
         ((first->inode == second->inode && first->changed_ns == second->changed_ns) ||
          bytes_of(one) == bytes_of(other));
}

} // namespace wolf::platform
