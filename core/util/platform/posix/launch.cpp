#include "util/platform/launch.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/filled_file.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/posix/forks.hpp"
#include "util/platform/posix/spawn.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

namespace wolf::platform {
namespace {

constexpr std::array<int, 6> passed_on = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2};

volatile std::sig_atomic_t foreground_child = 0;
volatile std::sig_atomic_t early_signal = 0; // It came before we knew the child's id.

std::optional<std::string> output_reading(const Launch& launch, const Descriptor& input) {
  const Descriptor nothing = null_device();
  Pipe pipe = open_pipe();
  int child = 0;
  try {
    child = spawn(launch, {{input.number(), pipe.writer.number(), nothing.number()}});
  } catch (const Error&) {
    return std::nullopt;
  }
  pipe.writer = Descriptor();
  std::string output = read_all(pipe.reader.number(), SIZE_MAX);
  const Ending ending = wait_for_child(child);
  return ending.exit_code == 0 && ending.signal.empty() ? std::optional(std::move(output))
                                                        : std::nullopt;
}

// What the terminal sends has no sender, and reaches the program by itself.
void pass_on(int signal, siginfo_t* info, void* /*context*/) {
  if (foreground_child == 0) {
    early_signal = signal;
  } else if (info->si_pid != 0 || signal == SIGHUP) {
    kill(foreground_child, signal);
  }
}

// An agent that reads Ctrl-Z as a key may stop only itself, and the shell waits for us.
void share_stops_until_end(int child) {
  const auto id = static_cast<id_t>(child);
  for (siginfo_t info{};; info = {}) {
    if (waitid(P_PID, id, &info, WEXITED | WSTOPPED | WNOWAIT) != 0 ? errno != EINTR
                                                                    : info.si_code != CLD_STOPPED) {
      return;
    }
    // Asked again, because the terminal may have stopped and continued us both meanwhile.
    info = {};
    if (waitid(P_PID, id, &info, WSTOPPED | WNOHANG) == 0 && info.si_pid == child) {
      (void)std::raise(SIGTSTP);
      kill(child, SIGCONT);
    }
  }
}

} // namespace

Descriptor open_output(const std::string& log) {
  make_folders(std::string(parent_of(log)));
  Descriptor file(open(log.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600));
  if (!file) {
    fail("write", log);
  }
  return file;
}

std::optional<std::string> output_for(const Launch& launch, std::string_view input) {
  const Descriptor file = unnamed_file(); // A pipe could fill up while we wait for the output.
  if (!write_all(file.number(), input)) {
    return std::nullopt;
  }
  seek_to(file.number(), 0);
  return output_reading(launch, file);
}

std::string output_until(const Launch& launch, int64_t deadline_ns) {
  const Descriptor nothing = null_device();
  Pipe pipe = open_pipe();
  int child = 0;
  try {
    child = spawn(launch, {{nothing.number(), pipe.writer.number(), nothing.number()}});
  } catch (const Error&) {
    return "";
  }
  pipe.writer = Descriptor();
  std::string output;
  std::string part(65'536, '\0');
  pollfd entry{pipe.reader.number(), POLLIN, 0};
  for (ssize_t size = 1; size > 0;) {
    const auto left_ms = static_cast<int>((deadline_ns - monotonic_ns()) / 1'000'000 + 1);
    size =
        left_ms > 0 && poll(&entry, 1, left_ms) > 0 ? read(entry.fd, part.data(), part.size()) : 0;
    output.append(part, 0, static_cast<size_t>(std::max<ssize_t>(size, 0)));
  }
  kill(child, SIGKILL);
  wait_for_child(child);
  return output;
}

void start_detached(const Launch& launch, const std::string& log) {
  const Descriptor nothing = null_device();
  const Descriptor file = open_output(log);
  spawn(launch,
        {.streams = {nothing.number(), file.number(), file.number()}, .has_own_session = true});
}

void start_detached(const Launch& launch, std::string_view input, const Descriptor& output) {
  const Descriptor nothing = null_device();
  const Descriptor file = file_with(input);
  spawn(launch,
        {.streams = {file.number(), output.number(), nothing.number()}, .has_own_session = true});
}

int run_in_foreground(const Launch& launch) {
  struct sigaction action {};
  action.sa_sigaction = pass_on;
  action.sa_flags = SA_SIGINFO;
  for (const int signal : passed_on) {
    // One that is ignored, as under nohup, stays so for the program.
    if (std::signal(signal, SIG_IGN) != SIG_IGN) {
      sigaction(signal, &action, nullptr);
    }
  }
  foreground_child = spawn(launch, {{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}});
  if (early_signal != 0) {
    kill(foreground_child, early_signal);
  }
  share_stops_until_end(foreground_child);
  int status = 0;
  while (waitpid(foreground_child, &status, 0) < 0 && errno == EINTR) {
  }
  foreground_child = 0;
  return status;
}

void exit_like(int wait_status) {
  if (WIFSIGNALED(wait_status)) {
    (void)std::signal(WTERMSIG(wait_status), SIG_DFL);
    (void)std::raise(WTERMSIG(wait_status));
  }
  _exit(WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status));
}

} // namespace wolf::platform
