// What a long-running process needs of the system.
#pragma once

#include "util/platform/files.hpp"

#include <optional>
#include <string>

namespace wolf::platform {

// A lock whose holder the kernel names, so that no stale or reused process id is ever signalled.
// The holder must not open the file again, which would release it.
class Presence {
public:
  explicit Presence(const std::string& path);
  explicit operator bool() const { return held_; }

  static std::optional<int> holder(const std::string& path);

private:
  Descriptor file_;
  bool held_ = false;
};

// From now on, Ctrl-C and `ask_to_stop` end a wait and make `is_asked_to_stop` true.
void catch_stop_signals();
bool is_asked_to_stop();
void ask_to_stop(int process);

} // namespace wolf::platform
