#include "modules/recall/recall/excerpt.hpp"

#include "formats/cerebrum.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::recall {

size_t best_sentence(Stemmer& stemmer, const SearchQuery& query, std::string_view text) {
  size_t best = 0;
  double best_rarity = 0;
  for (const std::string_view sentence : sentences_of(text)) {
    const std::vector<Word> words = words_of(sentence);
    double rarity = 0;
    for (const Term& term : query.terms) {
      const auto matches = [&](const Word& word) { return term.matches(stemmer.term_of(word)); };
      rarity += std::ranges::any_of(words, matches) ? term.rarity : 0;
    }
    if (rarity > best_rarity) {
      best = static_cast<size_t>(sentence.data() - text.data());
      best_rarity = rarity;
    }
  }
  return best;
}

std::string excerpt_of(std::string_view text, size_t focus, size_t characters) {
  const size_t body = std::min(text.find('\n'), text.size());
  if (const std::string title = knowledge::dated_title(text.substr(0, body));
      !title.empty() && body < text.size()) {
    return text::shortened(title, characters / 2) + ": " +
           excerpt_of(text.substr(body), std::max(focus, body) - body,
                      characters - std::min(title.size(), characters / 2));
  }
  const bool skips = focus > characters / 2 && text.size() > characters;
  const std::string_view shown =
      skips ? text.substr(focus) : knowledge::after_bullet(text).value_or(text);
  return text::shortened((skips ? "… " : "") + text::one_line(shown), characters);
}

} // namespace wolf::recall
