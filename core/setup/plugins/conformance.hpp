// What `plugins check` does.
#pragma once

#include "setup/plugins/probe.hpp"

#include <vector>

namespace wolf {

// In order. It stops at a fault that the later probes would only repeat.
std::vector<Finding> run_probes(const Engine& engine, const Manifest& plugin);

} // namespace wolf
