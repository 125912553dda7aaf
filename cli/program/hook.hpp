#pragma once

#include <string>
#include <vector>

namespace wolf::cli {

// A hook skips the argument parser: it costs time, and a usage error would stop the agent.
bool is_hook_call(const std::vector<std::string>& arguments);
// Always 0.
int run_hook(const std::vector<std::string>& arguments, char** argv);

} // namespace wolf::cli
