#include "util/platform/entries.hpp"

#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace wolf::platform {

bool touch(const std::string& path) {
  return utimensat(AT_FDCWD, path.c_str(), nullptr, AT_SYMLINK_NOFOLLOW) == 0;
}

bool set_modified(const std::string& path, int64_t time_ns) {
  const std::array<timespec, 2> times{
      {{0, UTIME_OMIT}, {time_ns / 1'000'000'000, time_ns % 1'000'000'000}}};
  return utimensat(AT_FDCWD, path.c_str(), times.data(), 0) == 0;
}

bool is_writable(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

bool is_on_read_only_mount(const std::string& path) {
  return !is_writable(path) && (errno == EROFS || errno == EPERM ||
                                (errno == ENOENT && path.size() > 1 &&
                                 is_on_read_only_mount(std::string(parent_of(path)))));
}

void make_file_private(const std::string& path) { chmod(path.c_str(), 0600); }

void make_folder_private(const std::string& path) { chmod(path.c_str(), 0700); }

bool try_remove_file(const std::string& path) { return unlink(path.c_str()) == 0; }

std::string target_of_link(const std::string& link) {
  std::array<char, PATH_MAX> target{};
  const ssize_t size = readlink(link.c_str(), target.data(), target.size());
  if (size < 0) {
    fail("read the link", link);
  }
  return {target.data(), static_cast<size_t>(size)};
}

bool exchange(const std::string& one, const std::string& other) {
#ifdef __APPLE__
  return renamex_np(one.c_str(), other.c_str(), RENAME_SWAP) == 0;
#else
  return renameat2(AT_FDCWD, one.c_str(), AT_FDCWD, other.c_str(), RENAME_EXCHANGE) == 0;
#endif
}

} // namespace wolf::platform
