#pragma once

#include <string>
#include <string_view>

namespace wolf::privacy {

// `text` without its private blocks, and with *** for each secret. Linear and idempotent, and every
// line break stays, so line numbers hold.
std::string redact(std::string_view text);

} // namespace wolf::privacy
