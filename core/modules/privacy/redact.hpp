#pragma once

#include <openwolf/boundary.hpp>

#include <string>
#include <string_view>

namespace wolf::privacy {

// `text` without its private blocks, and with *** for each secret, as far as its kind asks. Linear
// and idempotent, and every line break stays, so line numbers hold.
std::string redact_as(std::string_view text, TextKind kind);

inline std::string redact(std::string_view text) { return redact_as(text, TextKind::prose); }

} // namespace wolf::privacy
