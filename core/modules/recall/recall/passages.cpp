#include "modules/recall/recall/passages.hpp"

#include "modules/recall/recall/english.hpp"
#include "modules/recall/recall/ranking.hpp"
#include "modules/recall/recall/speech.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <set>

namespace wolf::recall {
namespace {

constexpr size_t passage_bytes = 240;
constexpr size_t sentence_bytes = 320; // Of a passage that is one sentence.
// A longer prompt is mostly pasted: a log, a review, a terminal.
constexpr size_t longest_typed = 400;
constexpr size_t pair_reach = 3;
// Steeper than for notes: what a project talks about all the time singles out no message.
constexpr double passage_rarity_exponent = 0.7;
constexpr double small_talk_weight = 0.25;

bool is_telling(const Word& word) {
  return word.script == Script::unspaced
             ? !is_everyday_pair(word.text)
             : !is_stop_word(word.text) && !is_everyday_word(word.text) &&
                   !is_small_talk(word.text);
}

// Any two logs share hours, minutes and counts.
bool is_small_number(std::string_view word) {
  return word.size() <= 2 && std::ranges::all_of(word, text::is_digit);
}

// A URL or a hash. It falls into many rare words, and is repeated whatever the subject.
bool is_address(std::string_view token) {
  constexpr size_t shortest_hash = 8;
  return text::contains(token, "://") || std::ranges::any_of(words_of(token), [](const Word& word) {
           return word.text.size() >= shortest_hash &&
                  word.text.find_first_not_of("0123456789abcdef") == text::npos;
         });
}

// Each with whether it is part of an address.
std::vector<std::pair<Word, bool>> marked_words(std::string_view sentence) {
  std::vector<std::pair<Word, bool>> words;
  for (const std::string_view token : text::split(sentence, ' ')) {
    const bool in_address = is_address(token);
    for (Word& word : words_of(token)) {
      words.emplace_back(std::move(word), in_address);
    }
  }
  return words;
}

std::vector<std::string_view> short_sentences(std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::string_view rest : sentences_of(text)) {
    while (rest.size() > sentence_bytes) {
      const std::string_view start = text::prefix_within(rest, sentence_bytes);
      const size_t space = start.rfind(' ');
      parts.push_back(start.substr(0, space > sentence_bytes / 2 ? space : text::npos));
      rest.remove_prefix(parts.back().size());
    }
    parts.push_back(rest);
  }
  return parts;
}

// A heading, the number of a list's next item, or a line that announces what follows.
bool leads_on(std::string_view sentence) {
  const std::string_view bare = text::trim(sentence);
  return bare.starts_with('#') || bare.ends_with(':') || bare.ends_with(":**") ||
         (bare.size() <= 4 && bare.ends_with('.') && text::is_digit(bare.front())) ||
         bare.find_first_not_of("`-|") == text::npos;
}

// Without a word of English grammar, a line of ASCII is a command, code or output.
bool is_prose(std::string_view sentence, std::string_view language) {
  return language != english || std::ranges::any_of(words_of(sentence), [](const Word& word) {
           return word.script != Script::ascii || (word.text.size() > 1 && is_stop_word(word.text));
         });
}

} // namespace

PromptForm form_of(std::string_view prompt) {
  const std::vector<std::string_view> sentences = sentences_of(prompt);
  const auto is_question = [](std::string_view sentence) {
    return speech_of(sentence, true) == Speech::question;
  };
  return {.asks = std::ranges::any_of(sentences, is_question),
          .asks_for_fact = std::ranges::any_of(sentences, asks_for_fact),
          .is_pasted = prompt.size() > longest_typed};
}

struct PassageReader::Sentence {
  size_t start = 0;
  std::string_view text{};
  bool states = false;
  TermSet terms = 0;
  TermSet paired = 0; // Those that stand close to their neighbour in the prompt.
  int shared = 0;
  int news = 0;
};

PassageReader::PassageReader(Stemmer& stemmer, const SearchQuery& prompt, PromptForm form)
    : stemmer_(stemmer), prompt_(prompt), form_(form) {
  for (const Term& term : prompt.terms) {
    const bool says_little = is_small_talk(term.word.text) || is_small_number(term.word.text);
    const double weight = weight_of(term, prompt.entries, passage_rarity_exponent);
    weights_.push_back(says_little ? std::min(weight, small_talk_weight) : weight);
  }
}

