#pragma once

#include "modules/privacy/names.hpp"

#include <optional>

namespace wolf::privacy {

// The secret that a structure pairs with the name `word`: `name: DB_PASSWORD` and then `value: X`,
// <password>X</password>, setPassword("X"), getenv("TOKEN", "X"), login("me", "X").
std::optional<Span> paired_secret(std::string_view text, Span word, Name name);

} // namespace wolf::privacy
