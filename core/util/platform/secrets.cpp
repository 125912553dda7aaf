#include "util/platform/secrets.hpp"

#include "util/platform/paths.hpp"
#include "util/platform/random.hpp"

#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace wolf::platform {
namespace {

Descriptor create_private(const std::string& path) {
  Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (file) {
    fchmod(file.number(), 0600);
  }
  return file;
}

} // namespace

void write_secret(const std::string& path, std::string_view bytes, Durability durability) {
  if (link_info(path).value_or(FileInfo{}).type == FileType::link) {
    errno = ELOOP;
    fail("write", path);
  }
  if (!try_make_private_folders(std::string(parent_of(path)))) {
    fail("write", path);
  }
  const std::string temporary = path + "." + random_hex(8) + ".tmp";
  const Descriptor file = create_private(temporary);
  if (!file) {
    fail("write", path);
  }
  if (!write_all(file.number(), bytes) ||
      (durability == Durability::synced && fsync(file.number()) != 0) ||
      std::rename(temporary.c_str(), path.c_str()) != 0) {
    const int cause = errno;
    unlink(temporary.c_str());
    errno = cause;
    fail("write", path);
  }
}

bool try_make_private_folders(const std::string& path) {
  if (path.empty() || is_folder(path)) {
    return true;
  }
  if (!try_make_private_folders(std::string(parent_of(path)))) {
    return false;
  }
  if (mkdir(path.c_str(), 0700) != 0) {
    return errno == EEXIST && is_folder(path);
  }
  chmod(path.c_str(), 0700);
  return true;
}

void try_make_private_file(const std::string& path) { create_private(path); }

} // namespace wolf::platform
