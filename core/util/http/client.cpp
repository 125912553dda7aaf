#include "util/http/client.hpp"

#include "util/http/address.hpp"
#include "util/platform/web.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <openwolf/boundary.hpp>

namespace wolf::http {
namespace {

constexpr size_t largest_answer = 64U << 20U;

std::vector<std::string> headers_of(const Request& request, Address address) {
  if (!request.key.empty() && !address.encrypted && address.reach != Reach::loopback) {
    throw Error(
        "a key is sent only over https or to this machine; change the URL, or unset the key");
  }
  if (request.key.find_first_of("\r\n") != std::string::npos) {
    throw Error("the key holds a line break; correct it");
  }
  std::vector<std::string> headers = {"Content-Type: application/json"};
  if (!request.key.empty()) {
    headers.push_back(request.key_header + request.key);
  }
  headers.insert(headers.end(), request.headers.begin(), request.headers.end());
  return headers;
}

} // namespace

Response send(const Request& request) {
  const Address address = checked_address(request.url);
  platform::WebAnswer answer =
      platform::ask_server({.url = request.url,
                            .headers = headers_of(request, address),
                            .body = request.json,
                            .timeout_ms = request.timeout_ms,
                            .most_bytes = largest_answer,
                            .may_use_proxy = address.reach == Reach::internet});
  if (answer.outcome != platform::WebAnswer::Outcome::whole) {
    throw Error(answer.outcome == platform::WebAnswer::Outcome::too_large
                    ? "the answer is larger than 64 MB"
                    : text::format("no answer came within {} s", request.timeout_ms / 1000));
  }
  return {answer.status, std::move(answer.body), answer.retry_after_s};
}

std::string failure_of(const Request& request, const Response& response) {
  const std::string said =
      request.key.empty() ? response.body : text::replace_all(response.body, request.key, "***");
  return text::format("HTTP {} {}", response.status, text::shortened(text::one_line(said), 200));
}

std::string url_of(std::string_view base, std::string_view path) {
  return std::string(base.substr(0, base.find_last_not_of('/') + 1)).append(path);
}

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    result += text::is_alnum(c) || std::string_view("-._~").find(c) != std::string_view::npos
                  ? std::string(1, c)
                  : text::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return result;
}

} // namespace wolf::http
