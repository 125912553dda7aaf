// The checks of a rule, as people read and type them:
//
//   - [2026-05-01] Log through the logger.
//     forbid: `console.log(`
//     in: `src/**`
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::knowledge {

enum class CheckKind : uint8_t { literal, regex, command, glob };

// In the order of CheckKind.
inline constexpr std::array<std::string_view, 4> check_keys = {"forbid", "forbid-regex",
                                                               "forbid-command", "in"};

inline std::string_view key_of(CheckKind kind) { return check_keys.at(static_cast<size_t>(kind)); }

struct Check {
  CheckKind kind = CheckKind::literal;
  std::string pattern; // Empty if the line gives none that can be read.

  friend bool operator==(const Check&, const Check&) = default;
};

struct CheckedLine {
  std::string prose; // The line without its checks.
  std::vector<Check> checks;
};

// A pattern is a code span. Alone on a line under its rule, it may be bare or in quotes too.
CheckedLine split_checks(std::string_view line, bool under_rule);
std::string written(const Check& check);
// With Markdown escapes wherever `prose` would be read as a check or a comment.
std::string escaped_prose(std::string_view prose);

} // namespace wolf::knowledge
