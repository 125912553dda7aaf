#pragma once

#include <cstdint>
#include <string>

namespace wolf::http {

struct Request {
  std::string url;
  std::string json;
  std::string bearer{};
  int64_t timeout_ms = 0;
};

struct Response {
  int64_t status = 0;
  std::string body;

  bool succeeded() const { return status / 100 == 2; }
};

// Follows no redirect. Throws Error if the URL is refused, no whole answer comes in time, or the
// answer is larger than 64 MB.
Response post(const Request& request);

} // namespace wolf::http
