#pragma once

#include <openwolf/json.hpp>

#include <string>
#include <vector>

namespace wolf::agent {

// A wiring's `problems`, if the first of these settings files that has disableAllHooks sets it.
Json switched_off_in(const std::vector<std::string>& strongest_first);

} // namespace wolf::agent
