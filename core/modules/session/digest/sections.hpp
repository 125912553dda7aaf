#pragma once

#include "contracts/open.hpp"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::digest {

using Section = open::Digest::Section;

struct Material {
  std::vector<Section> sections; // The most important first.
  std::vector<std::string> index;
  std::string folder{}; // Where the notes are, unless that is the project's .wolf/.

  bool empty() const { return sections.empty() && index.empty(); }
};

using Redactor = std::function<std::string(std::string_view, TextKind)>;

// Lines are redacted now because the filter
// would not recognise a secret that has been cut short.
Material gather(const Replies<open::Digest>& answers, const Redactor& redact);

} // namespace wolf::digest
