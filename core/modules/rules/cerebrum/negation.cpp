#include "modules/rules/cerebrum/negation.hpp"

#include "util/markdown/markdown.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <span>

namespace wolf::cerebrum {
namespace {

using knowledge::CodeSpan;
using Sentence = std::vector<std::string>;

// How far a negation or a condition may lie from its span.
constexpr size_t reach = 120;

Sentence words_of(std::string_view prose) {
  std::string letters = text::lower(text::replace_all(prose, "’", "'"));
  std::ranges::replace_if(
      letters, [](char c) { return !text::is_alnum(c) && c != '\''; }, ' ');
  const std::string spaced = text::one_line(letters);
  Sentence words;
  for (const std::string_view word : text::split(spaced, ' ')) {
    words.emplace_back(word);
  }
  std::erase(words, "");
  return words;
}

bool has_any(const Sentence& words, std::string_view list) {
  return std::ranges::any_of(words,
                             [&](const std::string& word) { return text::is_listed(word, list); });
}

bool drop_last(Sentence& words, std::string_view list) {
  const bool found = !words.empty() && text::is_listed(words.back(), list);
  if (found) {
    words.pop_back();
  }
  return found;
}

bool ends_in_negation(std::string_view before) {
  before = before.substr(before.size() - std::min(before.size(), reach));
  Sentence words = words_of(before.substr(before.find_last_of(".;:!?") + 1));
  if (has_any(words, "if when whenever unless while")) {
    return false;
  }
  drop_last(words, "the a an");
  const bool has_verb = drop_last(words, "use using call calling import importing write add");
  drop_last(words, "ever");
  if (drop_last(words, "avoid")) {
    return !drop_last(words, "to not never don't can't cannot");
  }
  return drop_last(words, "never") ||
         (has_verb && (drop_last(words, "don't dont mustn't shouldn't stop") ||
                       (drop_last(words, "not") && drop_last(words, "do must should"))));
}

// The words up to the end of the clause.
Sentence clause_of(std::string_view after) {
  after = after.substr(0, reach);
  for (const std::string_view end : {". ", ";", ", ", " - ", "—", "–", ": "}) {
    // An exception is often set off by a comma or a dash.
    const size_t at = after.find(end);
    const Sentence next = at == after.npos ? Sentence() : words_of(after.substr(at));
    if (next.empty() || !text::is_listed(next.front(), "unless except without")) {
      after = after.substr(0, at);
    }
  }
  return words_of(after);
}

bool has_condition(const Sentence& clause) {
  return has_any(clause, "without unless except if when whenever where while until before after "
                         "with inside outside alone");
}

void add_quoted(std::string_view rule, size_t from, size_t to, std::vector<CodeSpan>& spans) {
  const std::string_view gap = rule.substr(0, to);
  for (size_t open = gap.find('"', from); open != gap.npos;) {
    const size_t close = gap.find('"', open + 1);
    if (close == gap.npos) {
      return;
    }
    spans.push_back({open, close + 1, gap.substr(open + 1, close - open - 1)});
    open = gap.find('"', close + 1);
  }
}

std::vector<CodeSpan> spans_of(std::string_view rule) {
  std::vector<CodeSpan> spans;
  size_t done = 0;
  for (const CodeSpan& span : knowledge::code_spans(rule)) {
    add_quoted(rule, done, span.begin, spans);
    spans.push_back(span);
    done = span.end;
  }
  add_quoted(rule, done, rule.size(), spans);
  return spans;
}

// How many spans make up "`a`, `b` or `c`". A comma alone may just as well introduce the fix.
size_t list_length(std::string_view rule, std::span<const CodeSpan> spans) {
  constexpr size_t longest_list = 12;
  size_t length = 1;
  for (size_t at = 1; at < std::min(spans.size(), longest_list); ++at) {
    const std::string_view gap =
        text::trim(rule.substr(spans[at - 1].end, spans[at].begin - spans[at - 1].end));
    if (gap == "or" || gap == ", or" || gap == "nor" || gap == "/") {
      length = at + 1;
    } else if (gap != ",") {
      break;
    }
  }
  return length;
}

} // namespace

std::vector<std::string> negated_spans(std::string_view rule) {
  const std::vector<CodeSpan> spans = spans_of(rule);
  std::vector<std::string> negated;
  for (size_t at = 0; at < spans.size(); ++at) {
    const size_t gap = at == 0 ? 0 : spans[at - 1].end;
    if (!ends_in_negation(rule.substr(gap, spans[at].begin - gap))) {
      continue;
    }
    const size_t length = list_length(rule, std::span(spans).subspan(at));
    const Sentence clause = clause_of(rule.substr(spans[at + length - 1].end));
    if (has_condition(clause)) {
      continue;
    }
    const bool ends_in_fix = !clause.empty() && clause.front() == "instead";
    for (const CodeSpan& span : std::span(spans).subspan(at, ends_in_fix ? 1 : length)) {
      if (!text::trim(span.content).empty()) {
        negated.emplace_back(span.content);
      }
    }
  }
  return negated;
}

} // namespace wolf::cerebrum
