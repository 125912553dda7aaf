// Secrets that a name gives away: variables, JSON and YAML keys, headers and query parameters.
#pragma once

#include "modules/privacy/secrets.hpp"

#include <cstdint>
#include <optional>

namespace wolf::privacy {

enum class Name : uint8_t {
  plain,
  key,    // STRIPE_KEY, but also CACHE_KEY: only a long random value is a secret.
  vague,  // "token" is also a lexer's word: only a random value is a secret.
  secret, // Any literal is a secret.
};

Name classify(std::string_view name);

// The secret that is assigned to `word`, if any.
std::optional<Secret> assigned_secret(std::string_view text, Span word);
// The secret after `word` and a space: Bearer X, IDENTIFIED BY 'X', set api_key X.
std::optional<Span> announced_secret(std::string_view text, Span word);

} // namespace wolf::privacy
