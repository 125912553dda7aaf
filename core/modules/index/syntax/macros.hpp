#pragma once

#include <string>

namespace wolf::syntax {

// Blanks the macros that a C++ grammar cannot read: those in `class EXPORT Name {`,
// `void f() LOCKS(mutex) {` and `namespace a VISIBLE {`, those that open or close a namespace, and
// Qt's. One that is named after a specifier becomes a keyword. Every other byte stays where it is.
void blank_annotation_macros(std::string& source);

} // namespace wolf::syntax
