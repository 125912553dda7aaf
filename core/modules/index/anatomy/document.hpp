// anatomy.md, line by line: which lines are ours to rewrite, and which are the user's.
#pragma once

#include "modules/index/anatomy/entry.hpp"
#include "modules/index/anatomy/summaries.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::anatomy {

inline constexpr std::string_view banner_start = "> Auto-maintained by OpenWolf.";
inline constexpr std::string_view fingerprints_start = "<!-- generated:";

enum class Role : uint8_t {
  prose,
  hidden, // In a private block or a code fence; nothing may be put next to it.
  banner,
  count,
  obsolete, // An older tool's status or symbol line.
  heading,  // Of level 2.
  entry,
  summary,
  fingerprints,
};

struct Line {
  std::string_view text;
  std::string_view end; // LF, CRLF, or nothing on a last line.
  Role role = Role::prose;
  // An entry's file, or a heading's folder with its slash ("" for the root). None for a heading
  // that names no folder.
  std::optional<std::string> path{};
  Entry entry{};
  bool is_improved = false; // The entry's description was not generated.
};

// It borrows from the text that it was read from.
struct Document {
  std::vector<Line> lines;
  std::string_view private_tail; // From a <private> that is never closed.
  bool is_old_scan = false;      // An older tool wrote it, so there are no fingerprints.
  bool has_conflict = false;
  Summaries summaries{};
};

// Whether an older tool's scan words its own descriptions like this.
bool is_old_stock(std::string_view description);

// `visible` is what the privacy filter leaves of `text` plus `end_probe`, line for line.
inline constexpr std::string_view end_probe = "\nend";
Document parse_document(std::string_view text, std::string_view visible);
// For text that is filtered already.
Document parse_document(std::string_view text);

} // namespace wolf::anatomy
