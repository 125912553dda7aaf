#include "util/markdown/markdown.hpp"

#include "util/markdown/fences.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <map>

namespace wolf::knowledge {
namespace {

constexpr size_t npos = std::string_view::npos;

size_t run_length(std::string_view text, char mark, size_t from = 0) {
  return std::min(text.find_first_not_of(mark, from), text.size()) - from;
}

// What follows the space after a marker; none without one. Pasted text brings no-break spaces.
std::optional<std::string_view> after_space(std::string_view text) {
  constexpr std::string_view no_break_space = "\u00A0";
  if (text.starts_with(no_break_space)) {
    return text::trim_start(text.substr(no_break_space.size()));
  }
  if (!text.empty() && !text::is_space(text.front())) {
    return std::nullopt;
  }
  return text::trim_start(text);
}

bool is_conflict_marker(std::string_view line) {
  return line.starts_with("<<<<<<< ") || line.starts_with(">>>>>>> ") ||
         line.starts_with("||||||| ") || line == "=======";
}

bool is_divider(std::string_view line) {
  if (line.starts_with('|')) {
    return line.find_first_not_of("|-: ") == npos;
  }
  return line.size() >= 3 && line.find_first_not_of("-*_= ") == npos;
}

size_t front_matter_length(const std::vector<std::string_view>& lines) {
  // A file may also begin with a horizontal rule, which no "key:" follows.
  if (lines.size() < 2 || text::trim_end(lines[0]) != "---" || lines[1].find(':') == npos) {
    return 0;
  }
  const auto close = std::find_if(lines.begin() + 1, lines.end(),
                                  [](auto line) { return text::trim_end(line) == "---"; });
  return close == lines.end() ? 0 : static_cast<size_t>(close - lines.begin()) + 1;
}

// Tells each line's kind, given the lines before it.
class Classifier {
public:
  LineKind next(std::string_view line) {
    const std::string_view bare = text::trim(line);
    if (fences_.is_open()) {
      fences_.take(line);
      return fences_.is_open() ? LineKind::code : LineKind::fence;
    }
    if (in_comment_ || (bare.starts_with("<!--") && !text::contains(bare, "-->"))) {
      in_comment_ = !text::contains(bare, "-->");
      return LineKind::comment;
    }
    return fences_.take(line) ? LineKind::fence : plain_kind(line, bare);
  }

  bool is_open() const { return in_comment_ || fences_.is_open(); }

private:
  static LineKind plain_kind(std::string_view line, std::string_view bare) {
    if (bare.empty()) {
      return LineKind::blank;
    }
    if (bare.starts_with("<!--") && text::trim(without_comments(bare)).empty()) {
      return LineKind::comment;
    }
    if (is_conflict_marker(line)) {
      return LineKind::conflict;
    }
    if (is_divider(bare)) {
      return LineKind::divider;
    }
    return heading_of(line).level > 0 ? LineKind::heading : LineKind::text;
  }

  Fences fences_;
  bool in_comment_ = false;
};

// Markdown drops one space from each end of such a span.
bool is_padded(std::string_view content) {
  return content.starts_with(' ') && content.ends_with(' ') &&
         content.find_first_not_of(' ') != npos;
}

} // namespace

Document read_markdown(std::string_view markdown) {
  const std::vector<std::string_view> lines = text::lines(text::without_bom(markdown));
  const size_t body = front_matter_length(lines);
  Document document;
  Classifier classifier;
  for (size_t index = 0; index < lines.size(); ++index) {
    document.lines.push_back(
        {lines[index], index < body ? LineKind::front_matter : classifier.next(lines[index])});
    document.unclosed =
        classifier.is_open() ? std::optional(document.unclosed.value_or(index)) : std::nullopt;
  }
  return document;
}

Heading heading_of(std::string_view line) {
  const size_t level = run_length(line, '#');
  const std::string_view title = after_space(line.substr(level)).value_or("");
  if (level == 0 || level > 6 || title.empty()) {
    return {};
  }
  return {level, text::trim_end(title)};
}

std::optional<std::string_view> after_bullet(std::string_view line) {
  line = text::trim_start(line);
  const size_t mark = line.find_first_not_of("0123456789");
  const std::string_view marks = mark == 0 ? "-*+" : ".)";
  if (mark == npos || marks.find(line[mark]) == npos) {
    return std::nullopt;
  }
  return after_space(line.substr(mark + 1));
}

std::vector<CodeSpan> code_spans(std::string_view line) {
  // Knowing the last run of each length spares a search for a partner that does not exist.
  std::map<size_t, size_t> last_run;
  for (size_t at = line.find('`'); at != npos;) {
    const size_t length = run_length(line, '`', at);
    last_run[length] = at;
    at = line.find('`', at + length);
  }
  std::vector<CodeSpan> spans;
  size_t begin = 0;
  size_t open = 0;
  for (size_t at = line.find('`'); at != npos;) {
    const size_t length = run_length(line, '`', at);
    if (open == 0 && last_run[length] > at) {
      begin = at;
      open = length;
    } else if (length == open) {
      const std::string_view content = line.substr(begin + open, at - begin - open);
      spans.push_back({begin, at + length,
                       is_padded(content) ? content.substr(1, content.size() - 2) : content});
      open = 0;
    }
    at = line.find('`', at + length);
  }
  return spans;
}

std::string as_code_span(std::string_view content) {
  size_t longest = 0;
  for (size_t at = content.find('`'); at != npos;) {
    const size_t length = run_length(content, '`', at);
    longest = std::max(longest, length);
    at = content.find('`', at + length);
  }
  const std::string ticks(longest + 1, '`');
  const bool pad = content.starts_with('`') || content.ends_with('`') || is_padded(content);
  const std::string padding = pad ? " " : "";
  return ticks + padding + std::string(content) + padding + ticks;
}

std::string without_comments(std::string_view line) {
  size_t open = text::find(line, "<!--");
  const std::vector<CodeSpan> spans = open == npos ? std::vector<CodeSpan>() : code_spans(line);
  auto span = spans.begin();
  std::string kept;
  size_t copied = 0;
  for (; open != npos; open = text::find(line, "<!--", std::max(copied, open + 1))) {
    span = std::find_if(span, spans.end(), [&](const CodeSpan& each) { return each.end > open; });
    if ((span != spans.end() && span->begin < open) || (open > 0 && line[open - 1] == '\\')) {
      continue;
    }
    const size_t close = text::find(line, "-->", open);
    if (close == npos) {
      break;
    }
    kept.append(line.substr(copied, open - copied));
    copied = close + 3;
  }
  return kept.append(line.substr(copied));
}

} // namespace wolf::knowledge
