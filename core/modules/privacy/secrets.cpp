#include "modules/privacy/secrets.hpp"

#include "lib/text/strings.hpp"
#include "modules/privacy/assignments.hpp"
#include "modules/privacy/flags.hpp"
#include "modules/privacy/key_formats.hpp"
#include "modules/privacy/phrases.hpp"

#include <array>

namespace wolf::privacy {
namespace {

constexpr auto name_characters = [] {
  std::array<bool, 256> table{};
  for (size_t code = 0; code < 128; ++code) {
    table[code] = text::is_word(static_cast<char>(code)) || code == '-';
  }
  return table;
}();

constexpr bool is_in_name(char c) { return name_characters[static_cast<unsigned char>(c)]; }

// One pass over the words of a text, each of which may be a secret or announce one.
class Scanner {
public:
  explicit Scanner(std::string_view text) : text_(text), flags_(text) {}

  std::vector<Secret> run() {
    while (at_ < text_.size()) {
      if (is_in_name(text_[at_])) {
        const Span word{at_, skip(text_, at_, is_in_name)};
        at_ = word.end;
        read(word);
      } else {
        flags_.see_separator(at_);
        // The n of a JSON string's \n is no part of the next word.
        at_ += text_[at_] == '\\' && is_one_of(char_at(text_, at_ + 1), "nrt") ? 2U : 1U;
      }
    }
    return std::move(secrets_);
  }

private:
  bool add(const std::optional<Secret>& secret) {
    if (secret) {
      secrets_.push_back(*secret);
      for (; at_ < secret->span.begin; ++at_) {
        flags_.see_separator(at_);
      }
      at_ = secret->span.end;
    }
    return secret.has_value();
  }

  bool add(const std::optional<Span>& span) { return span && add(Secret{*span}); }

  void read(Span word) {
    const std::string_view name = word.of(text_);
    if (name.ends_with("-----BEGIN")) {
      for (const Span& line : private_key_lines(text_, word.end)) {
        add(line);
      }
    } else if (name.starts_with('-')) {
      if (!add(flags_.secret_of(word)) && !name.starts_with("--")) {
        add(assigned_secret(text_, word)); // -Dpassword=X
      }
    } else if (char_at(text_, word.end) == ':' && text_.substr(word.end).starts_with("://")) {
      add(url_credential(text_, word.end + 3));
    } else if (name == "echo") {
      add(flags_.piped_password(word));
    } else if (!add(vendor_key(text_, word))) {
      flags_.see_word(name);
      if (may_name_secret(name) && !add(assigned_secret(text_, word))) {
        add(secret_in_phrase(text_, word));
      }
    }
  }

  std::string_view text_;
  size_t at_ = 0;
  FlagReader flags_;
  std::vector<Secret> secrets_;
};

} // namespace

std::vector<Secret> find_secrets(std::string_view text) { return Scanner(text).run(); }

} // namespace wolf::privacy
