#pragma once

#include "modules/index/syntax/outline.hpp"

#include <string_view>

namespace wolf::syntax {

// A section runs from its heading to the last text before the next heading that is not deeper.
Outline outline_of_markdown(std::string_view markdown);

} // namespace wolf::syntax
