#include "modules/privacy/detectors.hpp"

#include "modules/privacy/shapes.hpp"
#include "modules/privacy/values.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf::privacy {
namespace {

struct Format {
  std::string_view prefix;
  size_t shortest_rest;
  size_t parts = 1; // Joined by dots.
};

constexpr auto formats = std::to_array<Format>({
    {"AKIA", 16},    {"ASIA", 16},        {"AIza", 30},
    {"GOCSPX-", 20}, {"ya29", 20, 2},     {"ghp_", 16},
    {"gho_", 16},    {"ghu_", 16},        {"ghs_", 16},
    {"ghr_", 16},    {"github_pat_", 20}, {"glpat-", 16},
    {"sk-", 16},     {"sk_live_", 8},     {"sk_test_", 8},
    {"rk_live_", 8}, {"rk_test_", 8},     {"whsec_", 16},
    {"xoxb-", 10},   {"xoxp-", 10},       {"xoxa-", 10},
    {"xoxr-", 10},   {"xoxs-", 10},       {"xapp-", 10},
    {"npm_", 30},    {"pypi-", 50},       {"hf_", 30},
    {"gsk_", 30},    {"dckr_pat_", 20},   {"dop_v1_", 30},
    {"shpat_", 30},  {"owp_", 8},         {"SG", 40, 3},
    {"eyJ", 20, 3},  {"hvs", 20, 2},      {"hvb", 20, 2},
    {"dp", 30, 3},   {"sl", 60, 2},       {"sk", 40, 3},
    {"dapi", 32},    {"ATATT", 40},       {"ATBB", 24},
    {"EAAA", 56},    {"ABSK", 60},        {"AGE-SECRET-KEY-", 40},
    {"sntrys_", 30},
});

// Before "_" or "-". Names in code start so too, so the rest must be generated.
constexpr std::string_view short_prefixes =
    " aio api apify bkua ccipat cfut cio crsr csk ddapi doo dor duffel figd flwseck fm2 fo1 fw "
    "glc gldt glptt glrt glsa hrku jina key lin lsv2 napi nfp npg nrak ntn nvapi ops pat pcsk phx "
    "pmak pnu pplx pscale pul r8 re rnd rpa rubygems sb sbp secret sgp shpca shppa shpss sk sntryu "
    "sq0atp sq0csp sqa sqp squ tfp tgp token tr tskey tvly vcp waka xaat xai xkeysib xoxc xoxd "
    "xoxe xsmtpsib ";
constexpr size_t shortest_vendor_key = 20;

constexpr auto first_letters = [] {
  std::array<bool, 256> letters{};
  for (const Format& format : formats) {
    letters[static_cast<unsigned char>(format.prefix[0])] = true;
  }
  return letters;
}();

constexpr size_t shortest_blob = 48;
constexpr size_t longest_pem_header = 40;
constexpr size_t shortest_pem_line = 16;

constexpr bool is_base64url(char c) { return text::is_word(c) || c == '-'; }
constexpr bool is_base64(char c) { return text::is_alnum(c) || is_one_of(c, "+/="); }

// Tells a key from a name such as npm_config_registry or sk-learn-tutorial-part-2.
bool has_key_material(std::string_view rest) {
  constexpr size_t long_run = 20;
  constexpr size_t short_run = 7;
  for (size_t at = 0; at < rest.size();) {
    const std::string_view run = Span{at, skip(rest, at, text::is_alnum)}.of(rest);
    const bool mixed =
        std::ranges::any_of(run, text::is_digit) || std::ranges::any_of(run, text::is_upper);
    if (run.size() >= (mixed ? short_run : long_run)) {
      return true;
    }
    at += run.size() + 1;
  }
  return false;
}

std::optional<Span> match(const Format& format, std::string_view text, Span key) {
  key.end = format.prefix == "whsec_" ? skip(text, key.end, is_base64) : key.end;
  for (size_t part = 1; part < format.parts; ++part) {
    if (char_at(text, key.end) != '.' || !is_base64url(char_at(text, key.end + 1))) {
      return std::nullopt;
    }
    key.end = skip(text, key.end + 1, is_base64url);
  }
  const std::string_view rest = key.of(text).substr(format.prefix.size());
  if (key.begin >= shortest_blob &&
      std::ranges::all_of(text.substr(key.begin - shortest_blob, shortest_blob), is_base64) &&
      text[key.begin - 1] != '=' && std::ranges::all_of(format.prefix, text::is_letter)) {
    return std::nullopt; // Enough base64 holds every prefix.
  }
  if (format.prefix.size() == 2 && format.prefix != "SG" &&
      !is_generated(rest, shortest_vendor_key)) {
    return std::nullopt;
  }
  const bool is_aws = format.prefix.ends_with("IA");
  if (is_aws &&
      !std::ranges::all_of(rest, [](char c) { return text::is_upper(c) || text::is_digit(c); })) {
    return std::nullopt;
  }
  return rest.size() >= format.shortest_rest && has_key_material(rest) ? std::optional(key)
                                                                       : std::nullopt;
}

bool has_long_run(std::string_view key) {
  return !std::ranges::search_n(key, 16, true, {}, is_base64).empty();
}

bool is_hex(std::string_view run) {
  return std::ranges::all_of(run,
                             [](char c) { return text::is_digit(c) || (c >= 'a' && c <= 'f'); });
}

// Keys that are told by their parts, or by a prefix that is also a word.
std::optional<Span> key_by_shape(std::string_view text, Span word) {
  const std::string_view start = word.of(text);
  const size_t head = skip(start, 0, text::is_alnum);
  const std::string_view rest = start.substr(std::min(head + 1, start.size()));
  const bool is_twilio = start.size() == 34 && start.starts_with("SK") && is_hex(start.substr(2));
  const bool is_mailchimp = head == 32 && rest.starts_with("us") && rest.size() <= 4;
  if (is_twilio || is_mailchimp) {
    return word;
  }
  if (head < start.size() && is_listed(start.substr(0, head), short_prefixes)) {
    const bool is_in_base64 = is_listed(start.substr(0, head), " fm2 glc ops sntryu xoxd ");
    const Span key{word.begin, is_in_base64 ? skip(text, word.end, is_base64) : word.end};
    const bool is_file =
        char_at(text, key.end) == '.' && text::is_letter(char_at(text, key.end + 1));
    return !is_file && has_long_run(key.of(text)) &&
                   is_generated(key.of(text).substr(head + 1), shortest_vendor_key)
               ? std::optional(key)
               : std::nullopt;
  }
  if (char_at(text, word.end) != '.' || word.size() < 23 || word.size() > 28 ||
      !is_one_of(start[0], "MNO")) {
    return std::nullopt;
  }
  const Span key{word.begin, skip(text, word.end + 8, is_base64url)}; // A Discord bot's.
  return char_at(text, word.end + 7) == '.' && key.size() >= word.size() + 35 &&
                 skip(text, word.end + 1, is_base64url) == word.end + 7 &&
                 is_generated(key.of(text), shortest_vendor_key)
             ? std::optional(key)
             : std::nullopt;
}

// A short first word, and then a mark: Telegram's 123456789:AA, Azure's abc8Q~, and so on.
std::optional<Span> key_after_mark(std::string_view text, Span word) {
  const std::string_view start = word.of(text);
  const std::string_view rest = text.substr(word.end);
  const bool is_telegram =
      rest.starts_with(":AA") && start.size() >= 8 && text::is_digit(start.back());
  const bool is_azure = rest.starts_with('~') && start.ends_with('Q') &&
                        text::is_digit(char_at(start, start.size() - 2));
  const bool is_airtable = start.size() == 17 && start.starts_with("pat") && rest.starts_with('.');
  const size_t mark = rest.starts_with(".atlasv1.")             ? 9
                      : start == "1" && rest.starts_with("//0") ? 2
                      : is_telegram || is_azure || is_airtable  ? 1
                                                                : 0;
  if (mark == 0) {
    return std::nullopt;
  }
  const Span key{word.end + mark, skip(text, word.end + mark, [is_azure](char c) {
                   return is_base64url(c) || (is_azure && is_one_of(c, "~."));
                 })};
  return key.size() >= 30 && is_generated(key.of(text), shortest_vendor_key)
             ? std::optional(Span{word.begin + (start.starts_with("bot") ? 3 : 0), key.end})
             : std::nullopt;
}

std::optional<Span> key_by_prefix(std::string_view text, Span word) {
  if (!first_letters[static_cast<unsigned char>(text[word.begin])]) {
    return std::nullopt;
  }
  const std::string_view start = word.of(text);
  for (const Format& format : formats) {
    // A short prefix says little, so it must be the whole first part.
    if (format.prefix[0] == start[0] &&
        (format.parts == 1 || format.prefix == "eyJ" ? start.starts_with(format.prefix)
                                                     : start == format.prefix)) {
      return match(format, text, word);
    }
  }
  return std::nullopt;
}

} // namespace

