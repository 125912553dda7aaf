#pragma once

#include "modules/privacy/span.hpp"

#include <cstdint>
#include <vector>

namespace wolf::privacy {

// Who wrote a text decides what a wrong mask costs, and so how much proof one needs.
enum class Source : uint8_t {
  person,  // Whatever a name or a sentence calls a secret.
  program, // Output often quotes code, so variables and labels stay.
  code,    // It may be edited: only a value that itself looks like a credential.
};

struct Secret {
  Span span;
  std::string_view quote{}; // To put around the mask of a JSON number, so the JSON stays valid.
};

// In order and apart. None holds a line break.
std::vector<Secret> find_secrets(std::string_view text, Source source = Source::person);

} // namespace wolf::privacy
