#pragma once

#include "modules/index/anatomy/index.hpp"

namespace wolf::anatomy {

// Most turns change only the sizes of a few entries, which takes no filtering and parsing of all
// the others. Gives what `render` would, or none unless the changes and the document are that
// plain.
std::optional<std::string> with_new_sizes(std::string_view document, const Changes& changes);
// Whether the document is that plain, and gives the file no description but its own.
bool lists_as_generated(std::string_view document, const FileRow& row);

} // namespace wolf::anatomy
