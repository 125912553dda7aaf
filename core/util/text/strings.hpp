// Byte-wise string helpers. Letter case and white space mean ASCII here; see utf8.hpp otherwise.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wolf::text {

inline constexpr size_t npos = std::string_view::npos;

inline constexpr std::string_view bom = "\xEF\xBB\xBF";

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_letter(char c) { return is_upper(c) || is_lower(c); }
constexpr bool is_alnum(char c) { return is_letter(c) || is_digit(c); }
constexpr bool is_word(char c) { return is_alnum(c) || c == '_'; }
constexpr char lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

std::string lower(std::string_view text);
bool equals_ignoring_case(std::string_view left, std::string_view right);
bool starts_with_ignoring_case(std::string_view text, std::string_view prefix);

// Like string_view::find, but linear in the worst case too.
size_t find(std::string_view text, std::string_view part, size_t from = 0);
inline bool contains(std::string_view text, std::string_view part) {
  return find(text, part) != std::string_view::npos;
}

std::string_view trim(std::string_view text);
std::string_view trim_start(std::string_view text);
std::string_view trim_end(std::string_view text);
// Trimmed, with each run of white space as one space.
std::string one_line(std::string_view text);
std::string replace_all(std::string_view text, std::string_view part, std::string_view with);

std::vector<std::string_view> split(std::string_view text, char separator);
// Without their LF or CRLF. A final line end starts no further line.
std::vector<std::string_view> lines(std::string_view text);

std::string_view without_bom(std::string_view text);
// With LF line ends and no BOM.
std::string normalised(std::string_view text);
// The line end that an edit of `text` should use: that of its first line.
std::string_view line_end_of(std::string_view text);

template <class Range> std::string join(const Range& parts, std::string_view separator) {
  std::string joined;
  bool first = true;
  for (const auto& part : parts) {
    joined.append(first ? std::string_view() : separator).append(part);
    first = false;
  }
  return joined;
}

} // namespace wolf::text
