// `openwolf scan`.
#pragma once

#include "modules/index/anatomy/settings.hpp"

#include <openwolf/module.hpp>

#include <optional>
#include <string>

namespace wolf::anatomy {

struct ScanResult {
  Result report;
  std::string left; // What is still to do, as a clause; empty if the scan came to its end.
};

// With a time limit, half of it is for reading files and the rest for other plugins' indexes.
ScanResult scan(Host host, const Settings& settings, std::optional<int64_t> time_limit_ms = {});

// Lists how the files differ from the index, and changes nothing. `failed` if they do.
Result check(Host host, const Settings& settings);

} // namespace wolf::anatomy
