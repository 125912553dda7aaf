#include "util/platform/self.hpp"

#include "util/text/strings.hpp"

#include <array>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>
#ifdef __APPLE__
#include <crt_externs.h>
#endif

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

char**& environment_entries() {
#ifdef __APPLE__
  return *_NSGetEnviron(); // A plugin cannot link to `environ` there.
#else
  return environ;
#endif
}

void set_environment(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

void unset_environment(const char* name) { unsetenv(name); }

void clear_environment() {
  static std::array<char*, 1> no_entries{};
  environment_entries() = no_entries.data();
}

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
