#include "modules/recall/recall/excerpt.hpp"

#include "formats/cerebrum.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::recall {

size_t best_sentence(Stemmer& stemmer, const SearchQuery& query, std::string_view text) {
  const std::string_view language = stemmer.language_of(text);
  size_t best = 0;
  double best_rarity = 0;
  for (const std::string_view sentence : sentences_of(text)) {
    TermSet terms = 0;
    for (const Word& word : words_of(sentence)) {
      terms |= query.terms_among(stemmer.terms_for(word, language));
    }
    const double rarity = query.rarity_of_all(terms);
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
