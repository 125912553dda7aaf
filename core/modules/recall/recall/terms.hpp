#pragma once

#include "modules/recall/recall/snowball.hpp"
#include "modules/recall/recall/words.hpp"

#include <openwolf/store.hpp>

#include <map>
#include <optional>
#include <unordered_map>

namespace wolf::recall {

// A stored term may end in one of these, which FTS5 takes for a separator and the ranking reads.
inline constexpr char label_mark = ':';
inline constexpr char question_mark = '?';

// Gives `visit` each term of what Stemmer::terms_of made, and its mark or a space.
template <class Visit> void for_each_term(std::string_view terms, Visit visit) {
  for (size_t end = terms.find(' '); end != terms.npos; end = terms.find(' ')) {
    const std::string_view term = terms.substr(0, end);
    terms.remove_prefix(end + 1);
    const bool is_marked = term.ends_with(label_mark) || term.ends_with(question_mark);
    visit(term.substr(0, is_marked ? end - 1 : end), is_marked ? term.back() : ' ');
  }
}

// Turns words into the terms of the index.
class Stemmer {
public:
  explicit Stemmer(const Store& index) : index_(index) {}

  std::string_view language_of(std::string_view text) { return snowball_.language_of(text); }
  // None if the word holds no letter or digit. Two if its stem depends on its accents, so that it
  // is found in its other forms and also when it is typed without them.
  const std::vector<std::string>& terms_for(const Word& word, std::string_view language);
  // Each term with its mark and a space. It adds the text's language to those of the index.
  std::string terms_of(std::string_view text);

private:
  std::string without_accents(std::string_view word);

  const Store& index_;
  Snowball snowball_;
  std::optional<Statement> folding_;
  // By language and word.
  std::map<std::string, std::unordered_map<std::string, std::vector<std::string>>> known_;
};

} // namespace wolf::recall
