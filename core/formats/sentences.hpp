// English prose with Markdown, cut into sentences and words.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::knowledge {

struct Term {
  enum class Kind : uint8_t { word, code, mark };

  Kind kind = Kind::word;
  std::string text; // A mark is one of , : ( ) / and ; which also stands for a dash.
  std::string key;  // What phrases are compared with: in lower case, and empty for code.
};

using Terms = std::span<const Term>;

struct Sentence {
  std::string text; // On one line, without bold marks.
  std::vector<Term> terms;
};

std::vector<Sentence> sentences_of(std::string_view prose);

// Drops the first of `phrases` with which `terms` start. Phrases are separated by "|".
bool take(Terms& terms, std::string_view phrases);
// Drops them for as long as there is one.
void skip(Terms& terms, std::string_view phrases);
inline bool starts_with(Terms terms, std::string_view phrases) { return take(terms, phrases); }
bool holds(Terms terms, std::string_view phrases);

} // namespace wolf::knowledge
