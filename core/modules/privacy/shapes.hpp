// What a value looks like, whatever stands around it.
#pragma once

#include <cstddef>
#include <string_view>

namespace wolf::privacy {

// A longer value is no word, name or placeholder.
inline constexpr size_t longest_harmless = 128;

// At least `shortest` bytes without a space, mixing letters with digits, symbols or capitals in a
// way that words do not. True of hunter2, and not of sha256.
bool looks_random(std::string_view value, size_t shortest);
// As that, and no file, address, version or name from a program.
bool looks_like_password(std::string_view value);
// At least `shortest` bytes that a machine drew: few of them spell words.
bool is_generated(std::string_view value, size_t shortest);
// Enough to mask it in source code: generated, or a strong password that is no stand-in for one.
bool is_credential(std::string_view value);

// hashed_password, newToken, key
bool is_name_from_code(std::string_view value);
// "Password is required"
bool is_message(std::string_view value);

} // namespace wolf::privacy
