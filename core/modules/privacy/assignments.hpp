// Secrets that a name gives away: variables, JSON and YAML keys, headers and query parameters.
#pragma once

#include "modules/privacy/secrets.hpp"

#include <optional>

namespace wolf::privacy {

// The secret that is assigned to `word`, if any.
std::optional<Secret> assigned_secret(std::string_view text, Span word, Source source);

} // namespace wolf::privacy
