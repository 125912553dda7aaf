#include "modules/privacy/detectors.hpp"

#include "modules/privacy/shapes.hpp"
#include "modules/privacy/values.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::privacy {
namespace {

constexpr size_t shortest_url_token = 20;
constexpr size_t shortest_path_key = 16;
constexpr size_t url_reach = 80;

constexpr bool is_in_url(char c) { return !text::is_space(c) && !is_one_of(c, "\"'`<>\\"); }
constexpr bool is_in_host(char c) { return text::is_word(c) || is_one_of(c, ".-"); }

std::string_view url_at(std::string_view text, size_t at) {
  std::string_view url = text.substr(at);
  url = url.substr(0, url.find("://")); // So no text is searched twice.
  return url.substr(0, skip(url, 0, is_in_url));
}

bool has_keys_in_paths(std::string_view host) {
  return host.starts_with("hook") || text::contains(host, "webhook") ||
         std::ranges::any_of(std::initializer_list<std::string_view>{"infura.io", "alchemy.com",
                                                                     "quiknode.pro", "hc-ping.com",
                                                                     "ifttt.com"},
                             [host](std::string_view name) { return host.ends_with(name); });
}

} // namespace

std::optional<Span> url_credential(std::string_view text, size_t at) {
  const std::string_view url = url_at(text, at);
  const size_t first_sign = url.find('@');
  if (first_sign == url.npos || url.substr(first_sign).starts_with("@sha256:")) {
    return std::nullopt;
  }
  // People leave "@" and "/" in passwords unescaped.
  const std::string_view user = url.substr(0, url.rfind('@', url.find_first_of("/?", first_sign)));
  const size_t colon = user.find_first_of(":/?[");
  if (colon == user.npos) {
    return looks_random(user, shortest_url_token) && !is_placeholder(user)
               ? std::optional(Span{at, at + user.size()})
               : std::nullopt;
  }
  const std::string_view password = user.substr(colon + 1);
  const bool is_port = is_one_of(char_at(password, skip(password, 0, text::is_digit)), "/?");
  if (user[colon] != ':' || is_port || is_placeholder(password) ||
      is_listed(password, " pass password token ")) {
    return std::nullopt;
  }
  return Span{at + colon + 1, at + user.size()};
}

std::optional<Span> key_in_path(std::string_view text, size_t at) {
  std::string_view url = url_at(text, at);
  url = url.substr(0, url.find_first_of("?#)],"));
  bool takes_key = has_keys_in_paths(url.substr(0, url.find('/')));
  for (size_t slash = url.find('/'); slash != url.npos; slash = url.find('/', slash + 1)) {
    const Span part{slash + 1,
                    skip(url, slash + 1, [](char c) { return text::is_word(c) || c == '-'; })};
    const bool is_zapier_key =
        url.starts_with("hooks.zapier.com/") && text::is_digit(url[slash - 1]) && part.size() > 0;
    // Only the last part of a Slack address is secret, but several of one of Teams are.
    if (takes_key && (is_generated(part.of(url), shortest_path_key) || is_zapier_key)) {
      return Span{at + part.begin, at + url.find_last_not_of("./;:") + 1};
    }
    takes_key = (takes_key || is_listed(part.of(url), " hook hooks webhook webhooks ")) &&
                !is_listed(part.of(url), " blob commit tree ");
  }
  return std::nullopt;
}

std::optional<Span> password_before_host(std::string_view text, size_t at) {
  const std::string_view host = text.substr(at + 1, url_reach);
  const size_t colon = skip(host, skip_any(host, 0, "/"), is_in_host);
  const size_t port_end = skip(host, colon + 1, text::is_digit);
  const bool has_port = char_at(host, colon) == ':' && port_end > colon + 2 &&
                        !text::is_word(char_at(host, port_end));
  const bool is_mysql = host.starts_with("tcp(");
  if (!has_port && !is_mysql &&
      !text::contains(Span{at - std::min(at, url_reach), at}.of(text), "sqlplus ")) {
    return std::nullopt;
  }
  Span password{at, at};
  while (password.begin > 0 && password.size() < url_reach && is_in_url(text[password.begin - 1]) &&
         !is_one_of(text[password.begin - 1], ":/")) {
    --password.begin;
  }
  const std::string_view value = password.of(text);
  return is_one_of(char_at(text, password.begin - 1), ":/") &&
                 text::is_word(char_at(text, password.begin - 2)) && !is_placeholder(value) &&
                 (is_mysql || looks_like_password(value))
             ? std::optional(password)
             : std::nullopt;
}

std::optional<Span> password_after_port(std::string_view text, Span word) {
  if (!word.of(text).ends_with("432") || char_at(text, word.begin - 1) != ':') {
    return std::nullopt;
  }
  const std::string_view near = text.substr(0, word.end + url_reach);
  size_t at = word.end;
  for (int field = 0; field < 2 && char_at(near, at) == ':'; ++field) {
    at = skip(near, at + 1, [](char c) { return is_in_host(c) || c == '*'; });
  }
  const Span password = char_at(near, at) == ':' ? value_at(text, at + 1).span : Span{};
  return looks_like_password(password.of(text)) && !is_placeholder(password.of(text))
             ? std::optional(password)
             : std::nullopt;
}

} // namespace wolf::privacy
