#include "adapters/mcp/line_reader.hpp"

#include "lib/platform/files.hpp"

#include <algorithm>
#include <cerrno>
#include <poll.h>
#include <unistd.h>

namespace wolf::mcp {

bool LineReader::refill() {
  constexpr size_t chunk_size = 64U << 10U;
  chunk_.resize(chunk_size);
  taken_ = 0;
  ssize_t count = 0;
  while ((count = read(descriptor_, chunk_.data(), chunk_.size())) < 0) {
    if (errno != EINTR && errno != EAGAIN) {
      platform::fail("read", "standard input");
    }
    pollfd input{descriptor_, POLLIN, 0}; // The client may have left it non-blocking.
    poll(&input, 1, -1);
  }
  chunk_.resize(static_cast<size_t>(count));
  return count > 0;
}

std::optional<Line> LineReader::next() {
  Line line;
  while (taken_ < chunk_.size() || refill()) {
    const size_t end = std::min(chunk_.find('\n', taken_), chunk_.size());
    if (line.oversized || line.text.size() + (end - taken_) > limit_) {
      line = {.oversized = true};
    } else {
      line.text.append(chunk_, taken_, end - taken_);
    }
    taken_ = end + 1;
    if (end < chunk_.size()) {
      return line;
    }
  }
  return line.oversized || !line.text.empty() ? std::optional(line) : std::nullopt;
}

} // namespace wolf::mcp
