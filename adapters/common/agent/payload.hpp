#pragma once

#include <openwolf/json.hpp>

#include <algorithm>
#include <cstdint>

namespace wolf::agent {

// A model may ask for any line, such as -1 or 1e30.
inline uint32_t line_number(const Json& value) {
  return static_cast<uint32_t>(std::clamp<int64_t>(value.integer(), 0, INT32_MAX));
}

} // namespace wolf::agent
