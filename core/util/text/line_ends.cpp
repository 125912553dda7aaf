#include "util/text/line_ends.hpp"

#include "util/text/format.hpp"
#include "util/text/utf16.hpp"

#include <openwolf/boundary.hpp>

namespace wolf::text {

bool ends_lines_with_cr(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  return line.find_first_not_of('\r', line.find('\r')) != line.npos;
}

void require_line_feeds(std::string_view text, std::string_view file) {
  if (is_utf16(text)) {
    throw Error(format("{} {}; save it as UTF-8", file, utf16_fault));
  }
  if (ends_lines_with_cr(text)) {
    throw Error(format("{} ends its lines with CR alone; save it with LF or CRLF line ends", file));
  }
}

} // namespace wolf::text
