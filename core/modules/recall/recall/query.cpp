#include "modules/recall/recall/query.hpp"

#include "modules/recall/recall/english.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace wolf::recall {
namespace {

constexpr size_t query_bytes = 4000;

bool is_one_character(const Word& word) {
  size_t end = 0;
  text::next_character(word.text, end);
  return end == word.text.size();
}

std::vector<Word> telling_words(std::string_view text, Typed typed) {
  std::vector<Word> all = words_of(text::prefix_within(text, query_bytes));
  std::vector<Word> telling;
  for (size_t at = 0; at < all.size(); ++at) {
    const bool ends_pair = all[at].script == Script::unspaced && is_one_character(all[at]) &&
                           at > 0 && all[at - 1].text.ends_with(all[at].text);
    if (!ends_pair && !is_stop_word(all[at].text)) {
      telling.push_back(all[at]);
    }
  }
  return telling.empty() && typed == Typed::search ? all : telling;
}

// Among other words, a short one that the index knows is meant whole: "car" is not "carry".
void count_matches(Term& term, Statement& vocabulary, Typed typed, bool is_alone) {
  const auto entries_up_to = [&](std::string_view stem, std::string_view ending) {
    vocabulary.bind({Verbatim{stem}, Verbatim{ending}});
    return vocabulary.next() ? vocabulary.integer(0) : 0;
  };
  term.entries = entries_up_to(term.text, "");
  const bool may_be_start = typed == Typed::search && term.text.size() >= 3 &&
                            (is_alone || term.entries == 0 || term.word.script != Script::ascii);
  if (may_be_start || (term.word.script == Script::unspaced && is_one_character(term.word))) {
    const int64_t wider = entries_up_to(term.text, "\U0010FFFF");
    term.is_prefix = wider > term.entries;
    term.entries = wider;
  }
  for (const std::string& other : term.others) {
    term.entries += entries_up_to(other, "");
  }
}

// A query is too short to tell its language, so it is read in each that the index holds.
Term term_for(const Word& word, Stemmer& stemmer, const std::vector<std::string>& languages) {
  Term term{"", word};
  for (const std::string& language : languages) {
    for (const std::string& stem : stemmer.terms_for(word, language)) {
      if (term.text.empty()) {
        term.text = stem;
      } else if (!term.is(stem)) {
        term.others.push_back(stem);
      }
    }
  }
  return term;
}

} // namespace

double rarity_of(int64_t matching, int64_t entries) {
  const auto with = static_cast<double>(std::min(matching, entries));
  return std::log(1 + (static_cast<double>(entries) - with + 0.5) / (with + 0.5));
}

double SearchQuery::rarity_of_all(TermSet set) const {
  double sum = 0;
  for (; set != 0; set &= set - 1) {
    sum += terms[static_cast<size_t>(std::countr_zero(set))].rarity;
  }
  return sum;
}

TermSet SearchQuery::terms_among(const std::vector<std::string>& stems) const {
  TermSet found = 0;
  for (size_t at = 0; at < terms.size(); ++at) {
    const auto matches = [&](const std::string& stem) { return terms[at].matches(stem); };
    found |= std::ranges::any_of(stems, matches) ? TermSet{1} << at : 0;
  }
  return found;
}

SearchQuery parse_query(Index& index, std::string_view text, Typed typed) {
  SearchQuery query{.typed = typed, .terms = {}};
  std::vector<std::string> languages = {std::string(english)};
  for (Statement row = index.store().query("SELECT name FROM languages"); row.next();) {
    languages.push_back(row.text(0));
  }
  for (Statement row = index.store().query("SELECT entries, bytes / max(entries, 1) FROM totals");
       row.next();) {
    query.entries = row.integer(0);
    query.average_bytes = std::max(row.real(1), 1.0);
  }
  const std::vector<Word> words = telling_words(text, typed);
  Statement vocabulary = index.store().prepare(
      "SELECT sum(entries) FROM vocabulary WHERE term >= ?1 AND term <= ?1 || ?2");
  for (const Word& word : words) {
    Term term = term_for(word, index.stemmer(), languages);
    if (term.text.empty() || query.terms.size() == most_terms ||
        std::ranges::find(query.terms, term.text, &Term::text) != query.terms.end()) {
      continue;
    }
    count_matches(term, vocabulary, typed, words.size() == 1);
    term.rarity = rarity_of(term.entries, query.entries);
    query.terms.push_back(std::move(term));
  }
  return query;
}

} // namespace wolf::recall
