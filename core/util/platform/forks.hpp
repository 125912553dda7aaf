// Runs code in a fork of this process, whose crash then harms nothing.
#pragma once

#include "util/platform/files.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace wolf::platform {

// Other programs inherit neither end.
struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

Pipe open_pipe();

struct Ending {
  int exit_code = 0;
  std::string signal{}; // Such as "segmentation fault", if one ended it.
};

// The child ends with `work`, which must not throw. Throws Error if there can be no child.
int start_fork(const std::function<void()>& work);
Ending wait_for_fork(int child);
// None if the child had to be killed.
std::optional<Ending> wait_for_fork(int child, int64_t timeout_ms);

} // namespace wolf::platform
