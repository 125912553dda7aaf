#include "util/platform/children.hpp"

#include <fcntl.h>
#include <sys/wait.h>

namespace wolf::platform {

void keep_from_children(int descriptor) { fcntl(descriptor, F_SETFD, FD_CLOEXEC); }

std::optional<int> exit_code_if_ended(int child) {
  int status = 0;
  if (waitpid(child, &status, WNOHANG) == 0) {
    return std::nullopt;
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

} // namespace wolf::platform
