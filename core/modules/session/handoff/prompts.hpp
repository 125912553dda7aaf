// Judges the user's prompts by their wording alone.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wolf::handoff {

enum class Intent : uint8_t {
  assent,    // "Yes, go on", or a command such as "/model opus" that only steers the agent.
  chore,     // "Commit and push"
  question,  // "What does this flag do?"
  follow_up, // "I don't think this is ideal", "Also rename it"
  work,
};

Intent intent_of(std::string_view prompt);

// How likely it is that the prompt says something that still holds many turns later. Below 0 for
// a chore or a plain question.
int weight_of(std::string_view prompt);

// One line of at most 400 characters. Of a long prompt, that is its opening and the later sentences
// that read like instructions, without the code and the logs that were pasted in.
std::string gist_of(std::string_view prompt);

} // namespace wolf::handoff
