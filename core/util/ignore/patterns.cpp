#include "util/ignore/patterns.hpp"

#include "util/text/strings.hpp"

#include <algorithm>
#include <optional>

namespace wolf::ignore {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr std::string_view any_folders = "**";

std::optional<bool> in_named_class(std::string_view name, char c) {
  const bool graphic = c > ' ' && c < 0x7F;
  const std::pair<std::string_view, bool> classes[] = {
      {"alnum", text::is_alnum(c)},
      {"alpha", text::is_letter(c)},
      {"blank", c == ' ' || c == '\t'},
      {"cntrl", static_cast<unsigned char>(c) < ' ' || c == 0x7F},
      {"digit", text::is_digit(c)},
      {"graph", graphic},
      {"lower", text::is_lower(c)},
      {"print", graphic || c == ' '},
      {"punct", graphic && !text::is_alnum(c)},
      {"space", text::is_space(c)},
      {"upper", text::is_upper(c)},
      {"xdigit", text::is_digit(c) || (text::lower(c) >= 'a' && text::lower(c) <= 'f')}};
  for (const auto& [known, holds] : classes) {
    if (known == name) {
      return holds;
    }
  }
  return std::nullopt;
}

// One element of a pattern, tried on one byte. `end` is npos if the element is malformed.
struct Step {
  size_t end = npos;
  bool matches = false;
};

// The position of the "]" of a "[:name:]" at `at`, or npos. Names are short, so the search is.
size_t named_class_end(std::string_view pattern, size_t at) {
  const std::string_view start = pattern.substr(at, 16);
  const size_t close = start.starts_with("[:") ? start.find(']', 2) : npos;
  return close != npos && close > 2 && start[close - 1] == ':' ? at + close : npos;
}

// `at` is just past the "[".
Step try_class(std::string_view pattern, size_t at, char c) {
  const bool negated = at < pattern.size() && (pattern[at] == '!' || pattern[at] == '^');
  at += negated ? 1 : 0;
  const auto take_byte = [&] {
    at += pattern[at] == '\\' && at + 1 < pattern.size() ? 1 : 0;
    return static_cast<unsigned char>(pattern[at++]);
  };
  const int byte = static_cast<unsigned char>(c);
  bool found = false;
  int range_start = -1;
  for (const size_t first = at; at < pattern.size();) {
    if (pattern[at] == ']' && at > first) {
      return {at + 1, found != negated};
    }
    if (const size_t close = named_class_end(pattern, at); close != npos) {
      const std::optional<bool> holds = in_named_class(pattern.substr(at + 2, close - at - 3), c);
      if (!holds) {
        return {};
      }
      found |= *holds;
      range_start = -1;
      at = close + 1;
    } else if (pattern[at] == '-' && range_start >= 0 && at + 1 < pattern.size() &&
               pattern[at + 1] != ']') {
      ++at;
      found |= byte <= take_byte() && byte >= range_start;
      range_start = -1;
    } else {
      range_start = take_byte();
      found |= byte == range_start;
    }
  }
  return {};
}

Step try_element(std::string_view pattern, size_t at, char c) {
  switch (pattern[at]) {
  case '?':
    return {at + 1, true};
  case '[':
    return try_class(pattern, at + 1, c);
  case '\\':
    return at + 1 < pattern.size() ? Step{at + 2, pattern[at + 1] == c} : Step{};
  default:
    return {at + 1, pattern[at] == c};
  }
}

// Matches a pattern with stars against a sequence. Only the latest star is ever tried again: what
// an earlier one could take, the latest can take as well.
template <class IsStar, class Try>
bool match_sequence(size_t pattern_size, size_t size, IsStar is_star, Try try_at) {
  size_t at = 0;
  size_t after_star = npos;
  size_t star_end = 0;
  for (size_t position = 0; position < size;) {
    if (at < pattern_size && is_star(at)) {
      after_star = ++at;
      star_end = position;
    } else if (const Step step = at < pattern_size ? try_at(at, position) : Step{}; step.matches) {
      at = step.end;
      ++position;
    } else if (after_star != npos) {
      at = after_star;
      position = ++star_end;
    } else {
      return false;
    }
  }
  while (at < pattern_size && is_star(at)) {
    ++at;
  }
  return at == pattern_size;
}

bool match_name(std::string_view pattern, std::string_view name) {
  // Nearly every pattern ends in a letter, and nearly every name in another.
  if (!pattern.empty() && text::is_alnum(pattern.back()) && !name.ends_with(pattern.back())) {
    return false;
  }
  return match_sequence(
      pattern.size(), name.size(), [&](size_t at) { return pattern[at] == '*'; },
      [&](size_t at, size_t position) { return try_element(pattern, at, name[position]); });
}

bool match_path(const std::vector<std::string>& parts, const std::vector<std::string_view>& names) {
  return match_sequence(
      parts.size(), names.size(), [&](size_t at) { return parts[at] == any_folders; },
      [&](size_t at, size_t position) {
        return Step{at + 1, match_name(parts[at], names[position])};
      });
}

std::string_view without_trailing_spaces(std::string_view line) {
  size_t end = 0;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] != ' ') {
      at += line[at] == '\\' ? 1 : 0;
      end = at + 1;
    }
  }
  return line.substr(0, end);
}

