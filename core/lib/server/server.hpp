// A small HTTP server. It answers on the calling thread, which is the one that may call the host.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

namespace wolf::server {

struct Request {
  std::string method;
  std::string path;
  std::map<std::string, std::string> query;   // Decoded.
  std::map<std::string, std::string> headers; // By their names in lower case.
  std::string body;
};

struct Response {
  int status = 200;
  std::string json;
};

struct Options {
  std::string address;
  int64_t port = 0; // 0 takes a free one.
  uint64_t largest_body = 0;
  std::function<void(int port)> on_listening;
  std::function<Response(const Request&)> answer;
};

// Until SIGINT or SIGTERM. Throws Error if it cannot listen.
void serve(const Options& options);

} // namespace wolf::server
