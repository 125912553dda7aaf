#include "util/platform/listing.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/system.hpp"
#include "util/text/format.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <memory>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

namespace wolf::platform {
namespace {

using OpenFolder = std::unique_ptr<DIR, int (*)(DIR*)>;

FileType type_of(mode_t mode) {
  return S_ISREG(mode)   ? FileType::regular
         : S_ISDIR(mode) ? FileType::folder
         : S_ISLNK(mode) ? FileType::link
                         : FileType::other;
}

FileInfo info_in(const struct stat& status) {
  const auto nanoseconds = [](timespec time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; };
  return {type_of(status.st_mode),
          static_cast<uint64_t>(status.st_size),
          nanoseconds(status.st_mtim),
          nanoseconds(status.st_ctim),
          status.st_ino,
          status.st_mode & 07777U};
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
  return stat(path.c_str(), &status) == 0 ? std::optional(info_in(status)) : std::nullopt;
}

std::optional<FileInfo> link_info(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 ? std::optional(info_in(status)) : std::nullopt;
}

std::vector<ListedFile> list_with_info(const std::string& path) {
  const OpenFolder folder(opendir(path.c_str()), closedir);
  std::vector<ListedFile> files;
  while (const dirent* entry = folder ? readdir(folder.get()) : nullptr) {
    const std::string_view name = entry->d_name;
    struct stat status {};
    status.st_mode = S_IFDIR;
    if (name != "." && name != ".." &&
        (entry->d_type == DT_DIR ||
         fstatat(dirfd(folder.get()), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)) {
      files.push_back({std::string(name), info_in(status)});
    }
  }
  std::ranges::sort(files, {}, &ListedFile::name);
  return files;
}

bool remove_empty_folder(const std::string& path) { return rmdir(path.c_str()) == 0; }

namespace system {

Cause last_cause() {
  return errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG ? Cause::absent
         : errno == EEXIST                                            ? Cause::exists
         : errno == EWOULDBLOCK || errno == EINTR                     ? Cause::busy
                                                                      : Cause::other;
}

void discard(const std::string& path) {
  const int cause = errno;
  unlink(path.c_str());
  errno = cause;
}

Descriptor open_to_read(const std::string& path) {
  return Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
}

Descriptor create_file(const std::string& path, Access access) {
  Descriptor file(open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC,
                       access == Access::owner ? 0600 : 0666));
  if (file && access == Access::owner) {
    fchmod(file.number(), 0600); // Whatever the umask.
  }
  return file;
}

Descriptor open_to_lock(const std::string& path) {
  return Descriptor(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
}

bool try_lock(const Descriptor& file) { return flock(file.number(), LOCK_EX | LOCK_NB) == 0; }

Descriptor open_to_hold(const std::string& path) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600));
  return file && flock(file.number(), LOCK_SH | LOCK_NB) == 0 ? std::move(file) : Descriptor();
}

bool has_holder(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW));
  return file && !try_lock(file) && errno == EWOULDBLOCK;
}

std::optional<FileInfo> info_of(const Descriptor& file) {
  struct stat status {};
  return fstat(file.number(), &status) == 0 ? std::optional(info_in(status)) : std::nullopt;
}

int64_t read(int descriptor, std::span<char> buffer) {
  ssize_t count = 0;
  while ((count = ::read(descriptor, buffer.data(), buffer.size())) < 0 && errno == EINTR) {
  }
  return count;
}

int64_t write(int descriptor, std::string_view bytes) {
  ssize_t count = 0;
  while ((count = ::write(descriptor, bytes.data(), bytes.size())) < 0 && errno == EINTR) {
  }
  return count;
}

bool sync(const Descriptor& file) { return fsync(file.number()) == 0; }

bool copy_permissions(const std::string& /*path*/, const FileInfo& info, const Descriptor& file) {
  return fchmod(file.number(), static_cast<mode_t>(info.mode)) == 0;
}

bool list(const std::string& path, std::vector<FolderEntry>& entries) {
  const OpenFolder folder(opendir(path.c_str()), closedir);
  while (const dirent* entry = folder ? readdir(folder.get()) : nullptr) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") {
      entries.push_back(
          {std::string(name), entry->d_type == DT_UNKNOWN
                                  ? link_info(join_path(path, name)).value_or(FileInfo{}).type
                                  : type_of(DTTOIF(entry->d_type))});
    }
  }
  return folder != nullptr;
}

bool make_folder(const std::string& path, Access access) {
  if (mkdir(path.c_str(), access == Access::owner ? 0700 : 0777) != 0) {
    return false;
  }
  if (access == Access::owner) {
    chmod(path.c_str(), 0700); // Whatever the umask.
  }
  return true;
}

bool rename(const std::string& from, const std::string& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

bool hard_link(const std::string& from, const std::string& to) {
  return link(from.c_str(), to.c_str()) == 0;
}

std::optional<std::string> resolved(const std::string& path) {
  std::array<char, PATH_MAX> result{};
  return realpath(path.c_str(), result.data()) != nullptr
             ? std::optional<std::string>(result.data())
             : std::nullopt;
}

// realpath makes a system call for each part of a path, and a hook resolves dozens of paths.
bool is_known_free_of_links([[maybe_unused]] const std::string& path) {
#ifdef __linux__
  // The headers of an old glibc lack openat2 and its flag.
  constexpr long openat2 = 437;
  constexpr uint64_t no_symbolic_links = 4;
  const std::array<uint64_t, 3> how{O_PATH | O_CLOEXEC, 0, no_symbolic_links};
  const long file = syscall(openat2, AT_FDCWD, path.c_str(), &how, sizeof how);
  return file >= 0 ? close(static_cast<int>(file)) == 0 : errno == ENOENT;
#else
  return false;
#endif
}

bool are_same_names(std::string_view one, std::string_view other) { return one == other; }

} // namespace system
} // namespace wolf::platform
