#include "formats/fields.hpp"

#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::knowledge {

std::vector<std::string> redacted_together(const std::vector<std::string>& fields,
                                           const Redact& redact) {
  // The filter keeps line breaks, so each field has as many lines after it as before.
  const std::string filtered = redact(text::join(fields, "\n"));
  const std::vector<std::string_view> lines = text::split(filtered, '\n');
  std::vector<std::string> visible;
  size_t at = 0;
  for (const std::string& field : fields) {
    std::string& own = visible.emplace_back();
    const size_t first = at;
    const size_t end = first + 1 + static_cast<size_t>(std::ranges::count(field, '\n'));
    for (; at < std::min(end, lines.size()); ++at) {
      own.append(at == first ? "" : "\n").append(lines[at]);
    }
    // Behind a fence that an earlier field left open, a tag has passed for a mention.
    if (first > 0 && own.find('<') != own.npos) {
      own = redact(own);
    }
  }
  return visible;
}

} // namespace wolf::knowledge
