#include "cli/version.hpp"

namespace wolf::cli {

std::string_view version() { return WOLF_VERSION; }

} // namespace wolf::cli
