// One value in an agent's JSON or TOML settings, set in a way that can be undone byte for byte.
// These functions throw Refusal.
#pragma once

#include "contracts/context.hpp"
#include "setup/wiring/receipt.hpp"

#include <string>
#include <string_view>

namespace wolf::wiring {

// As it is spelled; empty if there is none.
std::string value_in(const std::string& source, const context::Change& change);
std::string with_value(const std::string& source, const context::Change& change, Receipt& receipt);
// `previous` is what `value_in` gave before the change.
std::string without_value(const std::string& source, const context::Change& change,
                          std::string_view previous, const Receipt& receipt);

} // namespace wolf::wiring
