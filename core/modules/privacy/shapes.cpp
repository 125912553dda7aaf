#include "modules/privacy/shapes.hpp"

#include "modules/privacy/values.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::privacy {
namespace {

constexpr size_t shortest_password = 6;
constexpr size_t shortest_strong = 7;
constexpr size_t shortest_generated = 12;
constexpr size_t shortest_drawn_run = 8;

constexpr std::string_view about_secrets =
    " auth credential credentials creds hash key keys pass passphrase passwd password passwords "
    "pw pwd secret secrets token tokens ";
constexpr std::string_view common_variables =
    " arg args config data input line name param result self text this tmp val value ";
constexpr std::string_view stand_ins =
    " bad bar changeme dummy example expired foo incorrect invalid mock placeholder sample test "
    "testing testpass testpassword valid wrong ";
constexpr std::string_view qualifiers =
    " a abc access admin api my new old other refresh some user ";
// With a number, each is a standard or a type.
constexpr std::string_view numbered_terms =
    " aes argon auth base blake bug bytes chacha char cp cve ecdsa ed es float hmac hs http id int "
    "ipv iso issue ldap line md mt node oauth pbkdf pkcs pr ps python rfc rs rsa scram secp sha "
    ""
    "ssl step tls uint utf uuid uuidv v varchar win x ";

// Calls `visit` with each run of letters, split at the humps of camelCase.
template <class Visit> void each_word(std::string_view value, Visit visit) {
  for (size_t at = 0; at < value.size();) {
    size_t end = skip(value, at, text::is_upper);
    if (text::is_lower(char_at(value, end))) {
      end = end > at + 1 ? end - 1 : skip(value, end, text::is_lower);
    }
    if (end > at) {
      visit(value.substr(at, end - at));
    }
    at = std::max(end, at + 1);
  }
}

struct WordCount {
  size_t all = 0;
  size_t listed = 0;
};

WordCount words_in(std::string_view value, std::string_view list) {
  WordCount words;
  each_word(value, [&](std::string_view word) {
    ++words.all;
    words.listed += is_listed(word, list) ? 1U : 0U;
  });
  return words;
}

size_t count_of(std::string_view value, std::string_view set) {
  return static_cast<size_t>(
      std::ranges::count_if(value, [set](char c) { return is_one_of(text::lower(c), set); }));
}

bool can_be_said(std::string_view word) {
  const size_t letters_per_vowel = count_of(word, "jqxz") > 0 ? 3 : word.size() < 8 ? 7 : 5;
  return word.size() >= 3 && count_of(word, "aeiouy") * letters_per_vowel >= word.size();
}

bool is_mostly_words(std::string_view value) {
  const bool is_mixed = std::ranges::any_of(value, text::is_lower);
  size_t spelled = 0;
  each_word(value, [&](std::string_view word) {
    // Chance spells many of three letters, and many in capitals.
    const bool is_doubtful = word.size() == 3 || (is_mixed && text::is_upper(word.back()));
    spelled += !can_be_said(word) ? 0 : is_doubtful ? 2 : word.size();
  });
  return spelled * 5 > static_cast<size_t>(std::ranges::count_if(value, text::is_alnum)) * 3;
}

size_t humps_of(std::string_view value) {
  size_t humps = 0;
  for (size_t at = 1; at < value.size(); ++at) {
    humps += text::is_upper(value[at]) && text::is_lower(value[at - 1]) ? 1U : 0U;
  }
  return humps;
}

// camelCase has its abbreviations, but few parts of one or two letters.
bool is_jumbled(std::string_view letters) {
  size_t all = 0;
  size_t odd = 0;
  each_word(letters, [&](std::string_view word) {
    ++all;
    odd += word.size() <= 2 || text::is_upper(word.back()) ? 1U : 0U;
  });
  return humps_of(letters) >= 2 && odd >= 3 && odd * 3 >= all;
}

int numbers_in(std::string_view value) {
  int numbers = 0;
  for (size_t at = 0; at < value.size(); ++at) {
    numbers += text::is_digit(value[at]) && !text::is_digit(char_at(value, at + 1)) ? 1 : 0;
  }
  return numbers;
}

bool has_digit(std::string_view value) { return std::ranges::any_of(value, text::is_digit); }

bool is_one_token(std::string_view value) {
  return std::ranges::none_of(
      value, [](char c) { return c == ' ' || static_cast<unsigned char>(c) > 127; });
}

bool has_symbol(std::string_view value) {
  return value.find_first_of("@#$%^+!&*~", 1) < value.size() - 1;
}

// sha256, AES-256-GCM, uint32_t, argon2id, 32-byte, 0x1F, #f8f8f2
bool is_term(std::string_view value) {
  if (value.ends_with("-byte") || value.ends_with("-bit") ||
      (value.starts_with("0x") && value.size() < 24) ||
      (value.starts_with('#') && count_of(value, "0123456789abcdef") + 1 == value.size())) {
    return true;
  }
  const size_t letters = skip(value, 0, text::is_letter);
  return value.size() <= 20 && is_listed(value.substr(0, letters), numbered_terms) &&
         std::ranges::all_of(value,
                             [](char c) { return text::is_word(c) || is_one_of(c, "-."); }) &&
         (letters > 1 || value.size() < shortest_drawn_run || value.find('.') != value.npos) &&
         (text::is_digit(char_at(value, letters)) || char_at(value, letters) == '-') &&
         humps_of(value) == 0;
}

// Words and small numbers between separators: oauth2-proxy, db/prod/v2, login.v2.ts, EIP-6963
bool is_joined_name(std::string_view value) {
  constexpr std::string_view separators = "-_./:";
  if (value.size() > 3 && is_one_of(value[value.size() - 3], "-_@") &&
      value[value.size() - 2] == 'v') {
    return true;
  }
  if (value.find_first_of(separators) == value.npos || has_symbol(value) || value.ends_with('!')) {
    return false;
  }
  return value.find_first_of("./:") != value.npos || std::ranges::none_of(value, text::is_lower) ||
         (std::ranges::none_of(value, text::is_upper) && count_of(value, "0123456789") <= 2);
}

} // namespace

