#include "util/platform/addresses.hpp"

#include "util/platform/files.hpp"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/time.h>

namespace wolf::platform {
namespace {

template <class Address> bool accepts(int family, const Address& address) {
  const Descriptor client(socket(family, SOCK_STREAM, 0));
  const timeval patience{1, 0};
  setsockopt(client.number(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  return connect(client.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

} // namespace

std::optional<Ipv4> parse_ipv4(const std::string& text) {
  Ipv4 bytes{};
  return inet_pton(AF_INET, text.c_str(), bytes.data()) == 1 ? std::optional(bytes) : std::nullopt;
}

std::optional<Ipv6> parse_ipv6(const std::string& text) {
  Ipv6 bytes{};
  return inet_pton(AF_INET6, text.c_str(), bytes.data()) == 1 ? std::optional(bytes) : std::nullopt;
}

bool is_listening(uint16_t port) {
  sockaddr_in four{};
  four.sin_family = AF_INET;
  four.sin_port = htons(port);
  four.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  sockaddr_in6 six{};
  six.sin6_family = AF_INET6;
  six.sin6_port = htons(port);
  six.sin6_addr = in6addr_loopback;
  return accepts(AF_INET, four) || accepts(AF_INET6, six);
}

} // namespace wolf::platform
