// Programs that work for us, each in a process group of its own. On Linux and Windows, one ends if
// we are killed. A failure to start one throws Error.
#pragma once

#include "util/platform/launch.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wolf::platform {

// `descriptors` become the program's, from 0 up. Gives its process id, which we must wait for.
int start_job(const Launch& launch, const std::vector<int>& descriptors);
// The same without input, adding its output to `log`.
int start_child(const Launch& launch, const std::string& log);
// Reaps a job that has ended. 128 plus the signal, if one ended it.
std::optional<int> exit_code_if_ended(int child);

// With all that it has started.
void stop_job(int child);

struct Captured {
  int exit_code = 0; // 128 plus the signal, if one ended it.
  std::string out;
  std::string err;
};

// Kills the program and its children, and throws Error, once it passes either limit. A signal that
// ends us kills them first.
Captured run_captured(const Launch& launch, const std::string& input, int64_t timeout_ms,
                      uint64_t most_bytes);

} // namespace wolf::platform
