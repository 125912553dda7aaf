#include "util/markdown/markdown.hpp"

#include "formats/checks.hpp"
#include "formats/citation.hpp"
#include "fuzz/target.hpp"
#include "modules/rules/cerebrum/status_notes.hpp"

#include <algorithm>

namespace wolf::fuzz {
namespace {

using namespace knowledge;

void check_line(std::string_view line) {
  size_t end = 0;
  for (const CodeSpan& span : code_spans(line)) {
    require(end <= span.begin && span.begin < span.end && span.end <= line.size(),
            "code spans are in order and apart");
    end = span.end;
  }
  require(heading_of(line).level <= 6, "a heading has six levels");
  require(line.size() >= after_bullet(line).value_or("").size(), "a bullet's text is in its line");
  require(without_comments(line).size() <= line.size(), "comments only go");
  if (text::trim(line).empty()) {
    return;
  }
  const Check rule{CheckKind::literal, std::string(line)};
  require(split_checks(written(rule), true).checks == std::vector{rule},
          "a check reads as it was written");
  const std::string prose = escaped_prose(line);
  require(split_checks(prose, false).checks.empty(), "escaped prose holds no check");
  require(without_comments(prose) == prose, "escaped prose holds no comment");
}

} // namespace

void check(std::string_view input) {
  const Document document = read_markdown(input);
  require(document.lines.size() == text::lines(text::without_bom(input)).size(),
          "line numbers hold");
  for (const Line& line : document.lines) {
    check_line(line.text);
  }
  for (const Block& block : blocks_of(input)) {
    require(cites(citation_id(Origin::other, block.text), citation_id(Origin::other, block.text)),
            "an id cites its block");
  }
  const std::vector<std::string> status = cerebrum::status_lines(input);
  require(!is_utf8(input) || std::ranges::all_of(status, is_utf8), "no character is cut");
  if (is_clean(input) && !input.empty()) {
    const std::string windows = as_from_windows(input);
    require(std::ranges::equal(document.lines, read_markdown(windows).lines, {}, &Line::kind,
                               &Line::kind),
            "CRLF and a BOM change nothing");
  }
}

} // namespace wolf::fuzz
