// An agent waits for a hook, and one odd file can take a parser seconds and hundreds of megabytes.
#pragma once

#include <stdexcept>

namespace wolf::syntax {

// No Error, so that it does not become the file's problem, and nothing is stored of the file.
struct OutOfTime : std::runtime_error {
  OutOfTime() : std::runtime_error("there is no time to parse this file") {}
};

// While one lives, a parse on any thread throws OutOfTime for a large source, or after the time
// that usual code below that size would take.
class Hurry {
public:
  Hurry();
  Hurry(const Hurry&) = delete;
  Hurry& operator=(const Hurry&) = delete;
  ~Hurry();
};

} // namespace wolf::syntax
