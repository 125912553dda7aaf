// Brings anatomy.md up to date in place. Every line that is not ours keeps its bytes and its order.
#pragma once

#include "modules/index/anatomy/document.hpp"
#include "modules/index/anatomy/index.hpp"

#include <map>
#include <string>

namespace wolf::anatomy {

using Renames = std::map<std::string, std::string>; // From the old path to the new.

struct Update {
  Changes changes;
  bool is_complete = false; // If so, a file that `changes` lacks is not in the project.
  Renames renames{};
  Summaries summaries{}; // Only if it is complete; else those in the document stay.
};

// What a new anatomy.md starts from.
std::string empty_document();

std::string render(const Document& document, const Update& update);

// Most turns change only the sizes of a few entries, which takes no filtering and parsing of all
// the others. Gives what `render` would, or none unless the changes and the document are that
// plain.
std::optional<std::string> with_new_sizes(std::string_view document, const Changes& changes);
// Whether the document is that plain, and gives the file no description but its own.
bool lists_as_generated(std::string_view document, const FileRow& row);

} // namespace wolf::anatomy
