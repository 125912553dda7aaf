#include "support/locations.hpp"

#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"

namespace wolf::test {

std::string openwolf_path() {
  const std::string chosen = platform::environment("OPENWOLF_UNDER_TEST");
  return chosen.empty() ? build_path("bin/openwolf") + platform::program_suffix : chosen;
}

std::string build_path(const std::string& relative) { return WOLF_BUILD_DIR "/" + relative; }

std::string source_path(const std::string& relative) { return WOLF_SOURCE_DIR "/" + relative; }

std::string library(const std::string& name) { return name + platform::library_suffix; }

} // namespace wolf::test
