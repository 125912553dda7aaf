#include "supervision/streams.hpp"

#include "lib/platform/files.hpp"

#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace wolf::streams {
namespace {

int real_output = STDOUT_FILENO;
bool capturing = false;
off_t captured = 0;

} // namespace

int unnamed_file() {
#ifdef __linux__
  return memfd_create("openwolf", 0);
#else
  char path[] = "/tmp/openwolf-XXXXXX";
  const int file = mkstemp(path);
  unlink(path);
  return file;
#endif
}

void claim(bool capture) {
  real_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
  capturing = capture;
  if (capture) {
    const platform::Descriptor file(unnamed_file());
    const platform::Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
    dup2(file ? file.number() : nowhere.number(), STDOUT_FILENO);
    dup2(nowhere.number(), STDERR_FILENO);
  } else {
    dup2(STDERR_FILENO, STDOUT_FILENO);
  }
}

void release() { dup2(real_output, STDOUT_FILENO); }

void print(std::string_view text) { platform::write_all(real_output, text); }

bool is_terminal() { return isatty(real_output) != 0; }

bool take_stray_output() {
  if (!capturing) {
    return false;
  }
  (void)std::fflush(stdout);
  const off_t size = lseek(STDOUT_FILENO, 0, SEEK_CUR);
  return std::exchange(captured, size) < size;
}

} // namespace wolf::streams
