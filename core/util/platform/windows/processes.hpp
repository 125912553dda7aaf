// What the ways of starting a program share.
#pragma once

#include "util/platform/launch.hpp"
#include "util/platform/pipes.hpp"

#include <optional>

namespace wolf::platform {

enum class Bond : uint8_t {
  shares_console,
  ends_with_job, // With all that it starts, once `job` is closed.
  outlives_us,
  outlives_us_once_started, // It ends with us if we are killed during its start.
};

struct Started {
  Descriptor process;
  Descriptor job;
  int id = 0;

  // None if it runs on for that long. A negative time never ends.
  std::optional<Ending> wait(int64_t timeout_ms) const;
  void kill() const;
};

// `descriptors` become the program's, from 0 up, and it inherits no other.
Started start(const Launch& launch, const std::vector<int>& descriptors, Bond bond,
              bool inherits_variables = true);

// What a pipe holds now, which may be nothing. None once it is closed.
std::optional<std::string> take_waiting(int pipe);

// The event by which that process is asked to stop.
std::wstring stop_event_of(int process);

} // namespace wolf::platform
