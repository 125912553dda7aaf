#pragma once

#include <openwolf/json.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::digest {

struct Section {
  std::string title;
  double share = 0;               // Of the budget, from 0 to 1.
  std::vector<std::string> lines; // The most important first.
  size_t total = 0;               // With the lines that were not handed over.
  std::string more;               // Where the rest can be found.
};

struct Material {
  std::vector<Section> sections; // The most important first.
  std::vector<std::string> index;
  std::string folder{}; // Where the notes are, unless that is the project's .wolf/.

  bool empty() const { return sections.empty() && index.empty(); }
};

using Redactor = std::function<std::string(std::string_view, TextKind)>;

// `answers` is what the digest services gave, by module. Lines are redacted now because the filter
// would not recognise a secret that has been cut short.
Material gather(const Json& answers, const Redactor& redact);

} // namespace wolf::digest
