#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::recall {

enum class Script : uint8_t {
  ascii,
  spaced,  // Other letters, of a language that parts its words.
  unspaced // Chinese, Japanese, Korean and Thai.
};

struct Word {
  std::string text; // ASCII letters are in lower case.
  Script script = Script::ascii;
};

// An identifier gives itself and its parts. Unspaced text gives each pair of neighbouring
// characters and then its last one, so that every character starts a word.
std::vector<Word> words_of(std::string_view text);

// Sentences and lines, which together are all of `text`.
std::vector<std::string_view> sentences_of(std::string_view text);

// The "Topic:" that a text begins with; empty if it has none.
std::string_view label_of(std::string_view text);

} // namespace wolf::recall
