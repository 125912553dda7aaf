#include "util/platform/files.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/listing.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <memory>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

namespace wolf::platform {
namespace {

bool is_absent(int error) { return error == ENOENT || error == ENOTDIR || error == ENAMETOOLONG; }

FileType type_of(mode_t mode) {
  return S_ISREG(mode)   ? FileType::regular
         : S_ISDIR(mode) ? FileType::folder
         : S_ISLNK(mode) ? FileType::link
                         : FileType::other;
}

FileInfo info_of(const struct stat& status) {
  const auto nanoseconds = [](timespec time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; };
  return {type_of(status.st_mode),
          static_cast<uint64_t>(status.st_size),
          nanoseconds(status.st_mtim),
          nanoseconds(status.st_ctim),
          status.st_ino,
          status.st_mode & 07777U};
}

// O_NONBLOCK keeps a named pipe from holding us up before we can refuse it.
Descriptor open_regular(const std::string& path, uint64_t& size) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!file && is_absent(errno)) {
    return file;
  }
  struct stat status {};
  if (!file || fstat(file.number(), &status) != 0) {
    fail("read", path);
  }
  if (!S_ISREG(status.st_mode)) {
    throw Error(text::format("cannot read {}: it is not a regular file", path));
  }
  size = static_cast<uint64_t>(status.st_size);
  return file;
}

bool is_temporary_name(std::string_view name) {
  constexpr size_t suffix = 13; // ".01234567.tmp"
  return name.size() > suffix && name.ends_with(".tmp") && name[name.size() - suffix] == '.' &&
         name.substr(name.size() - suffix + 1, 8).find_first_not_of("0123456789abcdef") ==
             std::string_view::npos;
}

} // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    close(number_);
  }
}

void fail(std::string_view action, std::string_view path) {
  const int cause = errno;
  throw Error(text::format("cannot {} {}: {}", action, path, std::strerror(cause)));
}

std::optional<FileInfo> file_info(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? std::optional(info_of(status)) : std::nullopt;
}

std::optional<FileInfo> link_info(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 ? std::optional(info_of(status)) : std::nullopt;
}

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
    const ssize_t count = read(descriptor, bytes.data() + size, bytes.size() - size);
    if (count == 0) {
      break;
    }
    if (count < 0 && errno != EINTR) {
      fail("read", "an open file");
    }
    size += static_cast<size_t>(std::max<ssize_t>(count, 0));
  }
  bytes.resize(size);
  return bytes;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) {
      return false;
    }
    bytes.remove_prefix(static_cast<size_t>(std::max<ssize_t>(count, 0)));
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
  if (offset > 0 && lseek(file.number(), static_cast<off_t>(offset), SEEK_SET) < 0) {
    fail("read", path);
  }
  return read_all(file.number(), bytes, size > offset ? size - offset : 0);
}

void write_file(const std::string& path, std::string_view bytes, Durability durability) {
  const std::string target = real_path(path);
  make_folders(std::string(parent_of(target)));
  const std::string unique = text::content_hash(text::format("{} {}", getpid(), monotonic_ns()));
  const std::string temporary = text::format("{}.{}.tmp", target, unique.substr(0, 8));
  const std::optional<FileInfo> old = file_info(target);

  const Descriptor file(
      open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666));
  if (!file) {
    fail("write", path);
  }
  if (!write_all(file.number(), bytes) ||
      (old && fchmod(file.number(), static_cast<mode_t>(old->mode)) != 0) ||
      (durability == Durability::synced && fsync(file.number()) != 0) ||
      std::rename(temporary.c_str(), target.c_str()) != 0) {
    const int cause = errno;
    unlink(temporary.c_str());
    errno = cause;
    fail("write", path);
  }
}

void sweep_temporary_files(const std::string& folder) {
  constexpr int64_t stale_after_ms = 60'000;
  for (const FolderEntry& entry : list_folder(folder)) {
    const std::string path = join_path(folder, entry.name);
    const auto info = is_temporary_name(entry.name) ? link_info(path) : std::nullopt;
    if (info && std::abs(now_ms() - info->modified_ns / 1'000'000) > stale_after_ms) {
      unlink(path.c_str());
    }
  }
}

std::vector<FolderEntry> list_folder(const std::string& path) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.c_str()), closedir);
  if (!folder && !is_absent(errno)) {
    fail("list", path);
  }
  std::vector<FolderEntry> entries;
  while (const dirent* entry = folder ? readdir(folder.get()) : nullptr) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") {
      entries.push_back(
          {std::string(name), entry->d_type == DT_UNKNOWN
                                  ? link_info(join_path(path, name)).value_or(FileInfo{}).type
                                  : type_of(DTTOIF(entry->d_type))});
    }
  }
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

std::vector<ListedFile> list_with_info(const std::string& path) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.c_str()), closedir);
  std::vector<ListedFile> files;
  while (const dirent* entry = folder ? readdir(folder.get()) : nullptr) {
    const std::string_view name = entry->d_name;
    struct stat status {};
    status.st_mode = S_IFDIR;
    if (name != "." && name != ".." &&
        (entry->d_type == DT_DIR ||
         fstatat(dirfd(folder.get()), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)) {
      files.push_back({std::string(name), info_of(status)});
    }
  }
  std::ranges::sort(files, {}, &ListedFile::name);
  return files;
}

void make_folders(const std::string& path) {
  if (path.empty() || is_folder(path)) {
    return;
  }
  make_folders(std::string(parent_of(path)));
  if (mkdir(path.c_str(), 0777) != 0 && !(errno == EEXIST && is_folder(path))) {
    fail("create the folder", path);
  }
}

void remove_file(const std::string& path) {
  if (unlink(path.c_str()) != 0 && !is_absent(errno)) {
    fail("delete", path);
  }
}

bool remove_empty_folder(const std::string& path) { return rmdir(path.c_str()) == 0; }

void rename_file(const std::string& from, const std::string& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) {
    fail("rename", from);
  }
}

} // namespace wolf::platform
