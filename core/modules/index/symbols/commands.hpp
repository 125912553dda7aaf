#pragma once

#include "contracts/symbols.hpp"

namespace wolf::symbols {

Result find(Host host, const Find::Request& request);
Result callers(Host host, const Uses& request);
Result callees(Host host, const Uses& request);
Result refs(Host host, const Uses& request);
Result impact(Host host, const Impact::Request& request);
anatomy::LeftBehind::Reply left_behind(Host host, const std::vector<std::string>& paths);
// The text never has more estimated tokens than the budget.
Result map(Host host, const Json& arguments);

} // namespace wolf::symbols
