// What our adapters write to a session's log, each for itself.
#pragma once

#include "contracts/topic.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace wolf::claude {

// The agent wrote a note, whose path is the key.
struct NoteWritten {
  static constexpr std::string_view topic = "claude.written";
  bool is_private = false;
  int64_t modified = 0; // The file's time then, in milliseconds.
  WOLF_FIELDS(is_private, modified)
};

} // namespace wolf::claude

namespace wolf::gemini {

// A subagent starts or stops; the key is "open", "close" or "close-all".
struct Subagent : Nothing {
  static constexpr std::string_view topic = "gemini.subagent";
};

// How many bytes of the transcript were searched for a compression; null if one is expected.
struct Scanned : std::optional<uint64_t> {
  static constexpr std::string_view topic = "gemini.scanned";
};

// A compression was announced before it came; the key is "due", then "came", then "turn-ended".
struct Foreseen : Nothing {
  static constexpr std::string_view topic = "gemini.foreseen";
};

} // namespace wolf::gemini

namespace wolf::opencode {

// The text of the system block that an actor got, under its name or "main".
struct SystemBlock : std::string {
  static constexpr std::string_view topic = "opencode.system";
};

// The session was started by OpenCode 2.
struct Version2 : Nothing {
  static constexpr std::string_view topic = "opencode.version2";
};

} // namespace wolf::opencode