double PassageReader::most_for(TermSet terms) const {
  double sum = 0;
  for (size_t term = 0; term < weights_.size(); ++term) {
    sum += holds(terms, term) ? weights_[term] : 0;
  }
  return sum * (1 + pair_bonus);
}

std::vector<PassageReader::Sentence> PassageReader::sentences_in(const Stored& entry) const {
  const std::string_view language = stemmer_.language_of(entry.text);
  const bool is_users = entry.role == "user";
  std::vector<Sentence> sentences;
  for (const std::string_view part : short_sentences(entry.text)) {
    const Speech speech = speech_of(part, is_users);
    Sentence sentence{.start = static_cast<size_t>(part.data() - entry.text.data()),
                      .text = part,
                      .states = speech == Speech::statement ||
                                (speech == Speech::step && is_users && form_.asks_for_fact)};
    const bool counts = !form_.is_pasted || is_users || is_prose(part, language);
    std::vector<TermSet> found; // For each word.
    for (const auto& [word, in_address] : marked_words(part)) {
      const TermSet asked = prompt_.terms_among(stemmer_.terms_for(word, language));
      const TermSet own = counts && !in_address ? asked : 0;
      for (size_t back = 1; back <= std::min(pair_reach, found.size()); ++back) {
        const TermSet near = found[found.size() - back];
        const TermSet neighbours = near & (own << 1U | own >> 1U);
        sentence.paired |= neighbours != 0 ? neighbours | own : 0;
      }
      found.push_back(own);
      sentence.terms |= own;
      (asked != 0 ? sentence.shared : sentence.news) += is_telling(word) ? 1 : 0;
      sentence.news +=
          asked == 0 && !in_address && std::ranges::any_of(word.text, text::is_digit) ? 1 : 0;
    }
    sentences.push_back(sentence);
  }
  return sentences;
}

Passage PassageReader::joined(const Sentence* first, const Sentence* end) const {
  Passage passage;
  TermSet paired = 0;
  for (const Sentence* sentence = first; sentence != end; ++sentence) {
    passage.start = first->start;
    passage.text += sentence->text;
    passage.terms |= sentence->terms;
    passage.shared += sentence->shared;
    passage.news += sentence->news;
    paired |= sentence->paired;
  }
  passage.evidence = most_for(paired) + most_for(passage.terms & ~paired) / (1 + pair_bonus);
  return passage;
}

Passage PassageReader::best_in(const Stored& entry) const {
  const std::vector<Sentence> sentences = sentences_in(entry);
  const Sentence* const last = sentences.data() + sentences.size();
  Passage best;
  for (const Sentence* first = sentences.data(); first != last; ++first) {
    if (!first->states || (first->terms == 0 && (!best.text.empty() || leads_on(first->text)))) {
      continue;
    }
    const Sentence* end = first + 1;
    while (end != last && end->states && !end->text.starts_with('#') &&
           end->start + end->text.size() - first->start <= passage_bytes) {
      ++end;
    }
    while (end - 1 != first && (end - 1)->terms == 0 && leads_on((end - 1)->text)) {
      --end;
    }
    if (Passage passage = joined(first, end);
        best.text.empty() || passage.evidence > best.evidence) {
      best = std::move(passage);
    }
  }
  return best;
}

Passage PassageReader::whole(const Stored& entry) const {
  const std::vector<Sentence> sentences = sentences_in(entry);
  return joined(sentences.data(), sentences.data() + sentences.size());
}

bool is_said_in(const Passage& passage, std::string_view text) {
  const auto words_in = [](std::string_view sentence, bool only_telling) {
    std::set<std::string> words;
    for (const Word& word : words_of(sentence)) {
      if (!only_telling || is_telling(word)) {
        words.insert(word.text);
      }
    }
    return words;
  };
  std::vector<std::set<std::string>> unsaid;
  for (const std::string_view sentence : sentences_of(passage.text)) {
    unsaid.push_back(words_in(sentence, true));
  }
  for (const std::string_view sentence : sentences_of(text)) {
    const std::set<std::string> said = words_in(sentence, false);
    std::erase_if(unsaid, [&](const auto& words) { return std::ranges::includes(said, words); });
  }
  return unsaid.empty();
}

} // namespace wolf::recall
