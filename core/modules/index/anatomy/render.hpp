// Brings anatomy.md up to date in place. Every line that is not ours keeps its bytes and its order.
#pragma once

#include "modules/index/anatomy/document.hpp"
#include "modules/index/anatomy/index.hpp"

#include <map>
#include <string>

namespace wolf::anatomy {

struct Update {
  Changes changes;
  bool is_complete = false; // If so, a file that `changes` lacks is not in the project.
  std::map<std::string, std::string> renames{}; // From the old path to the new.
  Summaries summaries{}; // Only if it is complete; else those in the document stay.
};

// What a new anatomy.md starts from.
std::string empty_document();

std::string render(const Document& document, const Update& update);

} // namespace wolf::anatomy
