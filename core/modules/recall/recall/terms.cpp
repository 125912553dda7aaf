#include "modules/recall/recall/terms.hpp"

#include "formats/citation.hpp"
#include "modules/recall/recall/english.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::recall {

std::string Stemmer::without_accents(std::string_view word) {
  if (!folding_) {
    folding_ = index_.prepare("SELECT token FROM folded WHERE input = ?");
  }
  std::string plain;
  for (folding_->bind({Verbatim{word}}); folding_->next();) {
    plain += folding_->view(0);
  }
  return plain;
}

const std::vector<std::string>& Stemmer::terms_for(const Word& word, std::string_view language) {
  const auto [place, is_new] = known_[std::string(language)].try_emplace(word.text);
  std::vector<std::string>& terms = place->second;
  if (!is_new) {
    return terms;
  }
  if (word.script == Script::unspaced || std::ranges::any_of(word.text, text::is_digit)) {
    terms = {word.script == Script::spaced ? without_accents(word.text) : word.text};
  } else if (word.script == Script::ascii) {
    terms = {snowball_.stem(regular_form(word.text), language)};
  } else {
    terms = {snowball_.stem(regular_form(without_accents(word.text)), language),
             without_accents(snowball_.stem(knowledge::folded(word.text), language))};
    terms.resize(terms[0] == terms[1] ? 1 : 2);
  }
  std::erase(terms, "");
  return terms;
}

std::string Stemmer::terms_of(std::string_view text) {
  const std::string_view language = language_of(text);
  if (language != english) {
    index_.run("INSERT OR IGNORE INTO languages VALUES(?)", {Verbatim{language}});
  }
  std::string terms;
  const auto append = [&](std::string_view part, std::string_view ending) {
    for (const Word& word : words_of(part)) {
      for (const std::string& term : terms_for(word, language)) {
        terms.append(term).append(ending);
      }
    }
  };
  const std::string_view label = label_of(text);
  append(label, std::string{label_mark, ' '});
  for (const std::string_view sentence : sentences_of(text.substr(label.size()))) {
    const std::string_view bare = text::trim_end(sentence);
    const bool asks = bare.ends_with('?') || bare.ends_with("？");
    append(sentence, asks ? std::string{question_mark, ' '} : " ");
  }
  return terms;
}

} // namespace wolf::recall
