// Starts other programs, without a shell. A failure to start one throws Error.
#pragma once

#include "util/platform/files.hpp"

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

// For a program's output, to be added to. It makes the file and its folder.
Descriptor open_output(const std::string& log);

// What it prints for this input. None if it could not start or did not exit with 0.
std::optional<std::string> output_for(const Launch& launch, std::string_view input);

// What it prints until it ends, or until it is killed at this time of the monotonic clock. Empty if
// it cannot be started.
std::string output_until(const Launch& launch, int64_t deadline_ns);

// The program outlives us and our terminal, and its output is added to `log`.
void start_detached(const Launch& launch, const std::string& log);
// The same, with `input` to read, and `output` as its standard output alone.
void start_detached(const Launch& launch, std::string_view input, const Descriptor& output);

// Runs it on our terminal, passing on the signals that are sent to us. Gives its wait status.
int run_in_foreground(const Launch& launch);
// Ends this process as that program ended: with its exit code, or by its signal.
[[noreturn]] void exit_like(int wait_status);

} // namespace wolf::platform
