// Tells what the user typed from what an agent, or a program that drives it, sends in their name.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace wolf::transcript {

// Without each element that has one of these names, or one that programs send through any agent.
// Empty if all that is left is one more element with a name such as <agent-message>.
std::string without_wrappers(std::string_view prompt,
                             std::initializer_list<std::string_view> tags = {});

// What the first <TAG>...</TAG> holds; empty if there is none.
std::string_view content_of(std::string_view text, std::string_view tag);

} // namespace wolf::transcript
