// Under Wine, the tests borrow sh and git from the Linux system around them.
#pragma once

#include "support/process.hpp"

namespace wolf::test {

// The drive Z: is that system's root, and is taken out of every word and variable.
Run run_on_unix(const std::vector<std::string>& command, const std::string& folder,
                const Environment& environment, const std::string& input);

} // namespace wolf::test
