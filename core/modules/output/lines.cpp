#include "modules/output/lines.hpp"

#include "lib/text/strings.hpp"
#include "lib/text/tokens.hpp"
#include "lib/text/utf8.hpp"

#include <algorithm>
#include <array>

namespace wolf::output {
namespace {

template <class Test> bool any_word(std::string_view line, Test test) {
  for (auto at = line.begin(); at != line.end();) {
    const auto begin = std::find_if(at, line.end(), text::is_word);
    at = std::find_if_not(begin, line.end(), text::is_word);
    if (test(std::string_view(begin, at))) {
      return true;
    }
  }
  return false;
}

bool is_trouble_word(std::string_view word) {
  constexpr std::array<std::string_view, 26> words = {
      "error",    "errors",   "err",    "warn",    "warning", "warnings",  "fatal",
      "panic",    "panicked", "fail",   "failed",  "failure", "exception", "traceback",
      "critical", "crit",     "severe", "denied",  "refused", "segfault",  "aborted",
      "emerg",    "alert",    "fails",  "failing", "failures"};
  return word.ends_with("Error") || word.ends_with("Exception") || word.ends_with("Warning") ||
         word.starts_with("ERR_") || text::contains(word, "ERROR") ||
         std::ranges::any_of(words, [&](std::string_view each) {
           return each.size() == word.size() && text::equals_ignoring_case(each, word);
         });
}

// Kubernetes starts a line with "E0105 ", and pino and Bunyan number their levels.
bool has_coded_level(std::string_view line) {
  constexpr std::array<std::string_view, 3> levels = {R"("level":40)", R"("level":50)",
                                                      R"("level":60)"};
  return (line.size() > 5 && text::contains("EWF", line.substr(0, 1)) && line[5] == ' ' &&
          std::ranges::all_of(line.substr(1, 4), text::is_digit)) ||
         std::ranges::any_of(levels,
                             [&](std::string_view level) { return text::contains(line, level); });
}

} // namespace

std::string clipped(std::string_view line) {
  constexpr size_t longest = 200;
  return text::shortened(text::trim_end(line), longest);
}

std::string clipped_trouble(std::string_view line) {
  constexpr size_t longest = 600;
  return text::shortened(text::trim_end(line), longest);
}

int64_t cost_of(std::string_view line) { return text::estimate_tokens(line) + 1; }

bool is_log_file(std::string_view path) {
  const size_t at = path.rfind(".log.");
  const std::string_view rotation = at == path.npos ? "" : path.substr(at + 5);
  return path.ends_with(".log") || path.starts_with("/var/log/") || rotation == "gz" ||
         rotation == "old" || (!rotation.empty() && text::is_digit(rotation[0]));
}

bool speaks_of_trouble(std::string_view line) {
  return any_word(line, is_trouble_word) || has_coded_level(line);
}

bool is_diagnostic(std::string_view line) {
  constexpr std::array<std::string_view, 3> labels = {"error:", "warning:", "fatal:"};
  const auto is_labelled = [&](std::string_view label) {
    const size_t at = text::find(line, label);
    return text::starts_with_ignoring_case(line, label) ||
           (at != line.npos && line.substr(0, at).ends_with(": "));
  };
  return std::ranges::any_of(labels, is_labelled) || any_word(line, [](std::string_view word) {
           return word == "ERROR" || word == "WARN" || word == "WARNING" || word == "FATAL";
         });
}

bool is_complaint(std::string_view line) {
  const std::string_view program = line.substr(0, text::find(line, ": "));
  return program.size() < line.size() && !program.empty() &&
         std::ranges::all_of(program, text::is_letter);
}

std::string_view without_timestamp(std::string_view line) {
  // Syslog starts with the month's name.
  const size_t month = line.size() > 4 && line[3] == ' ' && text::is_lower(line[2]) ? 3 : 0;
  const size_t end = std::min(line.find_first_not_of("0123456789-:.,/+TZ[] ", month), line.size());
  const std::string_view stamp = line.substr(0, line.substr(0, end).rfind(' ') + 1);
  return std::ranges::count(stamp, ':') >= 2 ? line.substr(stamp.size()) : line;
}

std::string pattern_of(std::string_view line) {
  std::string pattern;
  for (const char c : line) {
    if (!text::is_digit(c) || !pattern.ends_with('0')) {
      pattern += text::is_digit(c) ? '0' : c;
    }
  }
  return pattern;
}

} // namespace wolf::output
