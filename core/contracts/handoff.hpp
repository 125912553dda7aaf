// What a checkpoint and a carry-over are made from, and what became of them.
#pragma once

#include "contracts/open.hpp"
#include "contracts/topic.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::handoff {

// The subject of every section of the digest that lists what the last work changed.
inline constexpr std::string_view work_subject = "work";

// The gist of what the user typed in a prompt that is more than assent.
struct Prompt : std::string {
  static constexpr std::string_view topic = "handoff.goal";
};

// The work has been put into a checkpoint, if it was worth one, up to this position.
struct Weighed {
  static constexpr std::string_view topic = "handoff.weighed";
  uint64_t position = 0;
  WOLF_FIELDS(position)
};

// The start of a turn's last answer.
struct Answer : std::string {
  static constexpr std::string_view topic = "handoff.answer";
};

// A failed command with a private tag that is only text, and at which the host's record of it ends.
struct FailedCommand : std::string {
  static constexpr std::string_view topic = "handoff.command";
};

// The checkpoint with this id was saved; `state` is a hash of what it says of the work.
struct Saved {
  static constexpr std::string_view topic = "handoff.saved";
  std::string state{};
  std::optional<std::string> branch{};
  WOLF_FIELDS(state, branch)
};

// The session ended; `cleared` says that the user cleared it, so that another follows at once.
struct Ended {
  static constexpr std::string_view topic = "handoff.ended";
  bool cleared = false;
  WOLF_FIELDS(cleared)
};

// This session follows the cleared session of the same agent that is the key.
struct Follows : Nothing {
  static constexpr std::string_view topic = "handoff.follows";
};

// The sections that the digest got.
struct Told : std::vector<open::Digest::Section> {
  static constexpr std::string_view topic = "handoff.told";
};

// The carry-over as of this position, for a start whose source is the key. `basis` names what else
// it was made from.
struct Prepared {
  static constexpr std::string_view topic = "handoff.prepared";
  uint64_t position = 0;
  std::string basis{};
  std::vector<open::Digest::Section> sections{};
  WOLF_FIELDS(position, basis, sections)
};

} // namespace wolf::handoff
