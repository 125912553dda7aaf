#include "util/text/tokens.hpp"

#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

namespace wolf::text {
namespace {

// Hundredths of a token, fitted by least squares on 731 files of code and prose.
namespace weight {
constexpr int word_after_space = 94;
constexpr int word_after_mark = 121;
constexpr int other_word = 128;
constexpr int camel_hump = 94;
constexpr int late_letter = 13;
constexpr int repeated_capital = 4;
constexpr int piled_consonant = 29;
constexpr int letter_digit_switch = 6;
constexpr int digit_group = 107;
constexpr int punctuation_run = 98;
constexpr int late_mark = 12;
constexpr int newline_run = 109;
constexpr int space_run = 102;
constexpr int non_ascii_run = 48;
} // namespace weight

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool is_newline(char c) { return c == '\n' || c == '\r'; }
bool is_blank(char c) { return is_space(c) && !is_newline(c); }
bool is_mark(char c) { return is_ascii(c) && !is_alnum(c) && !is_space(c); }
bool is_vowel(char c) {
  const char l = lower(c);
  return l == 'a' || l == 'e' || l == 'i' || l == 'o' || l == 'u' || l == 'y';
}

int character_weight(char32_t c) {
  if (c >= 0x10000) {
    return 200;
  }
  if (c >= 0x3400 && c <= 0x9FFF) { // Han
    return 65;
  }
  if (c >= 0x3040 && c <= 0x30FF) { // Kana
    return 70;
  }
  if (c >= 0xAC00 && c <= 0xD7AF) { // Hangul
    return 55;
  }
  return c >= 0x800 ? 104 : 20;
}

class Estimate {
public:
  explicit Estimate(std::string_view text) : text_(text) {}

  int64_t hundredths() {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (is_letter(c)) {
        word();
      } else if (is_blank(c)) {
        spaces();
      } else if (is_digit(c)) {
        digits();
      } else if (is_newline(c)) {
        total_ += is_mark(previous()) ? 0 : weight::newline_run;
        skip(is_newline);
      } else if (is_ascii(c)) {
        punctuation();
      } else {
        non_ascii();
      }
    }
    return total_;
  }

private:
  char previous() const { return at_ > 0 ? text_[at_ - 1] : '\n'; }
  char current() const { return at_ < text_.size() ? text_[at_] : '\n'; }

  template <class Test> size_t skip(Test test) {
    const size_t start = at_;
    while (at_ < text_.size() && test(text_[at_])) {
      ++at_;
    }
    return at_ - start;
  }

  void word() {
    total_ += mark_joins_word_       ? weight::word_after_mark
              : is_blank(previous()) ? weight::word_after_space
                                     : weight::other_word;
    total_ += is_digit(previous()) ? weight::letter_digit_switch : 0;
    mark_joins_word_ = false;
    int length = 0;
    int consonants = 0;
    for (char last = ' '; is_letter(current()); last = text_[at_++]) {
      const char c = current();
      if (is_upper(c) && is_lower(last)) {
        total_ += weight::camel_hump;
        length = consonants = 0;
      }
      consonants = is_vowel(c) ? 0 : consonants + 1;
      total_ += (++length >= 9 ? weight::late_letter : 0) +
                (is_upper(c) && is_upper(last) ? weight::repeated_capital : 0) +
                (consonants >= 3 ? weight::piled_consonant : 0);
    }
  }

  void spaces() {
    const size_t count = skip(is_blank);
    total_ += (count >= 2 ? weight::space_run : 0) + (is_digit(current()) ? weight::space_run : 0);
  }

  void digits() {
    total_ += is_letter(previous()) ? weight::letter_digit_switch : 0;
    total_ += static_cast<int64_t>((skip(is_digit) + 2) / 3) * weight::digit_group;
  }

  void punctuation() {
    const bool after_space = previous() == ' ';
    const size_t start = at_;
    // The tokenizer joins a lone mark to the word after it, unless a space has claimed the mark.
    mark_joins_word_ = skip(is_mark) == 1 && is_letter(current()) && !after_space;
    total_ += mark_joins_word_ ? 0 : weight::punctuation_run;
    for (size_t mark = start + 2; mark < at_; ++mark) {
      total_ += text_[mark] != text_[mark - 1] ? weight::late_mark : 0;
    }
  }

  void non_ascii() {
    total_ += weight::non_ascii_run;
    while (!is_ascii(current())) {
      total_ += character_weight(next_character(text_, at_));
    }
  }

  std::string_view text_;
  size_t at_ = 0;
  int64_t total_ = 0;
  bool mark_joins_word_ = false;
};

} // namespace

int64_t estimate_tokens(std::string_view text) { return (Estimate(text).hundredths() + 50) / 100; }

} // namespace wolf::text
