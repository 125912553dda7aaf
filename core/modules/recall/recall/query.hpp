#pragma once

#include "modules/recall/recall/index.hpp"

#include <algorithm>

namespace wolf::recall {

struct Term {
  std::string text;
  Word word;                         // As it was typed.
  std::vector<std::string> others{}; // Its stems in the other languages of the index.
  bool is_prefix = false;            // Longer terms that begin with it match too, for less.
  int64_t entries = 0;               // How many match.
  double rarity = 0;                 // BM25's inverse document frequency.

  bool is(std::string_view term) const {
    return term == text || std::ranges::find(others, term) != others.end();
  }
  bool matches(std::string_view term) const {
    return is(term) || (is_prefix && term.starts_with(text));
  }
};

// A set of a query's terms, by their places.
using TermSet = uint64_t;
inline constexpr size_t most_terms = 64;

constexpr bool holds(TermSet set, size_t term) { return ((set >> term) & 1U) != 0; }

// Someone who searches may type the start of a word; someone who prompts does not.
enum class Typed : uint8_t { search, prompt };

struct SearchQuery {
  Typed typed = Typed::search;
  std::vector<Term> terms; // In the order typed, each once.
  int64_t entries = 0;     // Of the whole index.
  double average_bytes = 1;

  double rarity_of_all(TermSet set) const;
  // Those that match one of these terms of the index.
  TermSet terms_among(const std::vector<std::string>& stems) const;
};

SearchQuery parse_query(Index& index, std::string_view text, Typed typed);
double rarity_of(int64_t matching, int64_t entries);

} // namespace wolf::recall
