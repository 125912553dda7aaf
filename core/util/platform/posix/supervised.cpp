#include "util/platform/supervised.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/jobs.hpp"
#include "util/platform/posix/forks.hpp"
#include "util/platform/trees.hpp"

#include <openwolf/boundary.hpp>

#include <uv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <poll.h>
#include <set>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace wolf::platform {
namespace {

constexpr int64_t grace_ns = 3'000'000'000;

struct Ends {
  Descriptor ours;
  Descriptor theirs;
};

Ends connected_ends() {
  std::array<int, 2> ends{-1, -1};
  uv_socketpair(SOCK_STREAM, 0, ends.data(), 0, 0);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

bool is_readable(const Descriptor& socket, int64_t timeout_ms) {
  pollfd entry{socket.number(), POLLIN, 0};
  return poll(&entry, 1, static_cast<int>(timeout_ms)) > 0;
}

// None if it is no child of ours. It is not reaped, so its id cannot pass to another process.
std::optional<bool> has_child_ended(int child) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) == 0
             ? std::optional(info.si_pid != 0)
             : std::nullopt;
}

std::set<int> own_children(int program) {
  std::set<int> children{program};
  for (const FolderEntry& entry : list_folder("/proc")) {
    int id = 0;
    std::from_chars(entry.name.data(), entry.name.data() + entry.name.size(), id);
    children.insert(id);
  }
  std::erase_if(children, [](int id) { return id <= 0 || !has_child_ended(id).has_value(); });
  return children;
}

// Orphans become our children, so each round reaches one generation more.
void end_descendants(int program) {
  const int64_t deadline = monotonic_ns() + grace_ns;
  std::set<int> asked;
  for (int reaped = 0; reaped >= 0 && monotonic_ns() < deadline + grace_ns; sleep_ms(20)) {
    const bool is_late = monotonic_ns() > deadline;
    for (const int child : own_children(program)) {
      const int signal = is_late ? SIGKILL : SIGTERM;
      if ((asked.insert(child).second || is_late) && kill(-child, signal) != 0) {
        kill(child, signal);
      }
    }
    while ((reaped = waitpid(-1, nullptr, WNOHANG)) > 0) {
    }
  }
}

void keep(const Launch& launch, const std::string& log, const Descriptor& lifeline,
          Descriptor channel) {
  setsid();
#ifdef __linux__
  prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
  // Some dev servers end when their input does, so this one stays open and silent.
  const Ends input = connected_ends();
  const Descriptor output = open_output(log);
  dup2(output.number(), STDOUT_FILENO);
  dup2(output.number(), STDERR_FILENO);
  std::vector<int> descriptors{input.theirs.number(), STDOUT_FILENO, STDERR_FILENO};
  descriptors.resize(channel ? 5 : 3, channel.number());
  int program = -1;
  try {
    program = start_job(launch, descriptors);
  } catch (const Error& error) {
    write_all(STDERR_FILENO, error.what());
  }
  channel = Descriptor();
  do {
    if (program < 0 || has_child_ended(program).value_or(true)) {
      shutdown(lifeline.number(), SHUT_WR);
    }
  } while (!is_readable(lifeline, 50));
  end_descendants(program);
}

} // namespace

// A fork of ours, which stands between us and the program.
struct Supervised::Keeper {
  Descriptor lifeline;
  Descriptor channel;
  int process = 0;
};

bool is_superuser() { return geteuid() == 0; }

Supervised::Supervised(const Launch& launch, std::string scratch, Channel channel)
    : scratch_(std::move(scratch)), keeper_(std::make_unique<Keeper>()) {
  Ends lifeline = connected_ends();
  Ends talk = channel == Channel::none ? Ends{Descriptor(), Descriptor()} : connected_ends();
  keeper_->process = lifeline.ours && lifeline.theirs ? fork() : -1;
  if (keeper_->process == 0) {
    lifeline.ours = Descriptor();
    try {
      keep(launch, scratch_ + "/output", lifeline.theirs, std::move(talk.theirs));
      remove_tree(scratch_);
    } catch (...) { // The copy of our stack must never unwind into the caller.
      _exit(1);
    }
    _exit(0);
  }
  if (keeper_->process < 0) {
    const int cause = errno;
    remove_tree(scratch_);
    errno = cause;
    fail("start", launch.command.front());
  }
  keeper_->lifeline = std::move(lifeline.ours);
  keeper_->channel = std::move(talk.ours);
}

Supervised::~Supervised() {
  // Closing would not do: a later keeper holds a copy of this end.
  shutdown(keeper_->lifeline.number(), SHUT_WR);
  wait_for_child(keeper_->process);
}

bool Supervised::has_ended() const { return is_readable(keeper_->lifeline, 0); }

bool Supervised::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent =
        ::send(keeper_->channel.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) {
      return false;
    }
    bytes.remove_prefix(static_cast<size_t>(std::max<ssize_t>(sent, 0)));
  }
  return true;
}

std::optional<std::string> Supervised::receive(int64_t timeout_ms) const {
  if (!is_readable(keeper_->channel, timeout_ms)) {
    return "";
  }
  std::string bytes(65'536, '\0');
  const ssize_t size = read(keeper_->channel.number(), bytes.data(), bytes.size());
  return size > 0 ? std::optional(bytes.substr(0, static_cast<size_t>(size))) : std::nullopt;
}

} // namespace wolf::platform
