#include "modules/session/handoff/prompts.hpp"

#include "util/markdown/fences.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <vector>

namespace wolf::handoff {
namespace {

constexpr size_t longest_gist = 400;
constexpr size_t longest_opening = 200;
constexpr size_t shortest_opening = 30; // A title or a greeting does not say what is wanted.

// All lists are in lower case and without apostrophes, as `plain_words` gives a prompt.
constexpr std::string_view assent_words =
    "again ahead carry continue do done fine go going good great it ja keep lgtm looks next no ok "
    "okay on please proceed resume retry sounds sure thank thanks that try weiter y yeah yep yes "
    "you – — … 👍 bitte danke gut mach allez continuez merci oui vas adelante continua continúa "
    "gracias sigue sim sí sì vale Да Давай Дальше Продолжай Спасибо Хорошо да давай дальше "
    "продолжай спасибо хорошо 好 好的 是的 可以 继续 请继续 谢谢 はい 続けて 続けてください "
    "お願いします 네 계속 계속해";
// As in "do 2" and "fix 1-3", which only point into the last answer.
constexpr std::string_view pointing_words =
    "and apply do fix lets number option pick step take to with";
constexpr std::string_view chore_words =
    "a all an and branch can changes commit commits create everything for get lets main make merge "
    "new now open pr pull push rebase request ship the them then these this those to up we with";
constexpr std::string_view filler_words =
    "ah cool good great hey hm hmm hmmm nice now oh ok okay please right so thanks well yeah yes";
constexpr std::string_view aside_words =
    "a aside btw by curiosity just note of one out quick quickly side sorry the unrelated way";
constexpr std::string_view question_starts =
    "what |whats |why |how |where |which |who |is |are |does |did |do you |do we |do i |explain |"
    "tell me |show me |can you explain |can you tell |can you show |remind me |question |"
    "was |wie |warum |wo ";
constexpr std::string_view request_starts =
    "can you |could you |would you |will you |can we |could we |i want |i need |id like |"
    "i would like |we need |kannst du ";
constexpr std::string_view follow_up_starts =
    "actually |also |always |and |avoid |btw |but |by the way |do not |dont |for this |from now |"
    "going forward |i |id |im |it |its |ive |just |keep |leave |lets not |make sure |never |no |"
    "nope |not |one more |only |prefer |remember |sorry |stick |still |stop |that |thats |these |"
    "they |this |those |use |wait |we |why |you |important |note that |rule |fyi |for the rest ";
constexpr std::string_view rule_starts =
    " always | avoid | do not | dont | keep | never | only | prefer | use ";
constexpr std::string_view firm_cues =
    " dont | do not | never | always | instead | rather | prefer| avoid | no need | from now on |"
    " going forward | in future | in the future | make sure | better | stick | leave | keep |"
    " stop | we use | why would | i meant | off limits | nie | immer | lieber | statt ";
constexpr std::string_view binding_cues = " must| should| only | has to | have to | may not ";
constexpr std::string_view soft_cues =
    " should| must | only | without | not | no | i think | i want | id | i would | i like | lets |"
    " use | actually | please | too | why did| nicht | kein| bitte ";

// With a space at each end.
std::string plain_words(std::string_view prompt) {
  std::string words = text::lower(text::replace_all(prompt, "’", ""));
  std::erase(words, '\'');
  for (const std::string_view mark : {"，", "。", "、", "！"}) {
    words = text::replace_all(words, mark, " ");
  }
  std::ranges::replace_if(
      words, [](char c) { return static_cast<unsigned char>(c) < 0x80 && !text::is_word(c); }, ' ');
  return " " + text::one_line(words) + " ";
}

int count_cues(std::string_view words, std::string_view cues) {
  const auto count = std::ranges::count_if(
      text::split(cues, '|'), [&](std::string_view cue) { return text::contains(words, cue); });
  return std::min(static_cast<int>(count), 2);
}

// "/model opus" steers the agent, while "/fix the date parser" states work, as may "/etc/hosts".
bool is_bare_slash_command(std::string_view prompt) {
  const std::vector<std::string_view> words = text::split(prompt, ' ');
  return prompt.starts_with('/') && !text::contains(words.front().substr(1), "/") &&
         words.size() <= 3;
}

// Logs, traces and code start with a mark or an indent, or are full of signs and digits.
bool is_typed_prose(std::string_view line) {
  const std::string_view words = knowledge::after_bullet(line).value_or(line);
  // A sentence or a point of a list may well hold figures, as in "Use Node 18".
  const bool is_sentence = !words.empty() && text::is_upper(words.front()) &&
                           (words.ends_with('.') || words.size() < line.size() ||
                            text::starts_with_any(plain_words(words), rule_starts));
  const auto signs = std::ranges::count_if(words, [&](char c) {
    return text::is_digit(c) ? !is_sentence : text::contains("[]{}<>=:;/\\|_$", {&c, 1});
  });
  return !words.empty() && !text::contains(" \t[{<>$#|+", words.substr(0, 1)) &&
         !words.starts_with("❯") && signs * 8 < std::ssize(words);
}

void add_sentences(std::string_view line, std::vector<std::string_view>& sentences) {
  for (size_t start = 0, at = 0; at < line.size(); ++at) {
    if (at + 1 == line.size() ||
        (line[at + 1] == ' ' && text::contains(".!?", line.substr(at, 1)))) {
      sentences.push_back(text::trim(line.substr(start, at + 1 - start)));
      start = at + 1;
    }
  }
}

// Up to the title of a document that is pasted in. A prompt that opens with one is that document.
std::vector<std::string_view> typed_sentences(std::string_view prompt) {
  std::vector<std::string_view> sentences;
  knowledge::Fences fences;
  for (const std::string_view line : text::lines(text::trim(prompt))) {
    if (fences.take(line)) {
      continue;
    }
    if (const knowledge::Heading heading = knowledge::heading_of(line); heading.level == 1) {
      sentences.push_back(heading.title);
      if (sentences.size() > 1) {
        break;
      }
      continue;
    }
    if (sentences.empty() || is_typed_prose(line)) {
      add_sentences(line, sentences);
    }
  }
  return sentences;
}

// Those that fit in `room` bytes, in their order. The firm ones are the last to go.
std::string instructions_among(std::span<const std::string_view> sentences, size_t room) {
  constexpr std::string_view gap = " … ";
  std::map<size_t, std::string_view> chosen;
  for (const bool wants_firm : {true, false}) {
    for (size_t at = 0; at < sentences.size(); ++at) {
      const std::string words = plain_words(sentences[at]);
      const size_t size = gap.size() + sentences[at].size();
      const bool is_wanted = wants_firm
                                 ? text::contains_any(words, firm_cues)
                                 : size <= room && (text::contains_any(words, binding_cues) ||
                                                    text::starts_with_any(words, rule_starts));
      if (is_wanted && chosen.emplace(at, sentences[at]).second) {
        room -= std::min(room, size);
      }
    }
  }
  std::string instructions;
  for (const auto& [at, sentence] : chosen) {
    instructions.append(gap).append(sentence);
  }
  return instructions;
}

// Also after "by the way" or "unrelated".
bool opens_as_question(const std::vector<std::string_view>& words) {
  const auto first = std::ranges::find_if_not(
      words, [](std::string_view word) { return text::is_listed(word, aside_words); });
  return text::starts_with_any(text::join(std::vector(first, words.end()), " ") + " ",
                               question_starts);
}

bool only_points(std::string_view word) {
  return text::is_digit(word.front()) || text::is_listed(word, pointing_words) ||
         text::is_listed(word, assent_words);
}

} // namespace

Intent intent_of(std::string_view prompt) {
  const std::string plain = plain_words(prompt);
  std::vector<std::string_view> words = text::split(plain, ' ');
  std::erase(words, "");
  const auto is_assent = [](std::string_view word) { return text::is_listed(word, assent_words); };
  if (is_bare_slash_command(prompt) || std::ranges::all_of(words, is_assent)) {
    return Intent::assent;
  }
  if (std::ranges::all_of(words, [&](std::string_view word) {
        return is_assent(word) || text::is_listed(word, chore_words);
      })) {
    return Intent::chore;
  }
  words.erase(words.begin(), std::ranges::find_if_not(words, [](std::string_view word) {
                return text::is_listed(word, filler_words);
              }));
  const std::string start = text::join(words, " ") + " ";
  const bool is_request = text::starts_with_any(start, request_starts);
  const bool has_mark = prompt.ends_with('?') || prompt.ends_with("？") || prompt.ends_with("؟");
  if (opens_as_question(words) || (has_mark && !is_request)) {
    return Intent::question;
  }
  // Too short to state work. Yet "use port 6543" still holds later, and so may a sentence in a
  // script without spaces.
  if (start.size() < 16 && (words.size() == 1 || std::ranges::any_of(start, text::is_digit))) {
    const bool is_one_word = words.size() == 1 && text::is_letter(start.front());
    return is_one_word || std::ranges::all_of(words, only_points) ? Intent::chore
                                                                  : Intent::follow_up;
  }
  return !is_request && text::starts_with_any(start, follow_up_starts) ? Intent::follow_up
                                                                       : Intent::work;
}

int weight_of(std::string_view prompt) {
  const std::string words = plain_words(prompt);
  const Intent intent = intent_of(prompt);
  const int cues = 2 * count_cues(words, firm_cues) + count_cues(words, soft_cues);
  return intent == Intent::chore       ? cues - 2
         : intent == Intent::question  ? cues - 1
         : intent == Intent::follow_up ? cues + 1
                                       : cues;
}

std::string gist_of(std::string_view prompt) {
  std::string whole = text::one_line(prompt);
  const std::vector<std::string_view> sentences = typed_sentences(prompt);
  if (whole.size() <= longest_opening || sentences.empty()) {
    return text::shortened(whole, longest_gist);
  }
  if (const std::string prose = text::one_line(text::join(sentences, " "));
      prose.size() <= longest_gist) {
    return prose.size() < whole.size() ? text::shortened(prose + " …", longest_gist) : prose;
  }
  auto opening_end = sentences.begin();
  for (size_t size = 0; opening_end != sentences.end() &&
                        (size < shortest_opening || size + opening_end->size() <= longest_opening);
       ++opening_end) {
    size += opening_end->size();
  }
  const std::string opening = text::shortened(
      text::join(std::vector(sentences.begin(), opening_end), " "), longest_opening);
  const std::string instructions = instructions_among(
      {opening_end, sentences.end()}, longest_gist - std::min(opening.size(), longest_gist));
  return text::shortened(
      text::one_line(instructions.empty() ? text::join(sentences, " ") : opening + instructions),
      longest_gist);
}

} // namespace wolf::handoff
