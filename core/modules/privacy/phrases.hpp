#pragma once

#include "modules/privacy/span.hpp"

#include <optional>

namespace wolf::privacy {

// The secret that follows `word` without a sign of assignment, as in Bearer X, IDENTIFIED BY 'X',
// ENV DB_PASSWORD X, <password>X</password> or "the password is X".
std::optional<Span> secret_in_phrase(std::string_view text, Span word);

} // namespace wolf::privacy
