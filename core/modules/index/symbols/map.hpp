// `openwolf map`.
#pragma once

#include <openwolf/module.hpp>

namespace wolf::symbols {

// The text never has more estimated tokens than the budget.
Result map(Host host, const Json& arguments);

} // namespace wolf::symbols
