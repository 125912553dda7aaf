#pragma once

#include "modules/index/facts/facts.hpp"
#include "modules/index/syntax/outline.hpp"

namespace wolf::facts {

// By the name of a grammar, or of a built-in language that has it.
Family family_of(std::string_view grammar);

// A grammar without a reader gives the outline's definitions, and every other name as a loose word.
Packed read(const syntax::Parsed& parsed, const std::vector<syntax::Symbol>& symbols);

} // namespace wolf::facts
