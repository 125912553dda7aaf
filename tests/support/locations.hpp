#pragma once

#include <string>

namespace wolf::test {

// The program under test: $OPENWOLF_UNDER_TEST (an installed one), else the one just built.
std::string openwolf_path();
std::string build_path(const std::string& relative);
std::string source_path(const std::string& relative);
// With this system's ending.
std::string library(const std::string& name);

} // namespace wolf::test
