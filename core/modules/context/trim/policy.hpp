// What is trimmed, and when.
#pragma once

#include "contracts/trim.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::trim {

// One text of a call. It borrows from the conversation.
struct Part {
  std::string_view call;
  std::string_view field; // Of the input; empty for the result.
  std::string_view text;
  int64_t tokens = 0;
};

// Whether the request pays for the whole conversation anyway, so that changing it costs nothing.
bool has_expired(const Conversation& conversation, int64_t now, int64_t usual_cache_ms);

// The old and long texts; none if together they are not worth a change.
std::vector<Part> batch_of(const Conversation& conversation);

std::string stub_for(const Part& part, std::string_view id);

} // namespace wolf::trim
