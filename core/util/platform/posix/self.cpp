#include "util/platform/self.hpp"

#include "util/platform/posix/spawn.hpp"
#include "util/platform/process.hpp"
#include "util/text/strings.hpp"

#include <csignal>
#include <cstdlib>
#include <ctime>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace wolf::platform {

int process_id() { return getpid(); }

std::string system_name() {
  utsname system{};
  uname(&system);
  return text::lower(system.sysname);
}

int64_t thread_time_ns() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::vector<std::string> environment_entries() {
  std::vector<std::string> entries;
  for (char** each = own_environment(); *each != nullptr; ++each) {
    entries.emplace_back(*each);
  }
  return entries;
}

void set_environment(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

void unset_environment(const char* name) { unsetenv(name); }

bool enter_folder(const std::string& path) { return chdir(path.c_str()) == 0; }

void outlive_failed_writes() {
  (void)std::signal(SIGPIPE, SIG_IGN);
  (void)std::signal(SIGXFSZ, SIG_IGN);
}

void forbid_core_files() {
  const rlimit nothing{};
  setrlimit(RLIMIT_CORE, &nothing);
}

void exit_at_once(int code) { _exit(code); }

} // namespace wolf::platform
