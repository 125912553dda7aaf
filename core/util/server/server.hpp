// A small HTTP server. It answers on the calling thread, which is the one that may call the host.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

namespace wolf::server {

struct Request {
  std::string method;
  std::string path;                           // Decoded.
  std::map<std::string, std::string> query;   // Decoded.
  std::map<std::string, std::string> headers; // By their names in lower case.
  std::string body;
};

struct Response {
  int status = 200;
  std::string body{};
  std::string type = "application/json";
  // If set, the connection becomes a WebSocket that hears what is published on this channel.
  std::optional<std::string> channel{};
};

// Texts by their channel.
using Messages = std::map<std::string, std::string>;

struct Options {
  std::string address;
  int64_t port = 0; // 0 takes a free one.
  uint64_t largest_body = 0;
  std::function<void(int port)> on_listening;
  std::function<Response(const Request&)> answer;
  bool any_port_if_taken = false;
  std::map<std::string, std::string> headers{}; // Of every response.
  // Called four times a second, with the channels that have a listener.
  std::function<Messages(const std::set<std::string>& channels)> publish{};
  std::function<bool()> is_done{}; // Asked as often.
};

// Until SIGINT, SIGTERM or `is_done`. Throws Error if it cannot listen.
void serve(const Options& options);

} // namespace wolf::server
