#pragma once

#include <cstdint>
#include <string>

namespace wolf::platform {

// What standard input gives within both limits. A terminal is not read.
std::string read_piped_input(size_t most_bytes, int64_t patience_ms);

} // namespace wolf::platform