// Empty for a malformed pattern, which in git matches nothing.
std::vector<std::string> split_at_slashes(std::string_view pattern) {
  std::vector<std::string> parts(1);
  for (size_t at = 0; at < pattern.size();) {
    const size_t end = try_element(pattern, at, '\0').end;
    if (end == npos) {
      return {};
    }
    const std::string_view element = pattern.substr(at, end - at);
    if (element == "/" || element == "\\/") {
      parts.emplace_back();
    } else {
      parts.back() += element;
    }
    at = end;
  }
  for (std::string& part : parts) {
    if (part.size() > 2 && part.find_first_not_of('*') == npos) {
      part = any_folders;
    }
  }
  return parts;
}

} // namespace

Patterns::Patterns(std::string_view text, bool ignore_case) : ignore_case_(ignore_case) {
  for (const std::string_view line : text::lines(text::without_bom(text))) {
    add(ignore_case ? text::lower(line) : line);
  }
}

void Patterns::add(std::string_view line) {
  line = without_trailing_spaces(line);
  if (line.empty() || line.front() == '#') {
    return;
  }
  Pattern pattern;
  pattern.negated = line.starts_with('!');
  line.remove_prefix(pattern.negated ? 1 : 0);
  pattern.folders_only = line.ends_with('/');
  line.remove_suffix(pattern.folders_only ? 1 : 0);
  pattern.anchored = line.find('/') != npos;
  line.remove_prefix(line.starts_with('/') ? 1 : 0);
  pattern.parts = split_at_slashes(line);
  if (pattern.parts.empty()) {
    return;
  }
  if (pattern.anchored && pattern.parts.back() == any_folders) {
    pattern.parts.emplace_back("*"); // "a/**" is what lies inside a, not a itself.
  }
  patterns_.push_back(std::move(pattern));
}

Match Patterns::match(std::string_view path, bool is_folder) const {
  if (patterns_.empty()) {
    return Match::none;
  }
  const std::string lowered = ignore_case_ ? text::lower(path) : std::string();
  path = ignore_case_ ? lowered : path;
  const std::string_view name = path.substr(path.rfind('/') + 1);
  std::vector<std::string_view> names; // Most paths are decided without them.
  const auto last = std::find_if(patterns_.rbegin(), patterns_.rend(), [&](const auto& pattern) {
    if ((pattern.folders_only && !is_folder) || !match_name(pattern.parts.back(), name)) {
      return false;
    }
    if (pattern.anchored && names.empty()) {
      names = text::split(path, '/');
    }
    return !pattern.anchored || match_path(pattern.parts, names);
  });
  if (last != patterns_.rend()) {
    return last->negated ? Match::kept : Match::ignored;
  }
  return Match::none;
}

} // namespace wolf::ignore
