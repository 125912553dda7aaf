#include "setup/wiring/line_block.hpp"

#include "util/text/strings.hpp"

namespace wolf::wiring {
namespace {

std::string_view without_line_end(std::string_view source) {
  source.remove_suffix(source.ends_with("\r\n") ? 2 : source.ends_with('\n') ? 1 : 0);
  return source;
}

} // namespace

std::string with_lines_appended(std::string_view source, std::string_view lines) {
  const std::string line_end(text::line_end_of(source));
  const std::string block = text::replace_all(lines, "\n", line_end);
  if (text::without_bom(source).empty()) {
    return std::string(source) + block + line_end;
  }
  return std::string(source) + line_end +
         (source.ends_with('\n') ? block + line_end : line_end + block);
}

std::string without_lines(std::string_view source, LineBlock block) {
  std::string_view before = source.substr(0, block.begin);
  std::string_view after = source.substr(block.end);
  const bool had_line_end = !after.empty();
  after.remove_prefix(had_line_end ? after.find('\n') + 1 : 0);
  const bool text_follows = !after.empty() && after[0] != '\n' && after[0] != '\r';
  if (!text_follows && without_line_end(before).ends_with('\n')) {
    before = without_line_end(before);
  }
  return std::string(had_line_end ? before : without_line_end(before)).append(after);
}

} // namespace wolf::wiring
