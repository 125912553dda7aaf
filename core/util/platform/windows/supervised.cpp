#include "util/platform/supervised.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/trees.hpp"
#include "util/platform/windows/processes.hpp"

#include <openwolf/boundary.hpp>

namespace wolf::platform {

// The program's job object does the keeping.
struct Supervised::Keeper {
  Pipe input = open_pipe(); // Some dev servers end when their input does.
  Pipe sent = open_pipe();
  Pipe received = open_pipe();
  Started program;
};

bool is_superuser() { return false; }

Supervised::Supervised(const Launch& launch, std::string scratch, Channel channel)
    : scratch_(std::move(scratch)), keeper_(std::make_unique<Keeper>()) {
  auto& [input, sent, received, program] = *keeper_;
  const Descriptor log = open_output(scratch_ + "/output");
  std::vector<int> descriptors{input.reader.number(), log.number(), log.number()};
  if (channel != Channel::none) {
    descriptors.insert(descriptors.end(), {sent.reader.number(), received.writer.number()});
  }
  try {
    program = start(launch, descriptors, Bond::ends_with_job);
  } catch (const Error& error) {
    write_all(log.number(), error.what());
  }
  sent.reader = Descriptor();
  received.writer = Descriptor();
}

Supervised::~Supervised() {
  if (keeper_->program.process) {
    keeper_->program.kill();
  }
  // Its descendants take a moment to let go of their files.
  for (int tries = 0; tries < 30 && link_info(scratch_); ++tries) {
    try {
      remove_tree(scratch_);
    } catch (const Error&) {
      sleep_ms(100);
    }
  }
}

bool Supervised::has_ended() const {
  return !keeper_->program.process || keeper_->program.wait(0).has_value();
}

bool Supervised::send(std::string_view bytes) const {
  return write_all(keeper_->sent.writer.number(), bytes);
}

std::optional<std::string> Supervised::receive(int64_t timeout_ms) const {
  const int64_t give_up = monotonic_ns() + timeout_ms * 1'000'000;
  for (;; sleep_ms(1)) {
    std::optional<std::string> bytes = take_waiting(keeper_->received.reader.number());
    if (!bytes || !bytes->empty() || monotonic_ns() >= give_up) {
      return bytes;
    }
  }
}

} // namespace wolf::platform
