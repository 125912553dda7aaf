// HTTP through the system's client: libcurl, which is loaded at first need, or WinHTTP.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wolf::platform {

// As the client reads it, in lower case and with a numeric host in its usual form. All are empty
// for what is no URL.
struct UrlParts {
  std::string scheme{};
  std::string host{};
  std::string user{};
};
UrlParts parts_of_url(const std::string& url);

struct WebRequest {
  std::string url;
  std::vector<std::string> headers{};
  std::string body{}; // With one it is a POST.
  int64_t timeout_ms = 0;
  size_t most_bytes = 0;
  bool may_use_proxy = false;
};

struct WebAnswer {
  enum class Outcome : uint8_t { whole, too_large, too_late };
  Outcome outcome = Outcome::whole;
  int64_t status = 0;
  std::string body{};
  int64_t retry_after_s = 0;
};

// Follows no redirect. Throws Error if the server cannot be reached.
WebAnswer ask_server(const WebRequest& request);

} // namespace wolf::platform
