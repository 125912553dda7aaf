#include "adapters/mcp/line_reader.hpp"

#include "util/platform/descriptors.hpp"

#include <algorithm>

namespace wolf::mcp {

bool LineReader::refill() {
  constexpr size_t chunk_size = 64U << 10U;
  chunk_.resize(chunk_size);
  taken_ = 0;
  chunk_.resize(platform::read_some(descriptor_, chunk_));
  return !chunk_.empty();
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
