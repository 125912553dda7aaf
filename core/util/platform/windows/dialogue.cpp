#include "util/platform/dialogue.hpp"

#include "util/platform/windows/native.hpp"
#include "util/platform/windows/processes.hpp"

#include <algorithm>

namespace wolf::platform {

struct Dialogue::Program {
  Pipe input = open_pipe();
  Pipe output = open_pipe();
  Pipe errors = open_pipe();
  Started started;
};

Dialogue::Dialogue(const Launch& launch) : program_(std::make_unique<Program>()) {
  auto& [input, output, errors, started] = *program_;
  started = start(launch, {input.reader.number(), output.writer.number(), errors.writer.number()},
                  Bond::ends_with_job, false);
  DWORD mode = PIPE_NOWAIT;
  SetNamedPipeHandleState(handle_of(input.writer), &mode, nullptr, nullptr);
}

Dialogue::~Dialogue() { program_->started.kill(); }

void Dialogue::close_input() { program_->input.writer = Descriptor(); }

// A write that does not wait takes all of its bytes or none.
void Dialogue::hand_over() {
  constexpr size_t part = 4096;
  for (int64_t count = 1; count > 0 && sent_ < unsent_.size();) {
    count = system::write(program_->input.writer.number(),
                          std::string_view(unsent_).substr(sent_, part));
    sent_ += static_cast<size_t>(std::max<int64_t>(count, 0));
  }
  if (sent_ == unsent_.size()) {
    unsent_.clear();
    sent_ = 0;
  }
}

bool Dialogue::has_ended() {
  const std::optional<Ending> ending = program_->started.wait(0);
  ending_ = ending.value_or(Ending());
  return ending.has_value();
}

std::optional<Dialogue::Printed> Dialogue::listen() {
  const bool ended = has_ended();
  hand_over();
  Printed printed{take_waiting(program_->output.reader.number()).value_or(""),
                  take_waiting(program_->errors.reader.number()).value_or("")};
  if (!printed.output.empty() || !printed.errors.empty()) {
    return printed;
  }
  program_->started.wait(1);
  return ended ? std::nullopt : std::optional(printed);
}

} // namespace wolf::platform
