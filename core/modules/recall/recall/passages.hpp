// A message holds some of any prompt's words, so a conversation is judged by the few sentences that
// would be shown.
#pragma once

#include "modules/recall/recall/query.hpp"

namespace wolf::recall {

// Statements that follow each other in one entry.
struct Passage {
  size_t start = 0;
  std::string text{};
  TermSet terms = 0;   // Of the prompt.
  double evidence = 0; // Counted in words that only one entry holds.
  int shared = 0;      // Its telling words that the prompt has too.
  int news = 0;        // Its other telling words, where a figure counts twice.
};

// What kind of prompt it is.
struct PromptForm {
  bool asks = false;
  bool asks_for_fact = false; // Then what the user once ordered counts as stated.
  bool is_pasted = false;     // Then only prose counts, since code and logs repeat themselves.
};

PromptForm form_of(std::string_view prompt);

class PassageReader {
public:
  PassageReader(Stemmer& stemmer, const SearchQuery& prompt, PromptForm form);

  // The evidence of all the prompt's words.
  double expected() const { return most_for(~TermSet{0}) / (1 + pair_bonus); }
  // No passage with only these terms has more evidence.
  double most_for(TermSet terms) const;

  // The one with the most evidence, or else the first; without text if the entry states nothing.
  Passage best_in(const Stored& entry) const;
  // The entry as one passage, questions and all.
  Passage whole(const Stored& entry) const;

private:
  static constexpr double pair_bonus = 0.25;
  struct Sentence;

  std::vector<Sentence> sentences_in(const Stored& entry) const;
  Passage joined(const Sentence* first, const Sentence* end) const;

  Stemmer& stemmer_;
  const SearchQuery& prompt_;
  PromptForm form_;
  std::vector<double> weights_;
};

// Whether each sentence of the passage is in a sentence of `text`, in its telling words.
bool is_said_in(const Passage& passage, std::string_view text);

} // namespace wolf::recall
