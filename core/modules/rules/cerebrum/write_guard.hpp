#pragma once

#include <openwolf/module.hpp>

#include <string>
#include <vector>

namespace wolf::cerebrum {

// A rule whose pattern a write adds.
struct Breach {
  Json rule;
  std::string path;
  std::string pattern;
};

struct WriteReport {
  std::vector<Breach> denials;
  std::vector<Breach> warnings;
  size_t unchecked = 0; // Denying checks for which the time ran out.
};

// `rules` come from Rulebook::write_rules.
WriteReport check_write(const Host& host, const Json& rules, const std::vector<File>& files);

} // namespace wolf::cerebrum
