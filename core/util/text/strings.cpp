#include "util/text/strings.hpp"

#include <algorithm>
#include <cstring>

namespace wolf::text {

std::string lower(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) {
    c = lower(c);
  }
  return lowered;
}

bool equals_ignoring_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, [](char a, char b) { return lower(a) == lower(b); });
}

bool starts_with_ignoring_case(std::string_view text, std::string_view prefix) {
  return equals_ignoring_case(text.substr(0, prefix.size()), prefix);
}

size_t find(std::string_view text, std::string_view part, size_t from) {
  if (from >= text.size() || part.size() <= 3) { // memmem is slow with so short a part.
    return text.find(part, from);
  }
  const void* found = memmem(text.data() + from, text.size() - from, part.data(), part.size());
  return found == nullptr ? std::string_view::npos
                          : static_cast<size_t>(static_cast<const char*>(found) - text.data());
}

std::string_view trim_start(std::string_view text) {
  while (!text.empty() && is_space(text.front())) {
    text.remove_prefix(1);
  }
  return text;
}

std::string_view trim_end(std::string_view text) {
  while (!text.empty() && is_space(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::string_view trim(std::string_view text) { return trim_end(trim_start(text)); }

std::string one_line(std::string_view text) {
  std::string line;
  for (const char c : trim(text)) {
    if (!is_space(c)) {
      line += c;
    } else if (line.back() != ' ') {
      line += ' ';
    }
  }
  return line;
}

std::string replace_all(std::string_view text, std::string_view part, std::string_view with) {
  std::string replaced;
  size_t from = 0;
  for (size_t at = 0; !part.empty() && (at = find(text, part, from)) != std::string_view::npos;) {
    replaced.append(text.substr(from, at - from)).append(with);
    from = at + part.size();
  }
  return replaced.append(text.substr(from));
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> lines(std::string_view text) {
  std::vector<std::string_view> found = split(text, '\n');
  if (found.back().empty()) {
    found.pop_back();
  }
  for (std::string_view& line : found) {
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
  }
  return found;
}

std::string_view without_bom(std::string_view text) {
  return text.substr(text.starts_with(bom) ? bom.size() : 0);
}

std::string normalised(std::string_view text) {
  return replace_all(without_bom(text), "\r\n", "\n");
}

std::string_view line_end_of(std::string_view text) {
  const size_t at = text.find('\n');
  return at != std::string_view::npos && at > 0 && text[at - 1] == '\r' ? "\r\n" : "\n";
}

} // namespace wolf::text
