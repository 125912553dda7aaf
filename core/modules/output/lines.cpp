#include "modules/output/lines.hpp"

#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::output {
namespace {

constexpr std::string_view gap = " […] ";

// "@@ -1,2 +1,3 @@", also behind a graph or a log's prefix.
bool starts_hunk(std::string_view line) {
  const size_t at = text::find(line, "@@ -");
  return at != line.npos && text::contains(line.substr(at), " +") &&
         text::contains(line.substr(at), " @@");
}

// "3,4c3", before the lines that it is about.
bool starts_plain_change(std::string_view line, std::string_view next) {
  return (next.starts_with('<') || next.starts_with('>')) && !line.empty() &&
         text::is_digit(line[0]) && line.find_first_not_of("0123456789,acd") == line.npos;
}

bool is_hex(char c) {
  return text::is_digit(c) || (text::lower(c) >= 'a' && text::lower(c) <= 'f');
}

} // namespace

std::string clipped(std::string_view line, size_t length, std::vector<std::string_view> spots) {
  constexpr size_t reach = 60;
  line = text::trim_end(line);
  if (line.size() <= length) {
    return std::string(line);
  }
  std::string shown;
  size_t done = 0;
  const auto show = [&](size_t begin, size_t end) {
    begin = text::prefix_within(line, begin).size();
    end = text::prefix_within(line, end).size();
    const bool leaves_gap = begin > done + gap.size();
    begin = leaves_gap ? begin : done;
    if (end > begin) {
      shown.append(leaves_gap ? gap : "").append(line.substr(begin, end - begin));
      done = end;
    }
  };
  const size_t edge = length / (spots.empty() ? 2 : 4);
  show(0, edge);
  std::ranges::sort(spots, {}, [](std::string_view spot) { return spot.data(); });
  for (const std::string_view spot : spots) {
    const auto at = static_cast<size_t>(spot.data() - line.data());
    if (shown.size() < length) {
      show(at - std::min(at, reach), at + std::min(spot.size(), edge) + reach);
    }
  }
  show(line.size() - edge, line.size());
  return shown;
}

int64_t cost_of(std::string_view line) { return text::estimate_tokens(line) + 1; }

bool is_log_file(std::string_view path) {
  const size_t at = path.rfind(".log.");
  const std::string_view rotation = at == path.npos ? "" : path.substr(at + 5);
  return path.ends_with(".log") || path.starts_with("/var/log/") || rotation == "gz" ||
         rotation == "old" || (!rotation.empty() && text::is_digit(rotation[0]));
}

bool holds_diff(Lines lines) {
  for (size_t at = 0; at + 1 < lines.size(); ++at) {
    const std::string_view line = lines[at];
    const std::string_view next = lines[at + 1];
    if (line.starts_with("diff --git ") || starts_hunk(line) || starts_plain_change(line, next) ||
        (line.starts_with("--- ") && (next.starts_with("+++ ") || next == "***************"))) {
      return true;
    }
  }
  return false;
}

bool is_indented(std::string_view line) {
  constexpr size_t longest_prefix = 120;
  const auto starts_indented = [](std::string_view rest) {
    const size_t stamp = rest.size() - without_timestamp(rest).size();
    return rest.starts_with("  ") || rest.substr(stamp).starts_with('\t') ||
           rest.substr(0, stamp).ends_with("   ");
  };
  const auto is_indented_after = [&](std::string_view mark) {
    const size_t at = line.substr(0, longest_prefix).find(mark);
    return at != line.npos && starts_indented(line.substr(at + mark.size()));
  };
  return starts_indented(line) || is_indented_after(" | ") || is_indented_after("]: ");
}

std::string_view without_timestamp(std::string_view line) {
  // Syslog starts with the month's name.
  const size_t month = line.size() > 4 && line[3] == ' ' && text::is_lower(line[2]) ? 3 : 0;
  const size_t end = std::min(line.find_first_not_of("0123456789-:.,/+TZ[] ", month), line.size());
  const std::string_view stamp = line.substr(0, line.substr(0, end).rfind(' ') + 1);
  return std::ranges::count(stamp, ':') >= 2 ? line.substr(stamp.size()) : line;
}

std::string pattern_of(std::string_view text, std::vector<std::string_view>* numbers) {
  constexpr ptrdiff_t shortest_id = 4;
  std::string pattern;
  for (auto at = text.begin(); at != text.end();) {
    auto end = std::find_if_not(at, text.end(), text::is_digit);
    if (at == text.begin() || !text::is_alnum(at[-1])) {
      const auto hex_end = std::find_if_not(at, text.end(), is_hex);
      const bool is_id =
          hex_end - at >= shortest_id && (hex_end == text.end() || !text::is_alnum(*hex_end));
      end = is_id ? hex_end : end;
    }
    if (end == at) {
      pattern += *at++;
      continue;
    }
    if (numbers != nullptr) {
      numbers->emplace_back(at, end);
    }
    pattern += '0';
    at = end;
  }
  return pattern;
}

} // namespace wolf::output
