#pragma once

#include <optional>
#include <string>

namespace wolf::mcp {

struct Line {
  std::string text{};
  bool oversized = false; // Then `text` is empty.
};

// Reads lines as they arrive, and never holds much more than `limit` bytes.
class LineReader {
public:
  LineReader(int descriptor, size_t limit) : descriptor_(descriptor), limit_(limit) {}

  // None at the end of the input. A last line needs no line end.
  std::optional<Line> next();

private:
  bool refill();

  int descriptor_;
  size_t limit_;
  std::string chunk_;
  size_t taken_ = 0;
};

} // namespace wolf::mcp
