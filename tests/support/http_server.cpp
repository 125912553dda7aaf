#include "support/http_server.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

namespace wolf::test {

HttpServer::HttpServer(std::function<HttpReply(const HttpRequest&)> answer)
    : answer_(std::move(answer)), socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(socket_.number(), generic, size) != 0 || listen(socket_.number(), 8) != 0 ||
      getsockname(socket_.number(), generic, &size) != 0) {
    platform::fail("listen on", "loopback");
  }
  url_ = text::format("http://127.0.0.1:{}", ntohs(address.sin_port));
  thread_ = std::thread([this] {
    while (const platform::Descriptor client{accept(socket_.number(), nullptr, nullptr)}) {
      serve(client.number());
    }
  });
}

HttpServer::~HttpServer() {
  shutdown(socket_.number(), SHUT_RDWR);
  thread_.join();
}

void HttpServer::serve(int client) const {
  HttpRequest request;
  for (char byte = 0; !request.head.ends_with("\r\n\r\n"); request.head += byte) {
    if (recv(client, &byte, 1, 0) != 1) {
      return;
    }
  }
  constexpr std::string_view length = "content-length:";
  if (const size_t at = text::lower(request.head).find(length); at != std::string::npos) {
    request.body.resize(std::stoul(request.head.substr(at + length.size())));
    recv(client, request.body.data(), request.body.size(), MSG_WAITALL);
  }
  const HttpReply reply = answer_(request);
  if (char byte = 0; reply.status == 0) {
    recv(client, &byte, 1, 0);
    return;
  }
  const std::string bytes =
      text::format("HTTP/1.1 {} -\r\n{}Content-Length: {}\r\nConnection: close\r\n\r\n{}",
                   reply.status, reply.headers, reply.body.size(), reply.body);
  send(client, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

} // namespace wolf::test
