// Hears of crashes and of a missed deadline, and starts the program afresh.
#pragma once

#include <cstdint>

namespace wolf::platform {

enum class Fault : uint8_t {
  timer,
  segmentation,
  abort,
  bus,
  arithmetic,
  illegal_instruction,
  trap,
  exit // A call of `exit`, or the end of `main`.
};

// `handler` runs in the midst of whatever went wrong, and so may call only what is safe in a signal
// handler.
void catch_faults(void (*handler)(Fault));

// The rest is safe in a signal handler.

// Zero stops the timer.
void set_fault_timer(int64_t milliseconds);
// Adds `variable`, which is "NAME=VALUE", to the environment. Returns only if it fails.
void replace_process(const char* executable, char** argv, char* variable);

} // namespace wolf::platform
