#include "util/platform/private_trees.hpp"

#include "util/platform/entries.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/random.hpp"
#include "util/platform/secrets.hpp"
#include "util/platform/system.hpp"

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
  if (!is_taken && system::rename(from, to)) {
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
  if (system::hard_link(from, temporary)) {
    const bool is_done = system::rename(temporary, to);
    system::discard(temporary); // Renaming does nothing if both are one file already.
    if (!is_done) {
      fail("write", to);
    }
  } else if (system::last_cause() != system::Cause::absent) {
    copy_privately(from, to);
  }
}

bool link_or_copy_if_free(const std::string& from, const std::string& to) {
  make_folders(std::string(parent_of(to)));
  if (system::hard_link(from, to)) {
    return true;
  }
  if (link_info(to)) {
    return false;
  }
  copy_file(from, to);
  return true;
}

void copy_file(const std::string& from, const std::string& to) {
  const std::string temporary = to + "." + random_hex(8) + ".tmp";
  const std::string bytes = bytes_of(from);
  const Descriptor file = system::create_file(temporary, system::Access::owner);
  if (!file || !write_all(file.number(), bytes) ||
      !system::copy_permissions(from, file_info(from).value_or(FileInfo{.mode = 0600}), file) ||
      !system::sync(file) || !system::rename(temporary, to)) {
    system::discard(temporary);
    fail("write", to);
  }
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
