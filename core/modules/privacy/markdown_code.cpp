#include "modules/privacy/markdown_code.hpp"

#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::privacy {
namespace {

constexpr size_t shortest_fence = 3;

// The run of backticks or tildes with which `line` opens or closes a fence; else empty.
std::string_view fence_mark(std::string_view line) {
  line = text::trim_start(text::without_bom(line));
  const size_t size = skip_any(line, 0, line.starts_with('~') ? "~" : "`");
  const bool is_span = line.starts_with('`') && line.find('`', size) != line.npos;
  return size < shortest_fence || is_span ? std::string_view() : line.substr(0, size);
}

void add_spans(std::string_view text, Span line, std::vector<Span>& code) {
  text = text.substr(0, line.end);
  Span opener;
  for (size_t at = text.find('`', line.begin); at != text.npos; at = text.find('`', at)) {
    const Span run{at, skip_any(text, at, "`")};
    at = run.end;
    if (run.size() == opener.size()) {
      code.push_back({opener.begin, run.end});
      opener = {};
    } else if (opener.size() == 0 && char_at(text, run.begin - 1) != '\\') {
      opener = run;
    }
  }
}

} // namespace

std::vector<Span> markdown_code(std::string_view text) {
  std::vector<Span> code;
  std::string_view open_mark;
  size_t fence_begin = 0;
  for (size_t at = 0; at < text.size();) {
    const Span line{at, std::min(text.find('\n', at), text.size())};
    const std::string_view mark = fence_mark(line.of(text));
    if (open_mark.empty() && mark.empty()) {
      add_spans(text, line, code);
    } else if (open_mark.empty()) {
      open_mark = mark;
      fence_begin = line.begin;
    } else if (mark.starts_with(open_mark) && text::trim(line.of(text)) == mark) {
      code.push_back({fence_begin, line.end});
      open_mark = {};
    }
    at = line.end + 1;
  }
  return code;
}

} // namespace wolf::privacy
