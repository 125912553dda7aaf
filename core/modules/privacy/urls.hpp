// Secrets in addresses.
#pragma once

#include "modules/privacy/span.hpp"

#include <optional>

namespace wolf::privacy {

// The password or token in the URL whose "://" ends at `at`.
std::optional<Span> url_credential(std::string_view text, size_t at);
// The key in the path of that URL, if it is a webhook's or a node provider's.
std::optional<Span> key_in_path(std::string_view text, size_t at);
// The password before the "@" at `at`, in an address with no scheme: me:X@tcp(db), me/X@db:1521.
std::optional<Span> password_before_host(std::string_view text, size_t at);
// The last field of a line of .pgpass, db:5432:shop:me:X, where `word` may be the port.
std::optional<Span> password_after_port(std::string_view text, Span word);

} // namespace wolf::privacy
