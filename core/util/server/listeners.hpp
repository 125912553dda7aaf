#pragma once

#include "util/server/server.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include <memory>
#include <vector>

namespace wolf::server {

using Message = boost::beast::http::request<boost::beast::http::string_body>;

class Listener;

// The open WebSockets. They only listen: what a client sends is dropped.
class Listeners {
public:
  bool is_full();
  void add(boost::asio::ip::tcp::socket socket, const Message& upgrade, std::string channel);
  std::set<std::string> channels() const;
  void publish(const Messages& messages) const;

private:
  std::vector<std::weak_ptr<Listener>> listeners_;
};

} // namespace wolf::server
