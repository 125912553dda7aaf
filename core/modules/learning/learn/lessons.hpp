// What is asked of the model about one stretch of a conversation, and what may be kept of its
// answer.
#pragma once

#include <openwolf/json.hpp>

#include <span>
#include <string>
#include <vector>

namespace wolf::learn {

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
  std::vector<Json> skills;
  int64_t dropped = 0; // Items that the user never said.
};

// `turns` are entries of `sessions show`. As many as fit one call, and at least one.
std::span<const Json> stretch_of(std::span<const Json> turns);
std::string prompt_for(std::span<const Json> turns, const Json& skills);
// Throws Error for an answer that is not the JSON asked for.
Lessons lessons_in(std::string_view answer, std::span<const Json> turns);

} // namespace wolf::learn
