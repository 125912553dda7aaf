#pragma once

#include <string_view>

namespace wolf::knowledge {

// Follows the code fences of a Markdown text, line by line. The rules are CommonMark's, except that
// a fence may be indented by any amount.
class Fences {
public:
  // Whether `line` opens a fence, lies in one or closes it. The line must outlive this object.
  bool take(std::string_view line);
  bool is_open() const { return !mark_.empty(); }
  // The backticks or tildes of the open fence, as a view into the line that opened it.
  std::string_view mark() const { return mark_; }

private:
  std::string_view mark_;
};

} // namespace wolf::knowledge
