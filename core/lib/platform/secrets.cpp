#include "lib/platform/secrets.hpp"

#include "lib/platform/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

namespace wolf::platform {

void write_secret(const std::string& path, std::string_view bytes) {
  // write_file keeps the permissions that it finds.
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
  if (!file || fchmod(file.number(), 0600) != 0) {
    fail("write", path);
  }
  write_file(path, bytes);
}

} // namespace wolf::platform
