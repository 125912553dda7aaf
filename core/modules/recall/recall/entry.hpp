#pragma once

#include <cstdint>
#include <string>

namespace wolf::recall {

enum class Kind : uint8_t {
  note,    // Written by a person or a model, to be kept.
  turn,    // Said in a conversation.
  routine, // Logged by a tool: an edit, a command, a guessed bug. Also headings.
};

inline constexpr Kind all_kinds[] = {Kind::note, Kind::turn, Kind::routine};

// An entry's row packs its kind, its source and its place there. A posting alone thus tells how
// much its entry weighs, and the turns of a conversation have neighbouring rows.
using Row = int64_t;

constexpr Row first_row(Kind kind, int64_t source = 0) {
  return (static_cast<int64_t>(kind) << 50) | (source << 24);
}
constexpr Row last_row(Kind kind, int64_t source) { return first_row(kind, source + 1) - 1; }
constexpr Row last_row(Kind kind) { return first_row(kind) + (int64_t{1} << 50) - 1; }
constexpr Kind kind_of(Row row) { return static_cast<Kind>(row >> 50); }
constexpr int64_t source_of(Row row) { return (row - first_row(kind_of(row))) >> 24; }

// What is put into the index. All of its text has been through the privacy filter.
struct Entry {
  Kind kind = Kind::note;
  std::string id;
  int64_t line = 0; // From 1.
  std::string text;
  std::string searched;  // The words that find it. Without any, only its id does.
  std::string context{}; // Words that add to a match but make none: its heading, or its date.
  std::string role{};
  int64_t time = 0; // When it was said, or the time of the file in which it first appeared.
};

} // namespace wolf::recall
