#include "lib/text/line_ends.hpp"

#include "lib/text/format.hpp"
#include "lib/text/utf16.hpp"

#include <openwolf/boundary.hpp>

namespace wolf::text {

void require_line_feeds(std::string_view text, std::string_view file) {
  if (is_utf16(text)) {
    throw Error(format("{} is saved as UTF-16; save it as UTF-8", file));
  }
  const std::string_view line = text.substr(0, text.find('\n'));
  if (line.find_first_not_of('\r', line.find('\r')) != line.npos) {
    throw Error(format("{} ends its lines with CR alone; save it with LF or CRLF line ends", file));
  }
}

} // namespace wolf::text
