#include "util/platform/files.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/self.hpp"
#include "util/platform/system.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <cstdlib>

namespace wolf::platform {
namespace {

bool was_absent() { return system::last_cause() == system::Cause::absent; }

Descriptor open_regular(const std::string& path, uint64_t& size) {
  Descriptor file = system::open_to_read(path);
  if (!file && was_absent()) {
    return file;
  }
  const std::optional<FileInfo> info = file ? system::info_of(file) : std::nullopt;
  if (!info) {
    fail("read", path);
  }
  if (info->type != FileType::regular) {
    throw Error(text::format("cannot read {}: it is not a regular file", path));
  }
  size = info->size;
  return file;
}

bool is_temporary_name(std::string_view name) {
  constexpr size_t suffix = 13; // ".01234567.tmp"
  return name.size() > suffix && name.ends_with(".tmp") && name[name.size() - suffix] == '.' &&
         name.substr(name.size() - suffix + 1, 8).find_first_not_of("0123456789abcdef") ==
             std::string_view::npos;
}

} // namespace

bool is_file(const std::string& path) {
  return file_info(path).value_or(FileInfo{}).type == FileType::regular;
}

bool is_real_folder(const std::string& path) {
  return link_info(path).value_or(FileInfo{}).type == FileType::folder;
}

bool is_folder(const std::string& path) {
  return file_info(path).value_or(FileInfo{}).type == FileType::folder;
}

std::string file_stamp(const std::string& path) {
  const std::optional<FileInfo> info = file_info(path);
  return info ? text::format("{:x}-{:x}-{:x}", info->size, info->changed_ns, info->inode) : "";
}

std::string read_all(int descriptor, size_t limit, size_t expected) {
  // One byte more than expected, so that the end shows without growing the buffer.
  std::string bytes(std::min(limit, expected > 0 ? expected + 1 : 8192), '\0');
  size_t size = 0;
  while (size < limit) {
    if (size == bytes.size()) {
      // A large input moves once, and only the memory that it fills is touched.
      constexpr size_t large = 256U << 10U;
      bytes.reserve(size >= large ? std::min<size_t>(limit, default_size_limit + 1) : 0);
      bytes.resize(std::min(limit, size + std::min(size, large)));
    }
    const int64_t count = system::read(descriptor, std::span(bytes).subspan(size));
    if (count == 0) {
      break;
    }
    if (count < 0) {
      fail("read", "an open file");
    }
    size += static_cast<size_t>(count);
  }
  bytes.resize(size);
  return bytes;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const int64_t count = system::write(descriptor, bytes);
    if (count < 0) {
      return false;
    }
    bytes.remove_prefix(static_cast<size_t>(count));
  }
  return true;
}

std::optional<std::string> read_file(const std::string& path, uint64_t limit) {
  uint64_t size = 0;
  const Descriptor file = open_regular(path, size);
  if (size > limit) {
    throw Error(text::format("cannot read {}: it has {}, and the limit is {}", path,
                             text::byte_size(size), text::byte_size(limit)));
  }
  return file ? std::optional(read_all(file.number(), limit, size)) : std::nullopt;
}

std::optional<std::string> read_file_start(const std::string& path, size_t bytes) {
  return read_file_part(path, 0, bytes);
}

std::optional<std::string> read_file_part(const std::string& path, uint64_t offset, size_t bytes) {
  uint64_t size = 0;
  const Descriptor file = open_regular(path, size);
  if (!file) {
    return std::nullopt;
  }
  if (offset >= size && offset > 0) {
    return "";
  }
  if (offset > 0) {
    seek_to(file.number(), static_cast<int64_t>(offset));
  }
  return read_all(file.number(), bytes, size > offset ? size - offset : 0);
}

void write_file(const std::string& path, std::string_view bytes, Durability durability) {
  const std::string target = real_path(path);
  make_folders(std::string(parent_of(target)));
  const std::string unique =
      text::content_hash(text::format("{} {}", process_id(), monotonic_ns()));
  const std::string temporary = text::format("{}.{}.tmp", target, unique.substr(0, 8));
  const std::optional<FileInfo> old = file_info(target);

  const Descriptor file =
      system::create_file(temporary, old ? system::Access::owner : system::Access::usual);
  if (!file) {
    fail("write", path);
  }
  if (!write_all(file.number(), bytes) || (old && !system::copy_permissions(target, *old, file)) ||
      (durability == Durability::synced && !system::sync(file)) ||
      !system::rename(temporary, target)) {
    system::discard(temporary);
    fail("write", path);
  }
}

void sweep_temporary_files(const std::string& folder) {
  constexpr int64_t stale_after_ms = 60'000;
  for (const FolderEntry& entry : list_folder(folder)) {
    const std::string path = join_path(folder, entry.name);
    const auto info = is_temporary_name(entry.name) ? link_info(path) : std::nullopt;
    if (info && std::abs(now_ms() - info->modified_ns / 1'000'000) > stale_after_ms) {
      try_remove_file(path);
    }
  }
}

std::vector<FolderEntry> list_folder(const std::string& path) {
  std::vector<FolderEntry> entries;
  if (!system::list(path, entries) && !was_absent()) {
    fail("list", path);
  }
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

void make_folders(const std::string& path) {
  if (path.empty() || path == "/" || is_folder(path)) {
    return;
  }
  make_folders(std::string(parent_of(path)));
  if (!system::make_folder(path, system::Access::usual) &&
      !(system::last_cause() == system::Cause::exists && is_folder(path))) {
    fail("create the folder", path);
  }
}

void remove_file(const std::string& path) {
  if (!try_remove_file(path) && !was_absent()) {
    fail("delete", path);
  }
}

void rename_file(const std::string& from, const std::string& to) {
  if (!system::rename(from, to)) {
    fail("rename", from);
  }
}

bool try_make_folder(const std::string& path) {
  return system::make_folder(path, system::Access::usual);
}

std::string content_of(const Descriptor& file, size_t expected) {
  seek_to(file.number(), 0);
  return read_all(file.number(), SIZE_MAX, expected);
}

} // namespace wolf::platform
