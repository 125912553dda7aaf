#include "modules/learning/consolidate/answer.hpp"

#include "util/json/embedded.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <openwolf/json.hpp>

#include <algorithm>
#include <set>

namespace wolf::consolidate {
namespace {

using Words = std::set<std::string>;

bool is_in_word(char c) { return text::is_word(c) || static_cast<unsigned char>(c) > 127; }

// Without the punctuation around them, so db.pool, --force, 1,000 and src/a.ts are one word each.
std::vector<std::string> words_of(std::string_view note) {
  std::string spaced(note);
  for (const std::string_view mark :
       {"“", "”", "‘", "—", "’s ", "'s ", "`", "\"", "(", ")", "[", "]", "{", "}", ";"}) {
    spaced = text::replace_all(spaced, mark, " ");
  }
  std::vector<std::string> words;
  for (std::string_view word : text::split(spaced, ' ')) {
    while (!word.empty() && !is_in_word(word.back())) {
      word.remove_suffix(1);
    }
    word.remove_prefix(std::min(word.find_first_not_of("'*"), word.size()));
    if (!word.empty()) {
      words.emplace_back(word);
    }
  }
  return words;
}

bool has_digit(std::string_view word) { return std::ranges::any_of(word, text::is_digit); }

bool is_identifier(std::string_view word) {
  return has_digit(word) || word.starts_with('-') ||
         word.find_first_of("_./\\:=@$#") != word.npos ||
         std::ranges::any_of(word.substr(1), text::is_upper);
}

void require_facts(std::string_view note, std::string_view merged, const Words& kept) {
  const auto lost = [](std::string_view fact) {
    return Error(text::format("the model's merge leaves out `{}`", fact));
  };
  const std::vector<std::string_view> pieces = text::split(note, '`');
  for (size_t at = 1; at + 1 < pieces.size(); at += 2) {
    if (!text::contains(merged, pieces[at])) {
      throw lost(pieces[at]);
    }
  }
  for (const std::string& word : words_of(note)) {
    if (is_identifier(word) && !kept.contains(word)) {
      throw lost(word);
    }
  }
}

bool denies(std::string_view note) {
  return std::ranges::any_of(words_of(text::lower(note)), [](const std::string& word) {
    return text::is_listed(word, "avoid cannot never no not without") || word.ends_with("n't") ||
           word.ends_with("n’t");
  });
}

// A refusal or a remark in the right form shares few words with the notes.
bool is_about(std::string_view note, std::string_view merged) {
  const std::string whole = text::lower(merged);
  std::vector<std::string> words = words_of(text::lower(note));
  std::erase_if(words, [](const std::string& word) { return word.size() < 4; });
  const auto is_kept = [&](const std::string& word) {
    return text::contains(whole, word.substr(0, 4));
  };
  return 2 * std::ranges::count_if(words, is_kept) >= std::ssize(words);
}

} // namespace

std::string merge_in(std::string_view answer, std::string_view first, std::string_view second) {
  const Json object = jsonc::last_object_in(answer, "merged");
  if (!object["merged"].is_string()) {
    throw Error(object.has("merged") ? "the model finds that they contradict each other"
                                     : "the model's answer is not the JSON that was asked for");
  }
  const std::string line = text::one_line(object["merged"].view());
  std::string merged(knowledge::after_bullet(line).value_or(line));
  if (merged.size() > first.size() + second.size() + 200 || !is_about(first, merged) ||
      !is_about(second, merged)) {
    throw Error("the model's answer differs too much from the two entries to be their merge");
  }
  const std::vector<std::string> words = words_of(merged);
  const Words kept(words.begin(), words.end());
  require_facts(first, merged, kept);
  require_facts(second, merged, kept);
  const std::vector<std::string> given = words_of(text::format("{} {}", first, second));
  for (const std::string& word : kept) {
    if (has_digit(word) && std::ranges::count(given, word) == 0) {
      throw Error(text::format("the model's merge adds `{}`, which neither entry contains", word));
    }
  }
  if ((denies(first) || denies(second)) && !denies(merged)) {
    throw Error("the model's merge leaves out a \"not\" or \"never\"");
  }
  return merged;
}

} // namespace wolf::consolidate
