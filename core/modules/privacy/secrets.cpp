#include "modules/privacy/secrets.hpp"

#include "modules/privacy/detectors.hpp"
#include "modules/privacy/flags.hpp"
#include "modules/privacy/shapes.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf::privacy {
namespace {

constexpr size_t name_reach = 60;
constexpr size_t shortest_compound = 7;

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
  Scanner(std::string_view text, Source source) : text_(text), source_(source), flags_(text) {}

  std::vector<Secret> run() {
    while (at_ < text_.size()) {
      if (is_in_name(text_[at_])) {
        const Span word{at_, skip(text_, at_, is_in_name)};
        at_ = word.end;
        read(word);
      } else {
        read_separator();
      }
    }
    return std::move(secrets_);
  }

private:
  bool add(const std::optional<Secret>& secret) {
    // Some are found by what follows them.
    if (!secret || (!secrets_.empty() && secret->span.begin < secrets_.back().span.end)) {
      return false;
    }
    secrets_.push_back(*secret);
    for (; at_ < secret->span.begin; ++at_) {
      flags_.see_separator(at_);
    }
    at_ = std::max(at_, secret->span.end);
    // A list goes on. And the mask, being shorter, must bring nothing new within reach.
    near_until_ = secret->span.begin < near_until_ ? at_ + name_reach : near_until_;
    return true;
  }

  // For a value that shows by its own form what it is.
  bool add_key(const std::optional<Span>& span) { return span && add(Secret{*span}); }

  // For a value that only its place gives away.
  bool add(const std::optional<Span>& span) {
    return span && (source_ != Source::code || is_credential(span->of(text_))) && add_key(span);
  }

  void read_separator() {
    const size_t at = at_;
    flags_.see_separator(at);
    // The n of a JSON string's \n is no part of the next word.
    at_ += text_[at] == '\\' && is_one_of(char_at(text_, at + 1), "nrt") ? 2U : 1U;
    if (text_[at] == '@') {
      add(password_before_host(text_, at));
    } else if (static_cast<unsigned char>(text_[at]) >= 0xC3 && source_ != Source::code) {
      if (const size_t end = past_foreign_name(text_, at); end > at) {
        add(secret_in_sentence(text_, {at, end}, Name::secret));
      }
    }
  }

  void read(Span word) {
    const std::string_view name = word.of(text_);
    if (name.ends_with("-----BEGIN")) {
      for (const Span& line : private_key_lines(text_, word.end)) {
        add_key(line);
      }
    } else if (name.starts_with('-')) {
      if (!add(flags_.secret_of(word)) && !name.starts_with("--")) {
        read_name(word); // -Dpassword=X, -storepass X
      }
    } else if (char_at(text_, word.end) == ':' && text_.substr(word.end).starts_with("://")) {
      if (!add(url_credential(text_, word.end + 3))) {
        add_key(key_in_path(text_, word.end + 3));
      }
    } else if (name == "echo" || name == "printf") {
      add(flags_.piped_password(word));
    } else if (name == "htpasswd" || name == "add_user" || name == "change_password" ||
               (name == "net" && text_.substr(word.end).starts_with(" user "))) {
      add(flags_.last_argument(word));
    } else if (const std::optional<Span> key = vendor_key(text_, word); add_key(key)) {
      add_key(secret_beside_key_id(text_, *key));
    } else if (!(name.size() == 4 && add(password_after_port(text_, word))) &&
               !(word.begin < near_until_ && add(secret_near_name(text_, word, near_name_)))) {
      flags_.see_word(name);
      read_name(word);
    }
  }

  void read_name(Span word) {
    const bool may_name = may_name_secret(word.of(text_));
    // A short word cannot hold a name and more, as SECRET_KEY_PROD does.
    if (((may_name || word.size() >= shortest_compound || char_at(text_, word.end) == '=') &&
         add(assigned_secret(text_, word, source_))) ||
        !may_name) {
      return;
    }
    const Name name = classify_at(text_, word);
    if (!add(secret_in_phrase(text_, word, name)) && !add(paired_secret(text_, word, name)) &&
        !add(secret_in_sentence(text_, word, name)) && name != Name::plain &&
        source_ != Source::code) {
      near_name_ = word.begin < near_until_ ? std::max(near_name_, name) : name;
      near_until_ = word.end + name_reach;
    }
  }

  std::string_view text_;
  Source source_;
  size_t at_ = 0;
  // A name whose value was not found casts suspicion on what follows it.
  size_t near_until_ = 0;
  Name near_name_ = Name::plain;
  FlagReader flags_;
  std::vector<Secret> secrets_;
};

} // namespace

std::vector<Secret> find_secrets(std::string_view text, Source source) {
  return Scanner(text, source).run();
}

} // namespace wolf::privacy
