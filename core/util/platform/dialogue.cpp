#include "util/platform/dialogue.hpp"

#include "util/platform/descriptors.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace wolf::platform {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& each) { return each.data(); });
  return pointers;
}

// Closes the pipe at its end.
std::string take_from(Descriptor& pipe, const pollfd& polled) {
  if (polled.revents == 0) {
    return "";
  }
  std::string bytes(65'536, '\0');
  bytes.resize(read_some(pipe.number(), bytes));
  if (bytes.empty()) {
    pipe = Descriptor();
  }
  return bytes;
}

} // namespace

Dialogue::Group::Group()
    : leader(start_fork([this] {
        lifeline.writer = Descriptor();
        if (setpgid(0, 0) == 0) {
          for (char byte = 0; read(lifeline.reader.number(), &byte, 1) < 0 && errno == EINTR;) {
          }
          kill(0, SIGKILL);
        }
      })) {
  setpgid(leader, leader); // The fork may not have got that far.
}

Dialogue::Group::~Group() {
  kill(-leader, SIGKILL);
  for (const int child : {leader, program}) {
    if (child != 0) {
      kill(child, SIGKILL); // The program may have left the group.
      wait_for_fork(child);
    }
  }
}

Dialogue::Dialogue(std::vector<std::string> command, std::vector<std::string> variables,
                   const std::string& folder) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input_.reader.number(), standard_input);
  posix_spawn_file_actions_adddup2(&actions, output_.writer.number(), standard_output);
  posix_spawn_file_actions_adddup2(&actions, errors_.writer.number(), standard_error);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  sigset_t to_default;
  sigemptyset(&to_default);
  sigaddset(&to_default, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &to_default);
  posix_spawnattr_setpgroup(&attributes, group_.leader);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
  pid_t program = 0;
  const int error = posix_spawn(&program, command.front().c_str(), &actions, &attributes,
                                pointers_to(command).data(), pointers_to(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    errno = error;
    fail("start", command.front());
  }
  group_.program = program;
  output_.writer = Descriptor();
  errors_.writer = Descriptor();
  fcntl(input_.writer.number(), F_SETFL, O_NONBLOCK);
}

void Dialogue::hand_over() {
  const ssize_t count =
      write(input_.writer.number(), unsent_.data() + sent_, unsent_.size() - sent_);
  sent_ += static_cast<size_t>(std::max<ssize_t>(count, 0));
  if (sent_ == unsent_.size()) {
    unsent_.clear();
    sent_ = 0;
  }
}

bool Dialogue::has_ended() {
  siginfo_t info{};
  if (group_.program != 0 &&
      (waitid(P_PID, static_cast<id_t>(group_.program), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
       info.si_pid != 0)) {
    ending_ = wait_for_fork(std::exchange(group_.program, 0));
  }
  return group_.program == 0;
}

std::optional<Dialogue::Printed> Dialogue::listen() {
  // Its children may keep the pipes open, so their closing cannot be waited for.
  const bool ended = has_ended();
  std::array<pollfd, 3> pipes = {{{output_.reader.number(), POLLIN, 0},
                                  {errors_.reader.number(), POLLIN, 0},
                                  {unsent_.empty() ? -1 : input_.writer.number(), POLLOUT, 0}}};
  const int ready = poll(pipes.data(), pipes.size(), ended ? 0 : errors_.reader ? 20 : 1);
  if (pipes[2].revents != 0) {
    hand_over();
  }
  if (ended && ready == 0) {
    return std::nullopt;
  }
  return Printed{take_from(output_.reader, pipes[0]), take_from(errors_.reader, pipes[1])};
}

} // namespace wolf::platform
