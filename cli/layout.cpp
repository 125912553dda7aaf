#include "cli/layout.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::cli {

std::string table(const std::vector<Row>& rows, const std::string& indent) {
  std::vector<size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t column = 0; column + 1 < row.size(); ++column) {
      widths[column] = std::max(widths[column], row[column].size());
    }
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line = indent;
    for (size_t column = 0; column < row.size(); ++column) {
      line += text::format("{:<{}}  ", row[column], widths[column]);
    }
    text.append(text::trim_end(line)).append("\n");
  }
  return text;
}

std::string printable(std::string_view text) {
  std::string line = text::valid_utf8(text::trim_end(text));
  std::erase_if(line, [](char c) { return c >= 0 && c < ' ' && c != '\n' && c != '\t'; });
  return line.empty() ? line : line + "\n";
}

std::string prefixed(const std::vector<std::string>& lines, std::string_view prefix) {
  std::string text;
  for (const std::string& line : lines) {
    text.append(prefix).append(line).append("\n");
  }
  return text;
}

std::string ago(int64_t time_ms) {
  const int64_t seconds = std::max<int64_t>(platform::now_ms() - time_ms, 0) / 1000;
  if (seconds < 3600) {
    return seconds < 60 ? text::format("{} s ago", seconds)
                        : text::format("{} min ago", seconds / 60);
  }
  return (seconds < 86400 ? text::counted(seconds / 3600, "hour")
                          : text::counted(seconds / 86400, "day")) +
         " ago";
}

void warn(std::string_view line) {
  platform::write_all(platform::standard_error, "openwolf: " + printable(line));
}

} // namespace wolf::cli
