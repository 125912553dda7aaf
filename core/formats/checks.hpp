// The checks of a rule, as people read and type them:
//
//   - [2026-05-01] Log through the logger.
//     forbid: `console.log(`
//     in: `src/**`
//   - The client is generated.
//     protect: `src/client/**`
//   - Keep the client in step with the API.
//     after: `api/**`
//     run: `make client`
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::knowledge {

enum class CheckKind : uint8_t { literal, regex, command, glob, folder, protect, after, run };

// In the order of CheckKind.
inline constexpr std::array<std::string_view, 8> check_keys = {
    "forbid", "forbid-regex", "forbid-command", "in", "for-folder", "protect", "after", "run"};

inline std::string_view key_of(CheckKind kind) { return check_keys.at(static_cast<size_t>(kind)); }

// The other kinds only say where a rule holds.
inline bool forbids(CheckKind kind) { return kind != CheckKind::glob && kind != CheckKind::folder; }

inline bool names_files(CheckKind kind) {
  return kind == CheckKind::glob || kind == CheckKind::protect || kind == CheckKind::after;
}

struct Check {
  CheckKind kind = CheckKind::literal;
  std::string pattern; // Empty if the line gives none that can be read.

  friend bool operator==(const Check&, const Check&) = default;
};

bool has_kind(const std::vector<Check>& checks, CheckKind kind);
bool any_forbids(const std::vector<Check>& checks);

struct CheckedLine {
  std::string prose; // The line without its checks.
  std::vector<Check> checks;
};

// A pattern is a code span. On a line of its own under its rule, it may be bare or in quotes too;
// what cannot be read there gives a check without a pattern. `after` and `run` are English unless
// an entry has both, so they are read only `with_runs`.
CheckedLine split_checks(std::string_view line, bool under_rule, bool with_runs = false);
// Whether what split_checks has left as prose seems meant as a check, as "forbids: `x`" does.
bool resembles_check(std::string_view prose);
std::string written(const Check& check);
// With Markdown escapes wherever `prose` would be read as a check or a comment.
std::string escaped_prose(std::string_view prose);

} // namespace wolf::knowledge
