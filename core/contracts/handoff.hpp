// What a checkpoint is made from, and what became of it.
#pragma once

#include "contracts/open.hpp"
#include "contracts/topic.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wolf::handoff {

// The start of a prompt that states work.
struct Goal : std::string {
  static constexpr std::string_view topic = "handoff.goal";
};

// The start of a turn's last answer.
struct Answer : std::string {
  static constexpr std::string_view topic = "handoff.answer";
};

// The start of a command that failed, under its hash; null once it has passed.
struct FailedCommand : std::optional<std::string> {
  static constexpr std::string_view topic = "handoff.command";
};

// The checkpoint with this id was saved; `state` is a hash of what it says of the work.
struct Saved {
  static constexpr std::string_view topic = "handoff.saved";
  std::string state{};
  WOLF_FIELDS(state)
};

// The sections that the digest got.
struct Told : std::vector<open::Digest::Section> {
  static constexpr std::string_view topic = "handoff.told";
};

} // namespace wolf::handoff
