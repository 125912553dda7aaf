// The config.json of the tools that openwolf replaces.
#pragma once

#include "engine/config/setting.hpp"

#include <string>
#include <vector>

namespace wolf {

struct OldConfig {
  Json values;        // What can be read of it; null if it is missing.
  std::string damage; // Names the file, the place and the remedy.
};

OldConfig read_old_config(const std::string& file);

// The dotted keys whose value is not what the older tools wrote there themselves.
std::vector<std::string> changed_old_keys(const Json& values);
// Whether a project's value for one of `settings` can come from that key.
bool has_counterpart(const std::string& key, const std::vector<Setting>& settings);

} // namespace wolf
