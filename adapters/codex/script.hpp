// In code mode the model writes JavaScript, which calls the tools and chooses what the model sees.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::codex {

// What becomes of a command's output.
enum class Fate : uint8_t {
  unknown,      // No record of the call was found.
  used,         // The script may work on it, or drop it.
  shown_in_sum, // The model gets it among others, and Codex may cut their sum.
  shown,
};

// Anything but a few plain forms counts as `used`.
Fate fate_in(std::string_view script);
// NAME for each `tools.NAME(`.
std::vector<std::string> tools_called_by(std::string_view script);

} // namespace wolf::codex
