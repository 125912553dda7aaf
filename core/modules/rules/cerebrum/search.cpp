#include "modules/rules/cerebrum/search.hpp"

#include "util/platform/clock.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::cerebrum {
namespace {

constexpr size_t chunk_bytes = 128 << 10;
// A match of a regular expression that runs this far past its chunk's end can be missed.
constexpr size_t overlap_bytes = 16 << 10;

// Two-byte characters from U+00C0 on are letters. Chinese is written without spaces, so wider
// characters do not extend a word.
bool starts_letter(char byte) {
  const auto value = static_cast<unsigned char>(byte);
  return value >= 0xC3 && value <= 0xDF;
}

bool word_starts_at(std::string_view text, size_t at) {
  return at < text.size() && (text::is_word(text[at]) || starts_letter(text[at]));
}

bool word_ends_at(std::string_view text, size_t at) {
  return (at > 0 && text::is_word(text[at - 1])) || (at > 1 && starts_letter(text[at - 2]));
}

bool is_inside_word(std::string_view text, size_t at) {
  return word_ends_at(text, at) && word_starts_at(text, at);
}

size_t end_of(std::string_view match, std::string_view text) {
  return static_cast<size_t>(match.data() - text.data()) + match.size();
}

std::string_view core_of(std::string_view literal) {
  return text::trim(literal).empty() ? literal : text::trim(literal);
}

bool is_prefix(std::string_view literal) {
  return literal.size() > 1 && literal.ends_with('_') &&
         text::is_alnum(literal[literal.size() - 2]);
}

bool is_inside_operator(std::string_view text, size_t at) {
  constexpr std::string_view marks = "=!<>&|+-*/?:";
  return at > 0 && at < text.size() && marks.find(text[at - 1]) != marks.npos &&
         marks.find(text[at]) != marks.npos;
}

} // namespace

Pattern::Pattern(std::string_view literal)
    : literal_(core_of(literal)), is_prefix_(is_prefix(literal_)),
      spaced_before_(!literal.starts_with(literal_)), spaced_after_(!literal.ends_with(literal_)) {}

bool Pattern::runs_on(std::string_view text, size_t begin, size_t end) const {
  return is_inside_word(text, begin) || (!is_prefix_ && is_inside_word(text, end)) ||
         (spaced_before_ && is_inside_operator(text, begin)) ||
         (spaced_after_ && is_inside_operator(text, end));
}

std::optional<std::string_view> Pattern::find(std::string_view text, size_t from, size_t to) const {
  if (regex_) {
    const auto match = regex_->find(text.substr(0, to + overlap_bytes), from);
    return match && end_of(*match, text) - match->size() < to ? match : std::nullopt;
  }
  const std::string_view window = text.substr(0, to + literal_.size() - 1);
  for (size_t at = text::find(window, literal_, from); at != text.npos;) {
    if (!runs_on(text, at, at + literal_.size())) {
      return text.substr(at, literal_.size());
    }
    do {
      ++at;
    } while (at < window.size() && is_inside_word(text, at));
    at = text::find(window, literal_, at);
  }
  return std::nullopt;
}

Haystack::Haystack(std::string_view text) : text_(text) {
  if (text.find('\r') != text.npos) {
    converted_ = text::normalised(text);
    text_ = converted_;
  }
  text_ = text::without_bom(text_);
  for (size_t start = 0; start < text_.size(); start += chunk_bytes) {
    chunks_.push_back(start);
  }
}

void Haystack::narrow(const Pattern& any, int64_t deadline_ns) {
  std::erase_if(chunks_, [&](size_t start) {
    return platform::monotonic_ns() < deadline_ns && !any.find(text_, start, start + chunk_bytes);
  });
}

std::optional<size_t> Haystack::count(const Pattern& pattern, size_t enough,
                                      int64_t deadline_ns) const {
  size_t found = 0;
  size_t at = 0;
  for (const size_t start : chunks_) {
    const size_t end = std::min(start + chunk_bytes, text_.size());
    for (at = std::max(at, start); at < end && found < enough;) {
      if (platform::monotonic_ns() > deadline_ns) {
        return std::nullopt;
      }
      const auto match = pattern.find(text_, at, end);
      at = match ? std::max(end_of(*match, text_), at + 1) : end;
      found += match && !match->empty() ? 1 : 0;
    }
  }
  return found;
}

Verdict judge(const Pattern& pattern, const Haystack& added, const Haystack& removed,
              int64_t deadline_ns) {
  if (added.count(pattern, 1, deadline_ns) == 0U) {
    return Verdict::not_added;
  }
  const auto before = removed.count(pattern, SIZE_MAX, deadline_ns);
  const auto after = before ? added.count(pattern, *before + 1, deadline_ns) : std::nullopt;
  if (!after) {
    return Verdict::out_of_time;
  }
  return *after > *before ? Verdict::added : Verdict::not_added;
}

std::string required_start(std::string_view regex) {
  if (regex.find('|') != std::string_view::npos) {
    return "";
  }
  regex.remove_prefix(regex.starts_with("\\b") ? 2 : regex.starts_with('^') ? 1 : 0);
  std::string start;
  while (!regex.empty()) {
    const bool is_escaped_mark =
        regex.size() > 1 && regex[0] == '\\' && text::contains("().[]{}$*+?/-", regex.substr(1, 1));
    if (!is_escaped_mark && !text::is_word(regex[0])) {
      // What stopped it may make the last character optional.
      return start.substr(0, start.empty() ? 0 : start.size() - 1);
    }
    regex.remove_prefix(is_escaped_mark ? 1 : 0);
    start += regex[0];
    regex.remove_prefix(1);
  }
  return start;
}

std::string as_regex(std::string_view literal) {
  literal = core_of(literal);
  std::string quoted;
  for (const char c : literal) {
    const bool is_punctuation = c > ' ' && c < 0x7F && !text::is_word(c);
    quoted.append(is_punctuation ? "\\" : "").push_back(c);
  }
  const auto boundary = [](char edge) { return text::is_word(edge) ? "\\b" : ""; };
  return boundary(literal.front()) + quoted + (is_prefix(literal) ? "" : boundary(literal.back()));
}

} // namespace wolf::cerebrum