bool looks_random(std::string_view value, size_t shortest) {
  if (value.size() > longest_harmless) {
    return is_one_token(value);
  }
  if (value.size() < shortest || !is_one_token(value) ||
      std::ranges::none_of(value, text::is_letter) || is_term(value)) {
    return false;
  }
  return has_digit(value) || (humps_of(value) >= 4 && is_jumbled(value)) ||
         value.find_first_of("@#$%^+", 1) < value.size() - 1 ||
         is_generated(value, shortest_generated);
}

bool is_generated(std::string_view value, size_t shortest) {
  if (value.size() > longest_harmless) {
    return is_one_token(value) && !text::contains(value.substr(0, 16), "://");
  }
  if (value.size() < shortest || !is_one_token(value) || count_of(value, "([{\\") > 0 ||
      text::contains(value, "://") || is_term(value)) {
    return false;
  }
  for (size_t at = 0; at < value.size();) {
    const std::string_view run = Span{at, skip(value, at, text::is_alnum)}.of(value);
    const size_t digits = count_of(run, "0123456789");
    if (run.size() >= shortest_drawn_run && run.size() - digits >= 2 &&
        (is_jumbled(run) || numbers_in(run) > (humps_of(run) == 0 ? 0 : 1)) &&
        (count_of(run, "abcdef") + digits == run.size() || !is_mostly_words(run))) {
      return run.size() >= 2 * shortest_drawn_run ||
             (value.find('.') == value.npos && !is_mostly_words(value));
    }
    at += run.size() + 1;
  }
  return false;
}

bool looks_like_password(std::string_view value) {
  if (is_generated(value, shortest_generated)) {
    return true;
  }
  const size_t sign = value.find('@');
  const bool is_address = sign != value.npos && value.find('.', sign) != value.npos;
  return looks_random(value, shortest_password) && !is_address && !is_joined_name(value) &&
         !text::contains(value, "://") && !is_code(value) && !value.starts_with('-');
}

bool is_credential(std::string_view value) {
  if (is_generated(value, shortest_generated)) {
    return true;
  }
  const WordCount words = words_in(value, about_secrets);
  const bool is_type = std::ranges::all_of(value, text::is_word) && is_mostly_words(value) &&
                       std::ranges::all_of(value.substr(value.size() - 3), text::is_letter);
  return value.size() >= shortest_strong && looks_like_password(value) && !is_type &&
         count_of(value, "([{\\") == 0 && (has_digit(value) || !text::contains(value, "%")) &&
         words_in(value, stand_ins).listed == 0 &&
         words.listed + words_in(value, qualifiers).listed < words.all;
}

bool is_name_from_code(std::string_view value) {
  if (value.size() > longest_harmless || !std::ranges::all_of(value, text::is_word) ||
      is_generated(value, shortest_generated)) {
    return false;
  }
  const WordCount words = words_in(value, about_secrets);
  // Secret123 is a password, and password2 or s3_secret a variable.
  const size_t first_digit = skip(value, 0, [](char c) { return !text::is_digit(c); });
  const bool ends_in_number = value.size() - first_digit > 1 && text::is_digit(value.back());
  return !ends_in_number && (words.listed + words_in(value, common_variables).listed > 0);
}

bool is_message(std::string_view value) {
  if (value.find(' ') == value.npos) {
    return false;
  }
  const bool is_sentence = text::is_upper(value[0]) && text::is_lower(value[1]) &&
                           std::ranges::count_if(value, text::is_upper) < 3 &&
                           (!has_digit(value) || count_of(value, " ") >= 3);
  return is_sentence || words_in(value, about_secrets).listed > 0;
}

} // namespace wolf::privacy
