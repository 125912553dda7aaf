// What adapters ask in order to keep private text from a model.
#pragma once

#include "contracts/service.hpp"
#include "contracts/topic.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wolf::privacy {

// Tells whether a note holds private text.
struct Holds {
  static constexpr std::string_view name = "privacy.holds";
  struct Request {
    std::string path{};
    WOLF_FIELDS(path)
  };
  using Reply = bool;
};

struct ReachedNote {
  std::string note{};
  bool only_reads = false; // Every program of the command is known to change nothing.
  std::vector<std::string> other_notes{}; // Other projects' .wolf folders that it reaches.
  WOLF_FIELDS(note, only_reads, other_notes)
};

// Names a note with private text that a shell command may print, if there is one.
struct Reaches {
  static constexpr std::string_view name = "privacy.reach";
  struct Request {
    std::string command{};
    std::string folder{};
    WOLF_FIELDS(command, folder)
  };
  using Reply = std::optional<ReachedNote>;
};

// Gives a tool's result without the notes' private text, or null if it shows none.
struct FilterResult {
  static constexpr std::string_view name = "privacy.result";
  struct Request {
    std::string text{};
    std::string command{};
    std::string folder{};
    WOLF_FIELDS(text, command, folder)
  };
  using Reply = std::optional<std::string>;
};

// The notes were searched for private blocks when the hash of their names and stamps was this.
struct LookedOver : std::string {
  static constexpr std::string_view topic = "privacy.looked_over";
};

} // namespace wolf::privacy
