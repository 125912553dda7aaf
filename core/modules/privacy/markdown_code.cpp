#include "modules/privacy/markdown_code.hpp"

#include "util/markdown/fences.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::privacy {
namespace {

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
  knowledge::Fences fences;
  size_t fence_begin = 0;
  for (size_t at = 0; at < text.size();) {
    const Span line{at, std::min(text.find('\n', at), text.size())};
    const bool was_open = fences.is_open();
    if (!fences.take(was_open ? line.of(text) : text::without_bom(line.of(text)))) {
      add_spans(text, line, code);
    } else if (!was_open) {
      fence_begin = line.begin;
    } else if (!fences.is_open()) {
      code.push_back({fence_begin, line.end});
    }
    at = line.end + 1;
  }
  return code;
}

} // namespace wolf::privacy
