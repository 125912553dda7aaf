// How much the name of a variable, key, flag or header says about its value.
#pragma once

#include "modules/privacy/span.hpp"

#include <cstdint>

namespace wolf::privacy {

enum class Name : uint8_t {
  plain,
  key,    // STRIPE_KEY, but also CACHE_KEY: only a long, generated value is a secret.
  vague,  // "token" is also a lexer's word: only a random value is a secret.
  secret, // Any literal is a secret.
};

// A quick test that rules out most words for which `classify` would give `plain`.
bool may_name_secret(std::string_view word);

Name classify(std::string_view name);
// With the word before it, as in "API key".
Name classify_at(std::string_view text, Span word);
// SECRET_KEY_PROD, but not SECRET_KEY_ID.
bool has_secret_inside(std::string_view name);
// Whatever the case and the separators: X-Api-Key and apiKey both end in "apikey".
bool ends_in(std::string_view name, std::string_view ending);

// The end of another script's word for "password" that starts at `at`, or `at`.
size_t past_foreign_name(std::string_view text, size_t at);

} // namespace wolf::privacy
