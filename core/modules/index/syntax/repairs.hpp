// Changes to a text that let a grammar read it. None moves a byte or a line end.
#pragma once

#include <string>
#include <string_view>

namespace wolf::syntax {

using Repair = void (*)(std::string& source);

// Throws Error for a name that docs/index.md does not list.
Repair repair_named(std::string_view name);

// A grammar reads `#if` only around whole declarations or statements, if at all. These blank what
// it would trip over: a branch under `#if 0`, and one that opens or closes the same brackets as the
// branch before it. The first also blanks the directives that cut through a construct, and the
// second every conditional directive.
void blank_split_conditionals(std::string& source);
void blank_all_conditionals(std::string& source);

// Blanks the macros that a C++ grammar cannot read: those in `class EXPORT Name {`,
// `void f() LOCKS(mutex) {` and `namespace a VISIBLE {`, those that open or close a namespace, and
// Qt's. One that is named after a specifier becomes a keyword.
void blank_annotation_macros(std::string& source);

// These leave of a component its scripts and the expressions of its markup. They throw Error for a
// script in a language of which we have no grammar.
void keep_vue_code(std::string& source);
void keep_svelte_code(std::string& source);
void keep_astro_code(std::string& source);

} // namespace wolf::syntax
