#pragma once

#include "modules/recall/recall/index.hpp"

namespace wolf::recall {

struct Term {
  std::string text;
  Word word;              // As it was typed.
  bool is_prefix = false; // Longer terms that begin with it match too, for less.
  int64_t entries = 0;    // How many match.
  double rarity = 0;      // BM25's inverse document frequency.

  bool matches(std::string_view term) const {
    return is_prefix ? term.starts_with(text) : term == text;
  }
};

// A set of a query's terms, by their places.
using TermSet = uint64_t;
inline constexpr size_t most_terms = 64;

constexpr bool holds(TermSet set, size_t term) { return ((set >> term) & 1U) != 0; }

struct SearchQuery {
  std::vector<Term> terms; // In the order typed, each once.
  int64_t entries = 0;     // Of the whole index.
  double average_bytes = 1;
};

// Someone who searches may type the start of a word; someone who prompts does not.
enum class Typed : uint8_t { search, prompt };

SearchQuery parse_query(Index& index, std::string_view text, Typed typed);
double rarity_of(int64_t matching, int64_t entries);

} // namespace wolf::recall
