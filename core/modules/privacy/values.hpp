// Reads what follows a name or a flag, and tells a secret from code, prose and placeholders.
#pragma once

#include "modules/privacy/span.hpp"

namespace wolf::privacy {

struct Value {
  Span span; // Without its quotes.
  bool quoted = false;
};

// The quoted string or the bare word at `at`. Quotes may be escaped, as within a shell or JSON
// string; a value never takes in the quote that ends such an outer string.
Value value_at(std::string_view text, size_t at);

// Whether the lower-case form of `word` is in `list`, which has a space around each entry.
bool is_listed(std::string_view word, std::string_view list);

// $TOKEN, <password>, ***, null, a type, a path: it stands for a secret and is none.
bool is_placeholder(std::string_view value);
// os.environ[...], getpass(), args.password
bool is_code(std::string_view value);
// A word that prose puts after a flag or a scheme: "the --password flag".
bool is_filler(std::string_view value);

} // namespace wolf::privacy
