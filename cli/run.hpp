#pragma once

#include <string>
#include <vector>

namespace wolf::cli {

// Runs any command but a hook, and gives its exit code.
int run_command(const std::vector<std::string>& arguments, char** argv);

} // namespace wolf::cli
