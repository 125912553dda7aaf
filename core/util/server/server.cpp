#include "util/server/server.hpp"

#include "util/platform/descriptors.hpp"
#include "util/server/listeners.hpp"
#include "util/text/format.hpp"
#include "util/text/percent.hpp"
#include "util/text/strings.hpp"

#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <openwolf/boundary.hpp>

namespace wolf::server {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;

constexpr std::chrono::seconds patience{20};
constexpr std::chrono::milliseconds beat{250};

std::string decoded(std::string_view query_part) {
  return text::percent_decoded(text::replace_all(query_part, "+", " "));
}

Request request_of(Message& message) {
  const std::string target(message.target());
  const size_t mark = std::min(target.find('?'), target.size());
  Request request{std::string(message.method_string()),
                  text::percent_decoded(target.substr(0, mark)),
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
  Exchange(tcp::socket socket, const Options& options, Listeners& listeners)
      : stream_(std::move(socket)), options_(options), listeners_(listeners) {
    parser_.body_limit(options.largest_body);
  }

  void read() {
    stream_.expires_after(patience);
    http::async_read(stream_, buffer_, parser_,
                     [self = shared_from_this()](beast::error_code error, size_t /*bytes*/) {
                       self->answer(error);
                     });
  }

private:
  void answer(beast::error_code error) {
    if (error == http::error::body_limit || error == http::error::header_limit) {
      return write({413, R"({"error":"the request is too large"})"});
    }
    if (error) {
      return write({400, R"({"error":"that is no HTTP request"})"});
    }
    Response response = options_.answer(request_of(parser_.get()));
    if (!response.channel) {
      write(std::move(response));
    } else if (listeners_.is_full()) {
      write({503, R"({"error":"too many clients are listening"})"});
    } else {
      listeners_.add(stream_.release_socket(), parser_.get(), *response.channel);
    }
  }

  void write(Response answer) {
    response_.result(static_cast<unsigned>(answer.status));
    response_.set(http::field::content_type, answer.type);
    for (const auto& [name, value] : options_.headers) {
      response_.set(name, value);
    }
    response_.keep_alive(false);
    response_.body() = std::move(answer.body);
    response_.prepare_payload();
    stream_.expires_after(patience);
    // The connection closes when this last owner lets go.
    http::async_write(
        stream_, response_,
        [self = shared_from_this()](beast::error_code /*error*/, size_t /*bytes*/) {});
  }

  beast::tcp_stream stream_;
  const Options& options_;
  Listeners& listeners_;
  beast::flat_buffer buffer_;
  http::request_parser<http::string_body> parser_;
  http::response<http::string_body> response_;
};

tcp::acceptor acceptor_for(asio::io_context& context, const Options& options, int64_t port) {
  if (port < 0 || port > 65'535) {
    throw Error("a port is a number from 0 to 65535");
  }
  try {
    return {context, {asio::ip::make_address(options.address), static_cast<uint16_t>(port)}};
  } catch (const boost::system::system_error& error) {
    if (options.any_port_if_taken && port != 0) {
      return acceptor_for(context, options, 0);
    }
    throw Error(text::format("cannot listen on {} port {}: {}; choose another", options.address,
                             port, error.code().message()));
  }
}

class Server {
public:
  explicit Server(const Options& options)
      : options_(options), acceptor_(acceptor_for(context_, options, options.port)) {
    platform::keep_from_children(acceptor_.native_handle());
  }

  void run() {
    asio::signal_set signals(context_, SIGINT, SIGTERM);
    signals.async_wait([&](beast::error_code /*error*/, int /*signal*/) { context_.stop(); });
    accept();
    beat_once();
    options_.on_listening(acceptor_.local_endpoint().port());
    context_.run();
  }

private:
  void accept() {
    acceptor_.async_accept([this](beast::error_code error, tcp::socket socket) {
      if (error) {
        // Out of descriptors, it would fail again at once.
        accept_timer_.expires_after(beat);
        return accept_timer_.async_wait([this](beast::error_code /*error*/) { accept(); });
      }
      platform::keep_from_children(socket.native_handle());
      std::make_shared<Exchange>(std::move(socket), options_, listeners_)->read();
      accept();
    });
  }

  void beat_once() {
    if (options_.is_done && options_.is_done()) {
      context_.stop();
    } else if (options_.publish) {
      listeners_.publish(options_.publish(listeners_.channels()));
      beat_timer_.expires_after(beat);
      beat_timer_.async_wait([this](beast::error_code /*error*/) { beat_once(); });
    }
  }

  const Options& options_;
  asio::io_context context_{1};
  tcp::acceptor acceptor_;
  asio::steady_timer accept_timer_{context_};
  asio::steady_timer beat_timer_{context_};
  Listeners listeners_;
};

} // namespace

void serve(const Options& options) { Server(options).run(); }

} // namespace wolf::server
