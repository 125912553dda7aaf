// What a sentence of a conversation is for. Beyond a question mark, only English is understood.
#pragma once

#include <cstdint>
#include <string_view>

namespace wolf::recall {

enum class Speech : uint8_t {
  statement, // Also a decision or a standing instruction, which outlast their turn.
  question,
  step, // "Let me read the file", or "fix the build": it tells only what was to be done next.
};

Speech speech_of(std::string_view sentence, bool is_users);
// Whether it asks which, where or when, so that an earlier order can be the answer.
bool asks_for_fact(std::string_view sentence);

} // namespace wolf::recall
