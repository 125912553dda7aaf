#pragma once

#include <string_view>

namespace wolf {

std::string_view version();

} // namespace wolf
