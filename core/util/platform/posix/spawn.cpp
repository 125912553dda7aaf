// The libraries that hooks load start programs with posix_spawn: Debian's libuv can go into a
// plugin only as a shared library, and libuv would also undo nohup. jobs.cpp has the rest.
#include "util/platform/posix/spawn.hpp"

#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>
#ifdef __APPLE__
#include <crt_externs.h>
#endif

namespace wolf::platform {
namespace {

// Before glibc 2.29, a program can only start in our own folder.
class Visit {
public:
  explicit Visit(const std::string& folder)
      : own_(folder.empty() ? -1 : open(".", O_RDONLY | O_CLOEXEC)) {
    if (!folder.empty() && chdir(folder.c_str()) != 0) {
      fail("enter", folder);
    }
  }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() { [[maybe_unused]] const bool is_back = own_ && fchdir(own_.number()) == 0; }

private:
  Descriptor own_;
};

} // namespace

char** own_environment() {
#ifdef __APPLE__
  return *_NSGetEnviron(); // A plugin cannot link to `environ` there.
#else
  return environ;
#endif
}

LaunchArrays::LaunchArrays(const Launch& launch, bool inherits) {
  for (const std::string& argument : launch.command) {
    arguments_.push_back(const_cast<char*>(argument.c_str()));
  }
  arguments_.push_back(nullptr);
  for (char** each = own_environment(); inherits && *each != nullptr; ++each) {
    if (const std::string entry = *each;
        !launch.environment.contains(entry.substr(0, entry.find('=')))) {
      environment_.push_back(*each);
    }
  }
  added_.reserve(launch.environment.size());
  for (const auto& [name, value] : launch.environment) {
    environment_.push_back(added_.emplace_back(name).append("=").append(value).data());
  }
  environment_.push_back(nullptr);
}

int spawn(const Launch& launch, const Spawning& how) {
  const Visit visit(launch.folder);
  // If whoever started us ignores this signal, the system discards how a child ended.
  (void)std::signal(SIGCHLD, SIG_DFL);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; const int stream : how.streams) {
    posix_spawn_file_actions_adddup2(&actions, stream, number++);
  }
  sigset_t to_default;
  sigemptyset(&to_default);
  sigaddset(&to_default, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &to_default);
  posix_spawnattr_setpgroup(&attributes, how.group);
  posix_spawnattr_setflags(&attributes,
                           static_cast<int16_t>(POSIX_SPAWN_SETSIGDEF |
                                                (how.has_own_session ? POSIX_SPAWN_SETSID : 0) |
                                                (how.group != 0 ? POSIX_SPAWN_SETPGROUP : 0)));
  LaunchArrays arrays(launch, how.inherits_variables);
  pid_t child = 0;
  const int error = posix_spawnp(&child, launch.command.front().c_str(), &actions, &attributes,
                                 arrays.arguments(), arrays.environment());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    errno = error;
    fail("start", launch.command.front());
  }
  return child;
}

} // namespace wolf::platform
