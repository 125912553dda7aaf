#pragma once

#include "modules/recall/recall/words.hpp"

#include <openwolf/store.hpp>

#include <optional>
#include <unordered_map>

namespace wolf::recall {

// A stored term may end in one of these, which FTS5 takes for a separator and the ranking reads.
inline constexpr char label_mark = ':';
inline constexpr char question_mark = '?';

// Turns words into the terms of the index, with SQLite's own stemmer and case folding.
class Stemmer {
public:
  explicit Stemmer(const Store& index) : index_(index) {}

  // Empty if the word holds no letter or digit.
  const std::string& term_of(const Word& word);
  // Each term with its mark and a space.
  std::string terms_of(std::string_view text);

private:
  std::string tokenised(std::optional<Statement>& tokenizer, std::string_view table,
                        std::string_view word);
  void append(std::string& terms, std::string_view text, std::string_view ending);

  const Store& index_;
  std::optional<Statement> porter_;
  std::optional<Statement> unicode_;
  std::unordered_map<std::string, std::string> known_;
};

} // namespace wolf::recall
