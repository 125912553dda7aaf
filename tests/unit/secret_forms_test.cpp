#include "modules/privacy/redact.hpp"
#include "modules/privacy/span.hpp"
#include "support/catch.hpp"
#include "support/locations.hpp"
#include "util/platform/files.hpp"
#include "util/text/strings.hpp"

#include <array>
#include <random>

using namespace wolf;
using privacy::redact_as;

namespace {

constexpr std::array passwords = {"Tr0ub4dor&3", "Summer2031!",  "hunter42x",   "Blue-Heron-77",
                                  "xK9#mQ2$vL",  "c0rrectH0rse", "Wint3r_Fox9", "maple4821"};
constexpr std::array plain_words = {"swordfish", "marmalade", "bluewhale"};

std::string characters_for(char kind) {
  const std::string capitals = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  return kind == 'd'   ? "0123456789"
         : kind == 'h' ? "0123456789abcdef"
         : kind == 'U' ? capitals
                       : capitals + "abcdefghijklmnopqrstuvwxyz" + (kind == 'b' ? "+/" : "");
}

// The head of secret_forms.txt explains the marks.
std::string drawn(std::string_view marked, std::mt19937& random) {
  const std::string form =
      text::replace_all(text::replace_all(marked, "%g", "%h8-%h4-%h4-%h4-%h12"), "⏎", "\n");
  std::string out;
  for (size_t at = 0; at < form.size(); ++at) {
    const char kind = form[at] == '%' ? privacy::char_at(form, at + 1) : '\0';
    if (kind == 'p' || kind == 'w') {
      out += kind == 'p' ? passwords.at(random() % passwords.size())
                         : plain_words.at(random() % plain_words.size());
      ++at;
    } else if (text::is_letter(kind)) {
      const std::string characters = characters_for(kind);
      for (int count = std::stoi(form.substr(at + 2)); count > 0; --count) {
        out += characters[random() % characters.size()];
      }
      at = privacy::skip(form, at + 2, text::is_digit) - 1;
    } else {
      out += form[at];
      at += kind == '%' ? 1U : 0U;
    }
  }
  return out;
}

// No six characters in a row of the secret are left.
bool is_masked(const std::string& marked, TextKind kind) {
  const size_t begin = marked.find("«") + std::string_view("«").size();
  const std::string secret = marked.substr(begin, marked.find("»") - begin);
  const std::string shown =
      redact_as(text::replace_all(text::replace_all(marked, "«", ""), "»", ""), kind);
  for (size_t at = 0; at + 6 <= secret.size(); ++at) {
    if (text::contains(shown, secret.substr(at, 6))) {
      return false;
    }
  }
  return text::contains(shown, "***");
}

} // namespace

TEST_CASE("secrets are masked in the forms that people paste", "[privacy]") {
  constexpr int draws = 20;
  const std::string table =
      platform::read_file(test::source_path("tests/unit/secret_forms.txt")).value();
  std::mt19937 random(15);
  bool are_found = true;
  int forms = 0;
  int in_prompts = 0;
  int in_output = 0;
  for (const std::string_view form : text::lines(table)) {
    are_found = are_found && !form.starts_with("# Not found");
    if (form.empty() || form.starts_with("# ")) {
      continue;
    }
    int masked = 0;
    for (int draw = 0; draw < draws; ++draw) {
      const std::string marked = drawn(form, random);
      masked += is_masked(marked, TextKind::prose) ? 1 : 0;
      in_output += is_masked(marked, TextKind::output) ? 1 : 0;
    }
    CAPTURE(form);
    CHECK(masked >= (are_found ? draws * 3 / 4 : 0));
    in_prompts += masked;
    ++forms;
  }
  CAPTURE(forms, in_prompts, in_output);
  CHECK(forms >= 100);
  CHECK(in_prompts >= forms * draws * 95 / 100);
  CHECK(in_output >= forms * draws * 95 / 100);
}

TEST_CASE("variables and messages stay in every kind of text", "[privacy]") {
  for (const char* line : {
           "password=hashed_password",
           "src/auth.py:12:    password=hashed_password",
           "signing_key = key",
           "errors.password = 'Password is required'",
           "{ password: 'Must be at least 8 characters', name: 'a' }",
           "ACCESS_TOKEN = \"access_token\"",
           "  password: hashedPassword",
           "secret_key = s3_secret",
           "secret: bytes32",
           "private_key: ed25519.Ed25519PrivateKey",
           "Token: '#f8f8f2'",
           "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      key: password",
           "- name: DB_PASSWORD\n- value: other1",
           "fields = [\"password\", \"password2\"]",
           "The password is hashed with argon2id, and the token is sent over TLS1.3.",
           "The password hash is bcrypt12 in v2.",
           "The secret is in config/prod2.yaml",
           "Fixed the token refresh in 3f786850e387550fdab836ed7e6dc881de23001b",
           "The cache key is 3f786850e387550fdab836ed7e6dc881de23001b",
           "SECRET_KEY_ID=3f786850e387550fdab836ed",
           "The login page is src/Login2.tsx",
           "https://git.example/webhooks/commit/3f786850e387550fdab836ed7e6dc881de23001b",
           "#define sk_ASIdOrRange_delete_ptr(sk, ptr)",
           "#define CKO_SECRET_KEY 0x00000004UL",
           "xsltGetKey (xsltTransformContextPtr ctxt)",
           "| Login works | PASS | 02-01-SUMMARY |",
           "re_compile_pattern_for_utf8_strings",
       }) {
    for (const TextKind kind : {TextKind::prose, TextKind::output, TextKind::code}) {
      CHECK(redact_as(line, kind) == line);
    }
  }
}

TEST_CASE("code loses only what looks like a credential", "[privacy]") {
  for (const char* line :
       {"password=given", "password = swordfish", "login(password='password123')",
        "secret: 'test-secret-1'", "PASSWORD = 'auth.password.v2'", "password: 1234",
        "postgres://user:password@localhost/db", "mysql -psecret", "token = base64url2",
        "headers = {'Authorization': 'Bearer mytoken'}", "apiKey: `${prefix}_1`"}) {
    CHECK(redact_as(line, TextKind::code) == line);
  }
  std::mt19937 random(16);
  for (const char* form :
       {"const apiKey = '«%a32»';", "password = \"«Tr0ub4dor&3»\"", "f(\"«ghp_%a36»\")",
        "postgres://app:«devpass123»@db", "export DB_PASSWORD=«Summer2031!»", "token: «%h40»"}) {
    CAPTURE(form);
    CHECK(is_masked(drawn(form, random), TextKind::code));
  }
}
