// Secrets that show what they are by their own form.
#pragma once

#include "modules/privacy/span.hpp"

#include <optional>
#include <vector>

namespace wolf::privacy {

// A vendor's key or a JWT that starts with `word`.
std::optional<Span> vendor_key(std::string_view text, Span word);
// The secret half that follows `key`, if that is the id of an AWS key.
std::optional<Span> secret_beside_key_id(std::string_view text, Span key);
// The lines of the PEM private key whose "-----BEGIN" ends at `at`.
std::vector<Span> private_key_lines(std::string_view text, size_t at);

} // namespace wolf::privacy
