#pragma once

#include "util/platform/files.hpp"

#include <string>

namespace wolf::platform {

// Other programs inherit neither end.
struct Pipe {
  Descriptor reader;
  Descriptor writer;
};
Pipe open_pipe();

// How a program ended.
struct Ending {
  int exit_code = 0;
  std::string signal{}; // Such as "segmentation fault", if a signal or a crash ended it.
};

} // namespace wolf::platform
