// Secrets that words announce, with no sign of assignment.
#pragma once

#include "modules/privacy/names.hpp"

#include <optional>

namespace wolf::privacy {

// A program's fixed wording: Bearer X, IDENTIFIED BY 'X', ENV DB_PASSWORD X.
std::optional<Span> secret_in_phrase(std::string_view text, Span word, Name name);
// "the password for staging is X", "use X as the token", "log in with admin / X"
std::optional<Span> secret_in_sentence(std::string_view text, Span word, Name name);
// What starts with `word`, shortly after a name, if it can hardly be anything but a secret.
std::optional<Span> secret_near_name(std::string_view text, Span word, Name name);

} // namespace wolf::privacy
