#include "modules/recall/recall/speech.hpp"

#include "modules/recall/recall/english.hpp"
#include "modules/recall/recall/words.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

namespace wolf::recall {
namespace {

constexpr std::string_view fillers =
    "also and but first good great just next ok okay perfect right so then yeah yes";
constexpr std::string_view lasting =
    " always | never | must | only | remember | use | keep | sure | note ";
constexpr std::string_view users_requests =
    " please | can you | could you | can we | could we | let s | lets | i want ";
constexpr std::string_view users_orders =
    "add address analyse analyze apply build check clean commit continue create delete deploy "
    "explain fix go implement investigate look make mark merge move now open pull push put read "
    "rebase refactor remove rename replace resolve review run show switch test try update write";
constexpr std::string_view users_questions =
    " what | which | where | when | who | why | how | remind | tell me | do you remember ";
constexpr std::string_view assistants_steps =
    " let me | let s | now | i ll | i will | i need to | i m going to | here s | here is ";

// In lower case, each between spaces, from the first that is no filler.
std::string spaced_words(std::string_view sentence) {
  std::string spaced = " ";
  for (const Word& word : words_of(sentence)) {
    if (spaced.size() > 1 || !text::is_listed(word.text, fillers)) {
      spaced.append(word.text).append(" ");
    }
  }
  return spaced;
}

// Any verb can open one, as in "regenerate the fixtures".
bool is_order(std::string_view words) {
  const std::string_view first = words.substr(1, words.find(' ', 1) - 1);
  const bool has_object =
      text::starts_with_any(words.substr(1 + first.size()), " the | a | an | all | my | our ");
  return text::contains_any(words, users_requests) || text::is_listed(first, users_orders) ||
         (has_object && !is_stop_word(first) && !is_small_talk(first));
}

} // namespace

bool asks_for_fact(std::string_view sentence) {
  return speech_of(sentence, true) == Speech::question &&
         text::contains_any(spaced_words(sentence),
                            " which | what | where | when | who | how many | how long ");
}

Speech speech_of(std::string_view sentence, bool is_users) {
  const std::string words = spaced_words(sentence);
  const std::string_view bare = text::trim_end(sentence);
  const bool has_mark = bare.ends_with('?') || bare.ends_with("？");
  const bool is_lasting = text::contains_any(words, lasting);
  if (!is_users) {
    const bool is_step =
        text::starts_with_any(words, assistants_steps) && (!is_lasting || bare.ends_with(':'));
    return has_mark ? Speech::question : is_step ? Speech::step : Speech::statement;
  }
  // "When a deploy fails, we roll back." asks nothing.
  if (text::starts_with_any(words, users_questions) && !bare.ends_with('.')) {
    return Speech::question;
  }
  if (is_order(words) && !is_lasting && !text::contains_any(words, " remind | tell me ")) {
    return Speech::step;
  }
  return has_mark || text::contains_any(words, " remind me | tell me ") ? Speech::question
                                                                        : Speech::statement;
}

} // namespace wolf::recall
