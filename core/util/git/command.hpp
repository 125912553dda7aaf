#pragma once

#include "util/platform/process.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wolf::git {

// What git prints in `folder`; none if it fails. A project that came as an archive can bring a
// .git/config, whose core.fsmonitor git would run on reading the index.
inline std::optional<std::string> output_in(const std::string& folder,
                                            std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"git", "-C", folder, "-c", "core.fsmonitor=false"});
  return platform::output_of(arguments);
}

} // namespace wolf::git
