// Changes to a text that let a grammar read it. None moves a byte or a line end.
#pragma once

#include <string>
#include <string_view>

namespace wolf::syntax {

using Repair = void (*)(std::string& source);

// Throws Error for a name that docs/index.md does not list.
Repair repair_named(std::string_view name);

} // namespace wolf::syntax
