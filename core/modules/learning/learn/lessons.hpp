// What is asked of the model about a batch, and what may be kept of its answer.
#pragma once

#include "formats/checks.hpp"
#include "modules/learning/learn/batch.hpp"

#include <string>
#include <vector>

namespace wolf::learn {

using NewSkill = skills::Save::Request;

extern const std::string_view task;

// The user's own words, from a turn of theirs.
struct Quote {
  std::string text;
  std::string source; // "AGENT session ID, line N"
  int64_t time = 0;
  std::vector<knowledge::Check> checks{}; // Of a rule.
  std::vector<std::string> contradicts{}; // Of a preference: the ids or the texts of others.
};

struct Lessons {
  std::vector<Quote> preferences;
  std::vector<Quote> rules;
  std::vector<NewSkill> skills;
  int64_t dropped = 0; // Items that the user never said.
};

// "AGENT session ID"
std::string origin_of(const ShownSession& conversation);

// Throws Error for an answer that is not the JSON asked for.
Lessons lessons_in(std::string_view answer, const Batch& batch);

} // namespace wolf::learn
