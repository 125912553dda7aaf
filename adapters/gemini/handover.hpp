// Gemini shows a result that a hook refuses as an error. But a hook may name a second call, whose
// result then takes the place of the first. So a replacement is put into a file for `read_file`.
#pragma once

#include <openwolf/adapter.hpp>

#include <string_view>

namespace wolf::gemini {

// Whether there is a folder that `read_file` may read without asking.
bool can_hand_over(const Json& payload);
// The answer to AfterTool that puts the replacement in the place of `output`. Null if `read_file`
// would not give it whole.
Json hand_over(const Json& payload, std::string_view output, const Answer& answer);
// Whether this is a hook of that second call, which is no event. Its end deletes the file.
bool finish_hand_over(const Json& payload);

} // namespace wolf::gemini
