#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::http {

struct Request {
  std::string url;
  std::string json{}; // With a body it is a POST, and else a GET.
  std::string key{};
  std::string key_header = "Authorization: Bearer "; // What goes before the key.
  std::vector<std::string> headers{};
  int64_t timeout_ms = 0;
};

struct Response {
  int64_t status = 0;
  std::string body;
  int64_t retry_after_s = 0;

  bool succeeded() const { return status / 100 == 2; }
};

// Follows no redirect. Throws Error if the URL is refused, no whole answer comes in time, or the
// answer is larger than 64 MB.
Response send(const Request& request);
// "HTTP 500" and the start of the body, without the key, which some servers quote.
std::string failure_of(const Request& request, const Response& response);

// Whether or not `base` ends in a slash.
std::string url_of(std::string_view base, std::string_view path);
// For a value in a query string.
std::string escaped(std::string_view text);

} // namespace wolf::http
