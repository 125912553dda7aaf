// The steps of a plan, for those who put several into one.
#pragma once

#include "setup/wiring/draft.hpp"

#include <vector>

namespace wolf::wiring {

void add_wiring(Draft& draft, const Site& site, const std::vector<Agent>& agents);
void remove_wiring(Draft& draft, const Site& site, const Agent& agent,
                   const std::vector<Agent>& still_wired);

} // namespace wolf::wiring
