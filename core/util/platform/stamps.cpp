#include "util/platform/stamps.hpp"

#include <cerrno>
#include <fcntl.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

namespace wolf::platform {

StampReader::StampReader(const std::string& folder)
    : folder_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (!folder_ && errno != ENOENT && errno != ENOTDIR) {
    fail("list", folder);
  }
}

std::string StampReader::of_file(const std::string& relative) const {
  struct stat status {};
  if (fstatat(folder_.number(), relative.c_str(), &status, 0) != 0 || !S_ISREG(status.st_mode)) {
    return "";
  }
  const int64_t parts[] = {status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec,
                           static_cast<int64_t>(status.st_ino)};
  return {reinterpret_cast<const char*>(parts), sizeof parts};
}

} // namespace wolf::platform
