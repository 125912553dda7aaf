// A grammar reads `#if` only around whole declarations or statements, if at all. These functions
// blank what it would trip over: a branch under `#if 0`, and one that opens or closes the same
// brackets as the branch before it. Every other byte stays where it is.
#pragma once

#include <string>

namespace wolf::syntax {

// Also blanks the directives that cut through a construct.
void blank_split_conditionals(std::string& source);
// Also blanks every conditional directive.
void blank_all_conditionals(std::string& source);

} // namespace wolf::syntax
