#pragma once

#include "modules/session/handoff/checkpoint.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::handoff {

struct Wording {
  std::string_view handoff;
  std::string_view goal;
  std::string_view earlier_goal;
  std::string_view first;
  std::string_view latest;
  std::string_view later;
  std::string_view moved;
  std::string_view failing;
  std::string_view changed;
  std::string_view answer;
  std::string_view compacted;
  std::string_view cleared;
  std::string_view recall;
  std::string_view wishes;
  std::string_view prompts;
  std::string_view changed_files;
  std::string_view read_files;
};

const Wording& wording_for(std::string_view lang);

// Adds "LABEL: VALUE", unless the value is empty.
void add_line(std::vector<std::string>& lines, std::string_view label, std::string_view value);

// "codex, 2 hours ago"
std::string origin_of(const Checkpoint& checkpoint, std::string_view lang = "en");
// The most telling first. One of them says so if the branch at `root` has moved since.
std::vector<std::string> lines_of(const Checkpoint& checkpoint, const std::string& root,
                                  std::string_view lang = "en");
// As much as a session needs that may well be about something else.
Checkpoint abridged(Checkpoint checkpoint);

} // namespace wolf::handoff
