#include "engine/host/version.hpp"

namespace wolf {

std::string_view version() { return WOLF_VERSION; }

} // namespace wolf
