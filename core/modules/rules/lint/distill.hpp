// Sorts a cerebrum.md into its four sections.
#pragma once

#include "formats/buglog.hpp"

#include <string>
#include <vector>

namespace wolf::lint {

struct Distilled {
  std::string bytes;
  std::vector<std::string> changes; // One line each, for people.
};

// Takes the file's exact bytes. Throws Error rather than give a result in which a line of content
// is lost or changed, private text shows, or an entry has another id.
Distilled distilled(std::string_view bytes, const knowledge::Redact& redact);

} // namespace wolf::lint
