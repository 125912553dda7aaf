#pragma once

#include "modules/index/syntax/grammar.hpp"
#include "modules/index/syntax/outline.hpp"

namespace wolf::syntax {

// Parses `source` and collects its symbols and imports in one walk, which skips every subtree that
// can hold neither. Throws Error when parsing takes too long.
Outline outline_of_code(const Grammar& grammar, std::string_view source);

} // namespace wolf::syntax
