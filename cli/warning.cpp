#include "cli/warning.hpp"

#include "cli/layout.hpp"
#include "util/platform/descriptors.hpp"

namespace wolf::cli {

void warn(std::string_view line) {
  platform::write_all(platform::standard_error, "openwolf: " + printable(line));
}

} // namespace wolf::cli
