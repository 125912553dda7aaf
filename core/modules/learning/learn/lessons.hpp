// What is asked of the model about one stretch of a conversation, and what may be kept of its
// answer.
#pragma once

#include "contracts/recall.hpp"
#include "contracts/skills.hpp"

#include <span>
#include <string>
#include <vector>

namespace wolf::learn {

using recall::ShownSession;
using recall::ShownTurn;
using NewSkill = skills::Save::Request;

extern const std::string_view task;

// The user's own words, from a turn of theirs.
struct Quote {
  std::string text;
  int64_t line = 0;
  std::string forbid{}; // A part of `text` that a write must not add.
};

struct Lessons {
  std::vector<Quote> preferences;
  std::vector<Quote> rules;
  std::vector<NewSkill> skills;
  int64_t dropped = 0; // Items that the user never said.
};

// As many as fit one call, and at least one.
std::span<const ShownTurn> stretch_of(std::span<const ShownTurn> turns);
std::string prompt_for(std::span<const ShownTurn> turns,
                       const std::vector<skills::Manage::Item>& skills);
// Throws Error for an answer that is not the JSON asked for.
Lessons lessons_in(std::string_view answer, std::span<const ShownTurn> turns);

} // namespace wolf::learn
