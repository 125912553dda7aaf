// What the ways of starting a program share.
#pragma once

#include "util/platform/launch.hpp"

#include <array>

namespace wolf::platform {

// "NAME=VALUE" entries, ending with null. Safe in a signal handler.
char** own_environment();

// A launch as the system takes it. Without `inherits`, it gets none of our variables.
class LaunchArrays {
public:
  explicit LaunchArrays(const Launch& launch, bool inherits = true);
  LaunchArrays(const LaunchArrays&) = delete;
  LaunchArrays& operator=(const LaunchArrays&) = delete;

  char** arguments() { return arguments_.data(); }
  char** environment() { return environment_.data(); }

private:
  std::vector<std::string> added_;
  std::vector<char*> arguments_;
  std::vector<char*> environment_;
};

struct Spawning {
  std::array<int, 3> streams{}; // Its standard input, output and error.
  bool inherits_variables = true;
  bool has_own_session = false;
  int group = 0; // The process group that it joins, if not ours.
};
int spawn(const Launch& launch, const Spawning& how);

} // namespace wolf::platform
