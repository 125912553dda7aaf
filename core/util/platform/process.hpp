#pragma once

#include <optional>
#include <string>
#include <vector>

namespace wolf::platform {

// Empty if it is not set.
std::string environment(const char* name);
// Absolute, with symbolic links resolved; empty if HOME is not set.
std::string home_folder();
std::string current_folder();
// Whether a folder of PATH holds this program. It is not run.
bool is_on_path(const std::string& program);

// Runs a program from PATH, without a shell or input, and gives what it printed. None if it could
// not start or did not exit with 0.
std::optional<std::string> output_of(const std::vector<std::string>& command);

} // namespace wolf::platform
