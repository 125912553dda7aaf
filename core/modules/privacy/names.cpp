#include "modules/privacy/names.hpp"

#include "modules/privacy/values.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf::privacy {
namespace {

constexpr size_t longest_ending = 40;

constexpr auto secret_endings = std::to_array<std::string_view>(
    {"password",      "passwd",         "passphrase",   "passcode",   "passwort",
     "kennwort",      "wachtwoord",     "senha",        "depasse",    "secret",
     "apikey",        "secretkey",      "accesskey",    "privatekey", "encryptionkey",
     "signingkey",    "masterkey",      "accountkey",   "sharedkey",  "licensekey",
     "secretkeybase", "accesstoken",    "authtoken",    "apitoken",   "refreshtoken",
     "privatetoken",  "bottoken",       "dbpass",       "storepass",  "keypass",
     "requirepass",   "masterauth",     "rootpw",       "bindpw",     "secretstring",
     "seedphrase",    "recoveryphrase", "recoverycode", "backupcode", "dockerconfigjson"});
constexpr auto vague_endings = std::to_array<std::string_view>(
    {"token", "credential", "credentials", "authorization", "cookie"});
constexpr std::string_view vague_words = " auth creds pass psk pw pwd ";
constexpr std::string_view key_words = " bearer hmac jwt key keys pat pepper salt secrets tokens ";
// Before "key".
constexpr std::string_view open_keys =
    " cache dedupe foreign gpg host idempotency object partition primary pub public publishable "
    "row site sort ";
// After the name of a secret.
constexpr std::string_view about_it =
    " address arn checksum digest dir endpoint etag file fingerprint hash id ids label name path "
    "prefix ref sha type uri url version ";

// Not names of secrets by themselves, but phrases.cpp and pairs.cpp react to them.
constexpr std::string_view other_words = " basic connect connection identified login pin ";

// Of the last three letters, in either case. Others collide with them, which costs only time.
constexpr size_t slot_of(std::string_view word) {
  size_t slot = 0;
  for (const char c : word.substr(word.size() - 3)) {
    slot = slot * 32 + (static_cast<size_t>(c) & 31U);
  }
  return slot;
}

constexpr auto ending_table = [] {
  std::array<uint64_t, 32 * 32 * 32 / 64> table{};
  const auto add = [&](std::string_view words) {
    for (size_t end = 3; end <= words.size(); ++end) {
      if (words[end - 1] != ' ' && (end == words.size() || words[end] == ' ')) {
        const size_t slot = slot_of(words.substr(0, end));
        table[slot / 64] |= uint64_t{1} << slot % 64;
      }
    }
  };
  std::ranges::for_each(secret_endings, add);
  std::ranges::for_each(vague_endings, add);
  std::ranges::for_each(std::array{vague_words, key_words, other_words}, add);
  return table;
}();

// Takes the last word off a name, with the separators and digits after it.
std::string_view take_last_word(std::string_view& name) {
  while (!name.empty() && !text::is_letter(name.back())) {
    name.remove_suffix(1);
  }
  size_t begin = name.size();
  while (text::is_lower(char_at(name, begin - 1))) {
    --begin;
  }
  for (const bool is_capitals = begin == name.size(); text::is_upper(char_at(name, begin - 1));) {
    --begin;
    if (!is_capitals) {
      break;
    }
  }
  const std::string_view word = name.substr(begin);
  name = name.substr(0, begin);
  return word;
}

std::string_view ending_of(std::string_view name) {
  return name.substr(name.size() - std::min(name.size(), longest_ending));
}

} // namespace

bool ends_in(std::string_view name, std::string_view ending) {
  while (!name.empty() && !ending.empty()) {
    if (text::lower(name.back()) == ending.back()) {
      ending.remove_suffix(1);
    } else if (text::is_letter(name.back())) {
      return false;
    }
    name.remove_suffix(1);
  }
  return ending.empty();
}

bool may_name_secret(std::string_view word) {
  while (word.size() > 2 && !text::is_letter(word.back())) {
    word.remove_suffix(1); // PASSWORD_2
  }
  if (word.size() < 3 || text::lower(word.back()) == 'w') {
    return word == "in" || ends_in(word, "pw");
  }
  const size_t slot = slot_of(word);
  return (ending_table[slot / 64] >> slot % 64 & 1U) != 0;
}

Name classify(std::string_view name) {
  name = ending_of(name);
  std::string_view rest = name;
  const std::string_view last = take_last_word(rest);
  if (last.size() < 2) {
    return Name::plain;
  }
  const auto ends_name = [name, letter = text::lower(last.back())](std::string_view ending) {
    return ending.back() == letter && ends_in(name, ending);
  };
  if (std::ranges::any_of(secret_endings, ends_name) || last == "TOKEN" ||
      (!rest.empty() && (last == "PASS" || last == "PWD" || last == "PW"))) {
    return Name::secret;
  }
  if (std::ranges::any_of(vague_endings, ends_name) || is_listed(last, vague_words)) {
    return Name::vague;
  }
  return (ends_name("key") || is_listed(last, key_words)) &&
                 !is_listed(take_last_word(rest), open_keys)
             ? Name::key
             : Name::plain;
}

Name classify_at(std::string_view text, Span word) {
  const std::string_view name = word.of(text);
  if (name.size() <= 6 && is_one_of(char_at(text, word.begin - 1), " .") &&
      text::is_letter(char_at(text, word.begin - 2)) &&
      is_listed(name, " code key passe phrase token ")) {
    word.begin -= 2;
    while (text::is_letter(char_at(text, word.begin - 1)) && word.size() < longest_ending) {
      --word.begin;
    }
  }
  return classify(word.of(text));
}

bool has_secret_inside(std::string_view name) {
  name = ending_of(name);
  for (int dropped = 0; dropped < 3 && !is_listed(take_last_word(name), about_it); ++dropped) {
    if (classify(name) != Name::plain) {
      return true;
    }
  }
  return false;
}

size_t past_foreign_name(std::string_view text, size_t at) {
  for (const std::string_view name :
       {"пароль", "Пароль", "密码", "密碼", "密钥", "パスワード", "비밀번호", "ña"}) {
    if (text[at] == name[0] && text.substr(at).starts_with(name) &&
        (name != "ña" || text.substr(0, at).ends_with("ontrase"))) {
      return at + name.size();
    }
  }
  return at;
}

} // namespace wolf::privacy
