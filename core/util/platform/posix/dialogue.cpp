#include "util/platform/dialogue.hpp"

#include "util/platform/descriptors.hpp"
#include "util/platform/posix/forks.hpp"
#include "util/platform/posix/spawn.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

namespace wolf::platform {
namespace {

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

// A fork of ours leads the process group, and kills it when its pipe from us closes.
struct ProcessGroup {
  ProcessGroup()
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
  ProcessGroup(const ProcessGroup&) = delete;
  ProcessGroup& operator=(const ProcessGroup&) = delete;
  ~ProcessGroup() {
    kill(-leader, SIGKILL);
    for (const int child : {leader, member}) {
      if (child != 0) {
        kill(child, SIGKILL); // The program may have left the group.
        wait_for_child(child);
      }
    }
  }

  Pipe lifeline = open_pipe();
  int leader = 0;
  int member = 0; // 0 once it has been waited for.
};

struct Dialogue::Program {
  ProcessGroup group; // First, so that its leader holds none of the other pipes.
  // We keep the reading end too, so that no write to it raises SIGPIPE.
  Pipe input = open_pipe();
  Pipe output = open_pipe();
  Pipe errors = open_pipe();
};

Dialogue::Dialogue(const Launch& launch) : program_(std::make_unique<Program>()) {
  auto& [group, input, output, errors] = *program_;
  group.member = spawn(
      launch, {.streams = {input.reader.number(), output.writer.number(), errors.writer.number()},
               .inherits_variables = false,
               .group = group.leader});
  output.writer = Descriptor();
  errors.writer = Descriptor();
  fcntl(input.writer.number(), F_SETFL, O_NONBLOCK);
}

Dialogue::~Dialogue() = default;

void Dialogue::close_input() { program_->input.writer = Descriptor(); }

void Dialogue::hand_over() {
  const ssize_t count =
      write(program_->input.writer.number(), unsent_.data() + sent_, unsent_.size() - sent_);
  sent_ += static_cast<size_t>(std::max<ssize_t>(count, 0));
  if (sent_ == unsent_.size()) {
    unsent_.clear();
    sent_ = 0;
  }
}

bool Dialogue::has_ended() {
  siginfo_t info{};
  if (program_->group.member != 0 && (waitid(P_PID, static_cast<id_t>(program_->group.member),
                                             &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
                                      info.si_pid != 0)) {
    ending_ = wait_for_child(std::exchange(program_->group.member, 0));
  }
  return program_->group.member == 0;
}

std::optional<Dialogue::Printed> Dialogue::listen() {
  // Its children may keep the pipes open, so their closing cannot be waited for.
  const bool ended = has_ended();
  std::array<pollfd, 3> pipes = {
      {{program_->output.reader.number(), POLLIN, 0},
       {program_->errors.reader.number(), POLLIN, 0},
       {unsent_.empty() ? -1 : program_->input.writer.number(), POLLOUT, 0}}};
  const int ready = poll(pipes.data(), pipes.size(), ended ? 0 : program_->errors.reader ? 20 : 1);
  if (pipes[2].revents != 0) {
    hand_over();
  }
  if (ended && ready == 0) {
    return std::nullopt;
  }
  return Printed{take_from(program_->output.reader, pipes[0]),
                 take_from(program_->errors.reader, pipes[1])};
}

} // namespace wolf::platform
