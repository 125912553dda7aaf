#pragma once

#include "contracts/symbols.hpp"

namespace wolf::symbols {

Result find(Host host, const Find::Request& request);
// The text never has more estimated tokens than the budget.
Result map(Host host, const Json& arguments);

} // namespace wolf::symbols
