// Starts other programs, without a shell. A failure to start one throws Error.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace wolf::platform {

struct Launch {
  std::vector<std::string> command;                 // The program is looked up in PATH.
  std::map<std::string, std::string> environment{}; // Added to our own.
  std::string folder{};
};

struct Captured {
  int exit_code = 0; // 128 plus the signal, if one ended it.
  std::string out;
  std::string err;
};

// Kills the program and its children, and throws Error, once it passes either limit. A signal that
// ends us kills them first.
Captured run_captured(const Launch& launch, const std::string& input, int64_t timeout_ms,
                      uint64_t most_bytes);

// These add the program's output to `log`. A child is ours to `reap`; a detached program outlives
// us and our terminal.
int start_child(const Launch& launch, const std::string& log);
bool reap(int child);
void start_detached(const Launch& launch, const std::string& log);

// Runs it on our terminal, passing on the signals that are sent to us. Gives its wait status.
int run_in_foreground(const Launch& launch);
// Ends this process as that program ended: with its exit code, or by its signal.
[[noreturn]] void exit_like(int wait_status);

} // namespace wolf::platform
