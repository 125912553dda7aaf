#include "util/platform/input.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"

#include <array>
#include <poll.h>
#include <unistd.h>

namespace wolf::platform {

std::string read_piped_input(size_t most_bytes, int64_t patience_ms) {
  const int64_t give_up_ms = monotonic_ns() / 1'000'000 + patience_ms;
  std::string input;
  std::array<char, 16384> buffer{};
  while (!is_terminal(standard_input) && input.size() < most_bytes) {
    pollfd waiting{standard_input, POLLIN, 0};
    const int64_t left_ms = give_up_ms - monotonic_ns() / 1'000'000;
    const bool is_ready = left_ms > 0 && poll(&waiting, 1, static_cast<int>(left_ms)) > 0;
    const ssize_t count = is_ready ? read(standard_input, buffer.data(), buffer.size()) : 0;
    if (count <= 0) {
      break;
    }
    input.append(buffer.data(), static_cast<size_t>(count));
  }
  return input;
}

} // namespace wolf::platform
