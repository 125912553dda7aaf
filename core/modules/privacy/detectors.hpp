// The ways in which a secret gives itself away. The scanner of secrets.cpp tries them at each word.
#pragma once

#include "modules/privacy/names.hpp"
#include "modules/privacy/secrets.hpp"

#include <optional>
#include <vector>

namespace wolf::privacy {

// The secret that is assigned to `word` as a variable, a key, a header or a query's parameter.
std::optional<Secret> assigned_secret(std::string_view text, Span word, Source source);
// The secret that a structure pairs with the name `word`: `name: DB_PASSWORD` and then `value: X`,
// <password>X</password>, setPassword("X"), getenv("TOKEN", "X"), login("me", "X").
std::optional<Span> paired_secret(std::string_view text, Span word, Name name);

// A program's fixed wording: Bearer X, IDENTIFIED BY 'X', ENV DB_PASSWORD X.
std::optional<Span> secret_in_phrase(std::string_view text, Span word, Name name);
// "the password for staging is X", "use X as the token", "log in with admin / X"
std::optional<Span> secret_in_sentence(std::string_view text, Span word, Name name);
// What starts with `word`, shortly after a name, if it can hardly be anything but a secret.
std::optional<Span> secret_near_name(std::string_view text, Span word, Name name);

// A vendor's key or a JWT that starts with `word`.
std::optional<Span> vendor_key(std::string_view text, Span word);
// The secret half that follows `key`, if that is the id of an AWS key.
std::optional<Span> secret_beside_key_id(std::string_view text, Span key);
// The lines of the PEM private key whose "-----BEGIN" ends at `at`.
std::vector<Span> private_key_lines(std::string_view text, size_t at);

// The password or token in the URL whose "://" ends at `at`.
std::optional<Span> url_credential(std::string_view text, size_t at);
// The key in the path of that URL, if it is a webhook's or a node provider's.
std::optional<Span> key_in_path(std::string_view text, size_t at);
// The password before the "@" at `at`, in an address with no scheme: me:X@tcp(db), me/X@db:1521.
std::optional<Span> password_before_host(std::string_view text, size_t at);
// The last field of a line of .pgpass, db:5432:shop:me:X, where `word` may be the port.
std::optional<Span> password_after_port(std::string_view text, Span word);

} // namespace wolf::privacy
