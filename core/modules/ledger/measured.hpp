#pragma once

#include "contracts/ledger.hpp"

#include <openwolf/json.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wolf::ledger {

// In the order of the store's columns. `cache_write_1h` is a part of `cache_write`.
enum TokenKind : uint8_t { input, cache_read, cache_write, cache_write_1h, output };
inline constexpr std::array<std::string_view, 5> token_kinds = {
    "input", "cache_read", "cache_write", "cache_write_1h", "output"};

// None where nothing was recorded, which is not zero.
using Figure = std::optional<int64_t>;

inline Json json_of(Figure figure) { return figure ? Json(*figure) : Json(); }

// Tokens as the agents recorded them.
struct Measured {
  int64_t replies = 0;
  std::array<Figure, token_kinds.size()> tokens{};
  WOLF_FIELDS(replies, tokens[input], tokens[cache_read], tokens[cache_write],
              tokens[cache_write_1h], tokens[output])

  void add(const Measured& other, int64_t times = 1) {
    replies += other.replies * times;
    for (size_t kind = 0; kind < tokens.size(); ++kind) {
      if (const Figure figure = other.tokens.at(kind)) {
        tokens.at(kind) = tokens.at(kind).value_or(0) + *figure * times;
      }
    }
  }

  int64_t total() const {
    return tokens[input].value_or(0) + tokens[cache_read].value_or(0) +
           tokens[cache_write].value_or(0) + tokens[output].value_or(0);
  }

  friend bool operator==(const Measured&, const Measured&) = default;
};

// Which figures a report covers.
using Selection = Figures::Request;

} // namespace wolf::ledger
