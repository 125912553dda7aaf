#pragma once

#include <string>
#include <string_view>

namespace wolf::syntax {

// With spaces in place of the upper-case macros that a C++ grammar cannot read: those in
// `class EXPORT Name {` and in `void f() LOCKS(mutex) {`. Every other byte stays where it is.
std::string without_annotations(std::string_view source);

} // namespace wolf::syntax
