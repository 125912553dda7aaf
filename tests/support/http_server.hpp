#pragma once

#include "util/platform/files.hpp"

#include <functional>
#include <memory>
#include <string>

namespace wolf::test {

struct HttpRequest {
  std::string head;
  std::string body;
};

struct HttpReply {
  int status = 200; // 0 never answers, and waits for the client to give up.
  std::string body{};
  std::string headers{}; // Each with its CRLF.
};

// Serves one request at a time on a free loopback port, until it is destroyed.
class HttpServer {
public:
  explicit HttpServer(std::function<HttpReply(const HttpRequest&)> answer);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  const std::string& url() const { return url_; }

private:
  struct Listening;

  std::unique_ptr<Listening> listening_;
  std::string url_;
};

} // namespace wolf::test
