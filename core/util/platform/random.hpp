#pragma once

#include <string>

namespace wolf::platform {

// Up to 256 hex digits from the system's secure generator.
std::string random_hex(size_t digits);

} // namespace wolf::platform
