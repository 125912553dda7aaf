#include "util/server/listeners.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <deque>

namespace wolf::server {
namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;
using boost::asio::ip::tcp;

constexpr size_t most_listeners = 128;
constexpr size_t most_unsent = 64;
constexpr size_t largest_message = 1024;

} // namespace

// Its pending read keeps it alive.
class Listener : public std::enable_shared_from_this<Listener> {
public:
  Listener(tcp::socket socket, std::string channel)
      : stream_(std::move(socket)), channel_(std::move(channel)) {
    stream_.set_option(websocket::stream_base::timeout::suggested(beast::role_type::server));
    stream_.read_message_max(largest_message);
  }

  const std::string& channel() const { return channel_; }

  void accept(const Message& upgrade) {
    stream_.async_accept(upgrade, [self = shared_from_this()](beast::error_code error) {
      if (!error) {
        self->is_open_ = true;
        self->read();
      }
    });
  }

  void send(const std::string& text) {
    if (unsent_.size() == most_unsent) {
      beast::error_code ignored;
      std::ignore = stream_.next_layer().close(ignored);
    } else if (is_open_) {
      unsent_.push_back(text);
      if (unsent_.size() == 1) {
        write();
      }
    }
  }

private:
  void read() {
    received_.clear();
    stream_.async_read(received_,
                       [self = shared_from_this()](beast::error_code error, size_t /*bytes*/) {
                         if (!error) {
                           self->read();
                         }
                       });
  }

  void write() {
    stream_.async_write(boost::asio::buffer(unsent_.front()),
                        [self = shared_from_this()](beast::error_code error, size_t /*bytes*/) {
                          self->unsent_.pop_front();
                          if (!error && !self->unsent_.empty()) {
                            self->write();
                          }
                        });
  }

  websocket::stream<tcp::socket, false> stream_;
  std::string channel_;
  beast::flat_buffer received_;
  std::deque<std::string> unsent_;
  bool is_open_ = false;
};

bool Listeners::is_full() {
  std::erase_if(listeners_, [](const std::weak_ptr<Listener>& each) { return each.expired(); });
  return listeners_.size() >= most_listeners;
}

void Listeners::add(tcp::socket socket, const Message& upgrade, std::string channel) {
  const auto listener = std::make_shared<Listener>(std::move(socket), std::move(channel));
  listener->accept(upgrade);
  listeners_.push_back(listener);
}

std::set<std::string> Listeners::channels() const {
  std::set<std::string> channels;
  for (const std::weak_ptr<Listener>& each : listeners_) {
    if (const auto listener = each.lock()) {
      channels.insert(listener->channel());
    }
  }
  return channels;
}

void Listeners::publish(const Messages& messages) const {
  for (const std::weak_ptr<Listener>& each : listeners_) {
    if (const auto listener = each.lock(); listener && messages.contains(listener->channel())) {
      listener->send(messages.at(listener->channel()));
    }
  }
}

} // namespace wolf::server
