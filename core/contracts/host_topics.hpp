// What the host writes to a session's log. Plugins can read the first two topics.
#pragma once

#include "contracts/topic.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::host {

// An event that a hook handled, under the event's name; fields that are false or empty are left
// out.
struct EventRecord {
  static constexpr std::string_view topic = "event";
  struct File {
    std::string path{};
    std::string change{}; // The name of a Change; empty unless the file is written.
    std::string previous_path{};
    std::optional<int64_t> first_line{}; // With `last_line`, unless the whole file is meant.
    std::optional<int64_t> last_line{};
    std::optional<int64_t> tokens{};  // Read or written; only after a call.
    std::vector<std::string> marks{}; // Hashes of a few lines that an edit added.
    WOLF_FIELDS(path, change, previous_path, first_line, last_line, tokens, marks)
  };
  std::string source{}; // Of a session's start.
  bool failed = false;
  bool denied = false;
  std::vector<File> files{};
  std::string command{}; // Filtered and shortened.
  WOLF_FIELDS(source, failed, denied, files, command)
};

// Text that reached the model, under `key_of_note`, a withheld file's path or a replaced call's id.
struct DeliveryRecord {
  static constexpr std::string_view topic = "delivery";
  std::string module{};
  std::string channel{}; // "note", "denial", "withheld" or "replacement".
  std::string event{};
  std::string text{};
  int64_t tokens = 0;
  std::optional<bool> cut{};         // Of a replacement: `text` is only its start.
  std::optional<int64_t> saved{};    // Of a replacement or a withheld file.
  std::optional<int64_t> original{}; // The tokens that a replacement stands for.
  WOLF_FIELDS(module, channel, event, text, tokens, cut, saved, original)
};

// The key of the delivery of a note that `module` gave with this `once`.
inline std::string key_of_note(std::string_view module, std::string_view once) {
  return once.empty() ? "" : std::string(module).append(":").append(once);
}

// A note that waits for an event that can carry it, under `key_of_note`.
struct Held {
  static constexpr std::string_view topic = "held";
  std::string module{};
  std::string text{};
  int32_t priority = 0;
  WOLF_FIELDS(module, text, priority)
};

// The notes held so far have been sent.
struct Released : Nothing {
  static constexpr std::string_view topic = "released";
};

// The actor's context was emptied; without an actor, everyone's.
struct Reset : Nothing {
  static constexpr std::string_view topic = "reset";
};

// A notice for the user, under its hash, in the log of notices; the data is its text.
struct Raised : std::string {
  static constexpr std::string_view topic = "raised";
};

// The notice with this hash has been shown.
struct Told : Nothing {
  static constexpr std::string_view topic = "told";
};

} // namespace wolf::host
