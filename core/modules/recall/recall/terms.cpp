#include "modules/recall/recall/terms.hpp"

#include "modules/recall/recall/english.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::recall {

std::string Stemmer::tokenised(std::optional<Statement>& tokenizer, std::string_view table,
                               std::string_view word) {
  if (!tokenizer) {
    tokenizer = index_.prepare(text::format("SELECT token FROM {} WHERE input = ?", table));
  }
  std::string term;
  for (tokenizer->bind({Verbatim{word}}); tokenizer->next();) {
    term += tokenizer->view(0);
  }
  return term;
}

const std::string& Stemmer::term_of(const Word& word) {
  const auto [place, is_new] = known_.try_emplace(word.text, word.text);
  std::string& term = place->second;
  if (is_new && word.script == Script::spaced) {
    term = tokenised(unicode_, "folded", term);
  }
  // That stemmer cuts the middle out of anything but a short word of letters.
  constexpr size_t longest_stemmed = 20;
  if (is_new && term.size() <= longest_stemmed && std::ranges::all_of(term, text::is_lower)) {
    term = tokenised(porter_, "stemmed", regular_form(term));
  }
  return term;
}

void Stemmer::append(std::string& terms, std::string_view text, std::string_view ending) {
  for (const Word& word : words_of(text)) {
    if (const std::string& term = term_of(word); !term.empty()) {
      terms.append(term).append(ending);
    }
  }
}

std::string Stemmer::terms_of(std::string_view text) {
  std::string terms;
  const std::string_view label = label_of(text);
  append(terms, label, std::string{label_mark, ' '});
  for (const std::string_view sentence : sentences_of(text.substr(label.size()))) {
    const std::string_view bare = text::trim_end(sentence);
    const bool asks = bare.ends_with('?') || bare.ends_with("？");
    append(terms, sentence, asks ? std::string{question_mark, ' '} : " ");
  }
  return terms;
}

} // namespace wolf::recall
