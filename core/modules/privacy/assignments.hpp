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

// A quick test that rules most words out as the start of an assignment or a phrase.
bool may_name_secret(std::string_view word);

Name classify(std::string_view name);

// The secret that is assigned to `word`, if any.
std::optional<Secret> assigned_secret(std::string_view text, Span word);

} // namespace wolf::privacy
