#pragma once

#include <string>
#include <string_view>

namespace wolf::claude {

// The parts of a user's message that are worth keeping. Claude Code's own messages have none.
struct Prompt {
  std::string typed{};
  std::string plan{};    // Written by the model, and approved.
  std::string command{}; // Run with "!".
};

Prompt read_prompt(std::string_view message);

} // namespace wolf::claude
