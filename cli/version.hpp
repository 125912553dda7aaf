#pragma once

#include <string_view>

namespace wolf::cli {

std::string_view version();

} // namespace wolf::cli
