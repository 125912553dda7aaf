#include "support/http_server.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>

#include <atomic>
#include <thread>

namespace wolf::test {

namespace asio = boost::asio;
using asio::ip::tcp;

struct HttpServer::Listening {
  std::function<HttpReply(const HttpRequest&)> answer;
  asio::io_context context{};
  tcp::acceptor acceptor{context, {asio::ip::address_v4::loopback(), 0}};
  std::atomic<bool> is_stopping = false;
  std::thread thread{};

  void serve(tcp::socket client) const {
    HttpRequest request;
    boost::system::error_code error;
    char byte = 0;
    for (; !request.head.ends_with("\r\n\r\n"); request.head += byte) {
      if (client.read_some(asio::buffer(&byte, 1), error) != 1) {
        return;
      }
    }
    constexpr std::string_view length = "content-length:";
    if (const size_t at = text::lower(request.head).find(length); at != std::string::npos) {
      request.body.resize(std::stoul(request.head.substr(at + length.size())));
      asio::read(client, asio::buffer(request.body), error);
    }
    const HttpReply reply = answer(request);
    if (reply.status == 0) {
      client.read_some(asio::buffer(&byte, 1), error);
      return;
    }
    const std::string bytes =
        text::format("HTTP/1.1 {} -\r\n{}Content-Length: {}\r\nConnection: close\r\n\r\n{}",
                     reply.status, reply.headers, reply.body.size(), reply.body);
    asio::write(client, asio::buffer(bytes), error);
  }
};

HttpServer::HttpServer(std::function<HttpReply(const HttpRequest&)> answer)
    : listening_(new Listening{std::move(answer)}),
      url_(text::format("http://127.0.0.1:{}", listening_->acceptor.local_endpoint().port())) {
  listening_->thread = std::thread([this] {
    while (!listening_->is_stopping) {
      listening_->serve(listening_->acceptor.accept());
    }
  });
}

HttpServer::~HttpServer() {
  listening_->is_stopping = true;
  // A last client ends the wait for one.
  tcp::socket(listening_->context).connect(listening_->acceptor.local_endpoint());
  listening_->thread.join();
}

} // namespace wolf::test