std::optional<Span> vendor_key(std::string_view text, Span word) {
  const char next = char_at(text, word.end);
  const bool goes_on = next == '+' || next == '/';
  std::optional<Span> key;
  if (word.size() >= 12 || goes_on || (next == '.' && word.size() <= 4) ||
      word.of(text).starts_with("eyJ")) {
    key = key_by_prefix(text, word);
  }
  if (!key && (word.size() >= shortest_vendor_key + 3 || goes_on)) {
    key = key_by_shape(text, word);
  }
  return key || !is_one_of(next, ":~./") ? key : key_after_mark(text, word);
}

std::optional<Span> secret_beside_key_id(std::string_view text, Span key) {
  constexpr size_t length = 40;
  if (!key.of(text).starts_with("AKIA") && !key.of(text).starts_with("ASIA")) {
    return std::nullopt;
  }
  const std::string_view near = text.substr(0, key.end + 2 * length);
  size_t at = skip_any(near, key.end, " \t\r\n,:|\"'`");
  at += near.substr(at).starts_with("and ") ? 4U : near.substr(at).starts_with("/ ") ? 2U : 0U;
  const Span secret{at, skip(near, at, is_base64)};
  return secret.size() == length && is_generated(secret.of(text), length) ? std::optional(secret)
                                                                          : std::nullopt;
}

std::vector<Span> private_key_lines(std::string_view text, size_t at) {
  const std::string_view header = text.substr(at, longest_pem_header);
  const size_t dashes = header.find("-----");
  if (dashes == header.npos || !text::contains(header.substr(0, dashes), "PRIVATE KEY")) {
    return {};
  }
  at += dashes + 5;
  const size_t end = std::min(text::find(text, "-----", at), text.size());
  const bool closed = text.substr(end).starts_with("-----END");
  std::vector<Span> lines;
  while (at < end) {
    const Span run{at, skip(text, at, is_base64)};
    if (run.size() == 0) {
      at += text[at] != '\\' ? 1U : char_at(text, at + 1) == 'u' ? 6U : 2U;
      continue;
    }
    if (run.size() >= shortest_pem_line ||
        (closed && (!lines.empty() || looks_random(run.of(text), 1)))) {
      lines.push_back(run);
    } else if (!closed) {
      break; // Prose about a key, or the end of one that was cut off.
    }
    at = run.end;
    if (closed && char_at(text, at) == '"' && is_one_of(char_at(text, at + 1), ":}")) {
      return {}; // The markers are in different fields of a JSON document.
    }
  }
  return lines;
}

} // namespace wolf::privacy
