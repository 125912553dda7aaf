#include "util/markdown/fences.hpp"

#include "util/text/strings.hpp"

namespace wolf::knowledge {

bool Fences::take(std::string_view line) {
  line = text::trim(line);
  const std::string_view run = line.substr(0, line.find_first_not_of(line.substr(0, 1)));
  if (is_open()) {
    mark_ = run == line && run.starts_with(mark_) ? std::string_view() : mark_;
    return true;
  }
  // With more backticks on the line, the first ones open a code span.
  if (run.starts_with("~~~") ||
      (run.starts_with("```") && line.find('`', run.size()) == text::npos)) {
    mark_ = run;
  }
  return is_open();
}

} // namespace wolf::knowledge
