// Our delimited block in an agent's Markdown instructions.
#pragma once

#include <string>
#include <string_view>

namespace wolf::wiring {

// Whether either marker is there, on a line of its own and outside code fences.
bool has_block_marker(std::string_view source);

// These throw Refusal if a marker is missing, swapped or doubled. A block that would not end
// `within` that many bytes goes to the top.
std::string with_block(std::string_view source, std::string_view instructions, size_t within = 0);
std::string without_block(std::string_view source);

} // namespace wolf::wiring
