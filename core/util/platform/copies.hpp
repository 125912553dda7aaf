// Runs code in a copy of this process, whose crash then harms nothing.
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

// The copy ends with `work`, which must not throw. Throws Error if there can be no copy.
int start_copy(const std::function<void()>& work);
Ending wait_for_copy(int copy);
// None if the copy had to be killed.
std::optional<Ending> wait_for_copy(int copy, int64_t timeout_ms);

} // namespace wolf::platform
