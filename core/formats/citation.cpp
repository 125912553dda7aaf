#include "formats/citation.hpp"

#include "util/platform/digests.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace wolf::knowledge {
namespace {

bool is_unicode_space(char32_t c) {
  constexpr std::u32string_view others = U"\u00A0\u1680\u2028\u2029\u202F\u205F\u3000\uFEFF";
  return c < 0x80 ? text::is_space(static_cast<char>(c))
                  : (c >= 0x2000 && c <= 0x200A) || others.find(c) != others.npos;
}

// As Unicode means it: also raised and squared letters, which utf8proc does not tell from others.
bool is_cased(char32_t c) {
  // Each range from its first character to the one after its last.
  constexpr std::u32string_view edges =
      U"\xAA\xAB\xBA\xBB\x2B0\x2B9\x2C0\x2C2\x2E0\x2E5\x37A\x37B\x1D2C\x1DC0\x2071\x2072"
      U"\x207F\x2080\x2090\x209D\x2C7C\x2C7E\xA69C\xA69E\xA770\xA771\xA7F8\xA7FA\xAB5C\xAB60"
      U"\x10780\x10781\x10783\x10786\x10787\x107B1\x107B2\x107BB"
      U"\x1F130\x1F14A\x1F150\x1F16A\x1F170\x1F18A";
  const auto code = static_cast<utf8proc_int32_t>(c);
  const utf8proc_category_t category = utf8proc_category(code);
  return category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LL ||
         utf8proc_tolower(code) != utf8proc_toupper(code) ||
         (std::ranges::upper_bound(edges, c) - edges.begin()) % 2 == 1;
}

void append_lower(std::string& out, char32_t previous, char32_t c, std::string_view rest) {
  constexpr char32_t capital_dotted_i = 0x130;
  constexpr char32_t capital_sigma = 0x3A3;
  size_t at = 0;
  if (c < 0x80) {
    out += text::lower(static_cast<char>(c));
  } else if (c == capital_dotted_i) {
    out += "i\u0307";
  } else if (c == capital_sigma && is_cased(previous) &&
             (rest.empty() || !is_cased(text::next_character(rest, at)))) {
    out += "\u03C2";
  } else {
    text::append_character(
        out, static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(c))));
  }
}

std::string sha1_start(std::string_view bytes) { return platform::sha1_of({bytes}).substr(0, 6); }

bool starts_block(std::string_view line) {
  const auto space_at = [&](size_t at) {
    return at < line.size() && is_unicode_space(text::next_character(line, at));
  };
  if (line.starts_with('#')) {
    const size_t level = line.find_first_not_of('#');
    return level <= 6 && space_at(level);
  }
  if (const size_t dot = line.find_first_not_of("0123456789"); dot > 0) {
    return dot != line.npos && line[dot] == '.' && space_at(dot + 1);
  }
  return line.starts_with('|') || ((line.starts_with('-') || line.starts_with('*')) && space_at(1));
}

} // namespace

std::vector<Block> blocks_of(std::string_view markdown) {
  std::vector<Block> blocks;
  bool open = false;
  size_t number = 0;
  for (const std::string_view line : text::lines(text::without_bom(markdown))) {
    const bool blank = text::trim(line).empty();
    if (!blank && open && !starts_block(line)) {
      blocks.back().text = {blocks.back().text.data(), line.data() + line.size()};
    } else if (!blank) {
      blocks.push_back({line, number});
    }
    open = !blank;
    ++number;
  }
  return blocks;
}

std::string folded(std::string_view text) {
  std::string out;
  char32_t previous = ' ';
  for (size_t at = 0; at < text.size();) {
    const char32_t character = text::next_character(text, at);
    if (!is_unicode_space(character)) {
      out += is_unicode_space(previous) && !out.empty() ? " " : "";
      append_lower(out, previous, character, text.substr(at));
    }
    previous = character;
  }
  return out;
}

std::string citation_id(Origin origin, std::string_view block) {
  const std::string prefix(1, static_cast<char>(origin));
  return prefix + "-" + sha1_start(prefix + ":" + folded(block));
}

bool cites(std::string_view typed, std::string_view id) {
  typed = text::trim(typed);
  if (typed.starts_with('[') && typed.ends_with(']')) {
    typed = typed.substr(1, typed.size() - 2);
  }
  return text::equals_ignoring_case(typed, id) || text::equals_ignoring_case(typed, id.substr(2));
}

} // namespace wolf::knowledge
