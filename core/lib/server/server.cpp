#include "lib/server/server.hpp"

#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"

#include <boost/asio/signal_set.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <openwolf/boundary.hpp>

#include <charconv>

namespace wolf::server {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;

constexpr std::chrono::seconds patience{20};

std::string decoded(std::string_view part) {
  std::string plain;
  for (size_t at = 0; at < part.size(); ++at) {
    auto byte = static_cast<uint8_t>(part[at] == '+' ? ' ' : part[at]);
    if (byte == '%' && at + 2 < part.size()) {
      std::from_chars(&part[at + 1], &part[at + 2] + 1, byte, 16);
      at += 2;
    }
    plain += static_cast<char>(byte);
  }
  return plain;
}

Request request_of(http::request<http::string_body> message) {
  const std::string target(message.target());
  const size_t mark = std::min(target.find('?'), target.size());
  Request request{std::string(message.method_string()),
                  target.substr(0, mark),
                  {},
                  {},
                  std::move(message.body())};
  for (const std::string_view pair :
       text::split(std::string_view(target).substr(std::min(mark + 1, target.size())), '&')) {
    if (const size_t equals = pair.find('='); equals != std::string_view::npos) {
      request.query[decoded(pair.substr(0, equals))] = decoded(pair.substr(equals + 1));
    }
  }
  for (const auto& field : message) {
    request.headers[text::lower(std::string(field.name_string()))] = std::string(field.value());
  }
  return request;
}

// One request and its response.
class Exchange : public std::enable_shared_from_this<Exchange> {
public:
  Exchange(tcp::socket socket, const Options& options)
      : stream_(std::move(socket)), options_(options) {
    parser_.body_limit(options.largest_body);
  }

  void read() {
    stream_.expires_after(patience);
    http::async_read(stream_, buffer_, parser_,
                     [self = shared_from_this()](beast::error_code error, size_t /*bytes*/) {
                       self->write(
                           error == http::error::body_limit
                               ? Response{413, R"({"error":"the request is too large"})"}
                           : error ? Response{400, R"({"error":"that is no HTTP request"})"}
                                   : self->options_.answer(request_of(self->parser_.release())));
                     });
  }

private:
  void write(Response answer) {
    response_.result(static_cast<unsigned>(answer.status));
    response_.set(http::field::content_type, "application/json");
    response_.keep_alive(false);
    response_.body() = std::move(answer.json);
    response_.prepare_payload();
    stream_.expires_after(patience);
    // The connection closes when this last owner lets go.
    http::async_write(
        stream_, response_,
        [self = shared_from_this()](beast::error_code /*error*/, size_t /*bytes*/) {});
  }

  beast::tcp_stream stream_;
  const Options& options_;
  beast::flat_buffer buffer_;
  http::request_parser<http::string_body> parser_;
  http::response<http::string_body> response_;
};

void accept(tcp::acceptor& acceptor, const Options& options) {
  acceptor.async_accept([&](beast::error_code error, tcp::socket socket) {
    if (!error) {
      std::make_shared<Exchange>(std::move(socket), options)->read();
    }
    accept(acceptor, options);
  });
}

tcp::acceptor acceptor_for(asio::io_context& context, const Options& options) {
  if (options.port < 0 || options.port > 65'535) {
    throw Error("a port is a number from 0 to 65535");
  }
  try {
    return {context,
            {asio::ip::make_address(options.address), static_cast<uint16_t>(options.port)}};
  } catch (const boost::system::system_error& error) {
    throw Error(text::format("cannot listen on {} port {}: {}; choose another", options.address,
                             options.port, error.code().message()));
  }
}

} // namespace

void serve(const Options& options) {
  asio::io_context context(1);
  tcp::acceptor acceptor = acceptor_for(context, options);
  asio::signal_set signals(context, SIGINT, SIGTERM);
  signals.async_wait([&](beast::error_code /*error*/, int /*signal*/) { context.stop(); });
  accept(acceptor, options);
  options.on_listening(acceptor.local_endpoint().port());
  context.run();
}

} // namespace wolf::server
