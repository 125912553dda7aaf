#include "util/platform/launch.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/files.hpp"
#include "util/platform/forks.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

#include <openwolf/boundary.hpp>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <memory>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace wolf::platform {
namespace {

constexpr std::array<int, 6> passed_on = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2};

enum class Group : uint8_t { ours, its_own, detached };

volatile std::sig_atomic_t foreground_child = 0;
volatile std::sig_atomic_t early_signal = 0; // It came before we knew the child's id.
volatile std::sig_atomic_t put_off_signal = 0;

void become(const Launch& launch) {
  for (const auto& [name, value] : launch.environment) {
    setenv(name.c_str(), value.c_str(), 1);
  }
  std::vector<char*> arguments;
  for (const std::string& argument : launch.command) {
    arguments.push_back(const_cast<char*>(argument.c_str()));
  }
  arguments.push_back(nullptr);
  (void)std::signal(SIGPIPE, SIG_DFL);
  if (launch.folder.empty() || chdir(launch.folder.c_str()) == 0) {
    execvp(arguments.front(), arguments.data());
  }
}

int wait_for(int child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

// `streams` become its standard input, output and error.
int start(const Launch& launch, std::array<int, 3> streams, Group group) {
  // It closes when the program starts, and else carries errno.
  Pipe failure = open_pipe();
  const int child = fork();
  if (child == 0) {
    if (group != Group::ours) {
      setsid();
    }
    if (group == Group::detached && fork() != 0) {
      _exit(0);
    }
#ifdef __linux__
    // In its own group it hears no Ctrl-C, and nobody else would end it.
    if (group == Group::its_own) {
      prctl(PR_SET_PDEATHSIG, SIGTERM);
    }
#endif
    for (int number = 0; number < 3; ++number) {
      dup2(streams.at(static_cast<size_t>(number)), number);
    }
    become(launch);
    write_all(failure.writer.number(), std::string(1, static_cast<char>(errno)));
    _exit(127);
  }
  if (child < 0) {
    fail("start", launch.command.front());
  }
  failure.writer = Descriptor();
  const std::string error = read_all(failure.reader.number(), 1);
  if (!error.empty() || group == Group::detached) {
    wait_for(child);
  }
  if (!error.empty()) {
    errno = static_cast<unsigned char>(error.front());
    fail("start", launch.command.front());
  }
  return child;
}

int start_logged(const Launch& launch, const std::string& log, Group group) {
  make_folders(std::string(parent_of(log)));
  const Descriptor nothing = null_device();
  const Descriptor file(open(log.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600));
  if (!file) {
    fail("write", log);
  }
  return start(launch, {nothing.number(), file.number(), file.number()}, group);
}

// Files, unlike pipes, never make either side wait for the other.
class Stream {
public:
  explicit Stream(std::string_view content = "") : file_(std::tmpfile(), std::fclose) {
    if (!file_ || !write_all(number(), content) || lseek(number(), 0, SEEK_SET) != 0) {
      fail("write", "a temporary file");
    }
  }

  int number() const { return fileno(file_.get()); }
  uint64_t size() const { return static_cast<uint64_t>(lseek(number(), 0, SEEK_CUR)); }
  std::string content() const {
    lseek(number(), 0, SEEK_SET);
    return read_all(number(), SIZE_MAX);
  }

private:
  std::unique_ptr<FILE, int (*)(FILE*)> file_;
};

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

void put_off(int signal) { put_off_signal = signal; }

// A signal that would end us does so when this goes, which leaves time to kill a child that hangs.
class PutOffEnd {
public:
  PutOffEnd() { replace_handlers(SIG_DFL, put_off); }
  PutOffEnd(const PutOffEnd&) = delete;
  PutOffEnd& operator=(const PutOffEnd&) = delete;
  ~PutOffEnd() {
    replace_handlers(put_off, SIG_DFL);
    if (put_off_signal != 0) {
      (void)std::raise(put_off_signal);
    }
  }

private:
  static void replace_handlers(void (*present)(int), void (*wanted)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      struct sigaction action {};
      if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == present) {
        (void)std::signal(signal, wanted);
      }
    }
  }
};

} // namespace

Captured run_captured(const Launch& launch, const std::string& input, int64_t timeout_ms,
                      uint64_t most_bytes) {
  const Stream in(input);
  const Stream out;
  const Stream err;
  const PutOffEnd end;
  const int child = start(launch, {in.number(), out.number(), err.number()}, Group::its_own);
  const int64_t deadline = monotonic_ns() + timeout_ms * 1'000'000;
  int status = 0;
  for (bool running = true; running; sleep_ms(running ? 10 : 0)) {
    running = waitpid(child, &status, WNOHANG) == 0;
    const bool too_much = out.size() + err.size() > most_bytes;
    if (running && (too_much || put_off_signal != 0 || monotonic_ns() > deadline)) {
      kill(-child, SIGKILL);
      wait_for(child);
    } else if (!too_much) {
      continue;
    }
    throw Error(too_much ? text::format("{} printed more than {}", launch.command.front(),
                                        text::byte_size(most_bytes))
                         : text::format("{} gave no answer within {} s", launch.command.front(),
                                        timeout_ms / 1000));
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out.content(),
          err.content()};
}

int start_child(const Launch& launch, const std::string& log) {
  return start_logged(launch, log, Group::its_own);
}

bool reap(int child) { return waitpid(child, nullptr, WNOHANG) != 0; }

void start_detached(const Launch& launch, const std::string& log) {
  start_logged(launch, log, Group::detached);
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
  foreground_child = start(launch, {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}, Group::ours);
  if (early_signal != 0) {
    kill(foreground_child, early_signal);
  }
  share_stops_until_end(foreground_child);
  const int status = wait_for(foreground_child);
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
