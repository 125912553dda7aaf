#include "modules/recall/recall/words.hpp"

#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <optional>

namespace wolf::recall {
namespace {

// Longer runs are encoded data, and their start is enough to find them by.
constexpr size_t word_bytes = 64;

bool is_within(char32_t c, std::initializer_list<std::pair<char32_t, char32_t>> ranges) {
  return std::ranges::any_of(ranges,
                             [&](auto range) { return c >= range.first && c <= range.second; });
}

// None for what parts words.
std::optional<Script> script_of(char32_t c) {
  if (c < 0x80) {
    return text::is_word(static_cast<char>(c)) ? std::optional(Script::ascii) : std::nullopt;
  }
  if (is_within(c, {{0x0E01, 0x0E5B},     // Thai
                    {0x3005, 0x3007},     // Repeat marks
                    {0x3041, 0x30FA},     // Kana
                    {0x30FC, 0x30FF},     // Its long vowel
                    {0x3400, 0x9FFF},     // Han
                    {0xAC00, 0xD7AF},     // Hangul
                    {0xF900, 0xFAFF},     // Han variants
                    {0xFF66, 0xFF9F},     // Narrow kana
                    {0x20000, 0x323AF}})) // Rare Han
  {
    return Script::unspaced;
  }
  const bool is_mark =
      is_within(c, {{0x80, 0xBF}, {0x2000, 0x30FB}, {0xFE00, 0xFFFF}, {0x1F000, 0x1FFFF}});
  return is_mark ? std::nullopt : std::optional(Script::spaced);
}

bool starts_hump(std::string_view name, size_t at) {
  const bool ends_acronym = at + 2 < name.size() && text::is_lower(name[at + 1]);
  return text::is_upper(name[at]) && (text::is_lower(name[at - 1]) || ends_acronym);
}

void add_word(std::string_view word, std::vector<Word>& words) {
  const bool is_ascii = std::ranges::all_of(word, text::is_word);
  words.push_back({text::lower(word), is_ascii ? Script::ascii : Script::spaced});
}

void add_identifier(std::string_view name, std::vector<Word>& words) {
  std::vector<std::string_view> parts;
  for (size_t begin = 0, at = 0; at <= name.size(); ++at) {
    const bool is_gap = at == name.size() || name[at] == '_';
    if (is_gap || (at > begin && starts_hump(name, at))) {
      if (at > begin) {
        parts.push_back(name.substr(begin, at - begin));
      }
      begin = is_gap ? at + 1 : at;
    }
  }
  if (parts.size() > 1) {
    add_word(text::join(parts, ""), words);
  }
  for (const std::string_view part : parts) {
    add_word(part, words);
  }
}

void add_pairs(std::string_view run, std::vector<Word>& words) {
  for (size_t at = 0; at < run.size();) {
    const size_t begin = at;
    text::next_character(run, at);
    size_t end = at;
    if (end < run.size()) {
      text::next_character(run, end);
    }
    words.push_back({std::string(run.substr(begin, end - begin)), Script::unspaced});
  }
}

size_t end_of_run(std::string_view text, size_t at, bool unspaced) {
  for (size_t next = at; at < text.size(); at = next) {
    const std::optional<Script> script = script_of(text::next_character(text, next));
    if (!script || (script == Script::unspaced) != unspaced) {
      break;
    }
  }
  return at;
}

} // namespace

std::vector<Word> words_of(std::string_view text) {
  std::vector<Word> words;
  for (size_t at = 0; at < text.size();) {
    const size_t begin = at;
    const std::optional<Script> script = script_of(text::next_character(text, at));
    if (!script) {
      continue;
    }
    at = end_of_run(text, at, script == Script::unspaced);
    const std::string_view run = text.substr(begin, at - begin);
    if (script == Script::unspaced) {
      add_pairs(run, words);
    } else if (run.size() == 1 && text::is_letter(run[0]) && text.substr(at).starts_with("++")) {
      words.push_back({text::lower(run) + "pp"});
    } else if (run.size() == 1 && text::is_letter(run[0]) && text.substr(at).starts_with('#')) {
      words.push_back({text::lower(run) + "sharp"});
    } else {
      add_identifier(text::prefix_within(run, word_bytes), words);
    }
  }
  return words;
}

std::vector<std::string_view> sentences_of(std::string_view text) {
  std::vector<std::string_view> sentences;
  for (size_t begin = 0, end = 1; end <= text.size(); ++end) {
    const std::string_view sentence = text.substr(begin, end - begin);
    if (end == text.size() || sentence.ends_with('\n') || sentence.ends_with("。") ||
        sentence.ends_with("？") ||
        (text[end] == ' ' && std::string_view(".!?").find(sentence.back()) != text.npos)) {
      sentences.push_back(sentence);
      begin = end;
    }
  }
  return sentences;
}

std::string_view label_of(std::string_view text) {
  constexpr size_t label_bytes = 48;
  const size_t colon = text.substr(0, label_bytes).find_first_of(":\n|?!");
  const bool is_label = colon != text.npos && (text.substr(colon).starts_with(": ") ||
                                               text.substr(colon).starts_with(":**"));
  return is_label && std::ranges::count(text.substr(0, colon), ' ') <= 4 ? text.substr(0, colon)
                                                                         : std::string_view();
}

} // namespace wolf::recall
