#pragma once

#include <string>
#include <string_view>

namespace wolf::text {

// 16 hex digits that tell contents apart. Stable across versions, and not cryptographic.
std::string content_hash(std::string_view bytes);

} // namespace wolf::text
