// Takes out what the tools that openwolf replaces have put into a project.
#pragma once

#include "setup/wiring/draft.hpp"

#include <string>
#include <vector>

namespace wolf::wiring {

struct Leftovers {
  std::vector<std::string> agents;  // Those whose files held old hooks or plugins.
  std::vector<std::string> notices; // What had to stay, and what to do about it.
};

// Follows the `old` of each description. A file that cannot be edited safely stays as it is.
Leftovers remove_old_wiring(Draft& draft, const Site& site, const std::vector<Agent>& agents);

} // namespace wolf::wiring
