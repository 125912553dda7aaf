// Counts a pattern in what a write adds and removes, within a deadline.
#pragma once

#include <openwolf/host.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::cerebrum {

class Pattern {
public:
  // Case-sensitive, and a whole word at each edge that is a word character, unless it is a prefix
  // such as `sk_live_`. A space at an edge only keeps an operator from running on: ` == ` is in
  // `a==b`, and not in `a === b`.
  explicit Pattern(std::string_view literal);
  explicit Pattern(Regex regex) : regex_(std::move(regex)) {}

  // The first match that starts at or after `from` and before `to`.
  std::optional<std::string_view> find(std::string_view text, size_t from, size_t to) const;

private:
  bool runs_on(std::string_view text, size_t begin, size_t end) const;

  std::string literal_;
  bool is_prefix_ = false;
  bool spaced_before_ = false;
  bool spaced_after_ = false;
  std::optional<Regex> regex_;
};

// A text with LF line ends, searched chunk by chunk so that a search can be given up.
class Haystack {
public:
  explicit Haystack(std::string_view text);
  Haystack(const Haystack&) = delete;
  Haystack& operator=(const Haystack&) = delete;

  bool is_large() const { return chunks_.size() > 1; }
  // From now on skips the chunks without `any`: one pass then does the work of many rules.
  void narrow(const Pattern& any, int64_t deadline_ns);
  // Stops at `enough`. None if time runs out.
  std::optional<size_t> count(const Pattern& pattern, size_t enough, int64_t deadline_ns) const;

private:
  std::string converted_;
  std::string_view text_;
  std::vector<size_t> chunks_;
};

enum class Verdict : uint8_t { not_added, added, out_of_time };

Verdict judge(const Pattern& pattern, const Haystack& added, const Haystack& removed,
              int64_t deadline_ns);
// Text that every match of the RE2 expression starts with; empty if none is plain to see.
std::string required_start(std::string_view regex);
// An RE2 expression that matches wherever Pattern(literal) does.
std::string as_regex(std::string_view literal);

} // namespace wolf::cerebrum
