#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wolf::cerebrum {

struct SymbolMention {
  std::string name;
  std::string owner{}; // "Cart" for Cart.total and Cart::total; empty if the name stands alone.

  bool operator==(const SymbolMention&) const = default;
};

// In code, any character beyond ASCII counts as a letter. In prose it may be a dash or a quote.
bool is_name_byte(char c, bool in_code);

// The names in `prose` that can only be code: camelCase, snake_case, Owner.member, and in backticks
// a capitalised word or a call. An everyday word is none, however it is marked up.
std::vector<SymbolMention> mentioned_symbols(std::string_view prose);

} // namespace wolf::cerebrum
