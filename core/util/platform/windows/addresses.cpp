#include "util/platform/addresses.hpp"

#include <ws2tcpip.h>

namespace wolf::platform {
namespace {

// Windows takes two seconds to give up on a closed port.
template <class Address> bool accepts(int family, const Address& address) {
  const SOCKET client = socket(family, SOCK_STREAM, 0);
  u_long never_waits = 1;
  ioctlsocket(client, static_cast<long>(FIONBIO), &never_waits);
  const bool is_at_once =
      connect(client, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
  fd_set connected{1, {client}};
  timeval patience{0, 100'000};
  const bool is_there = is_at_once || select(0, nullptr, &connected, nullptr, &patience) > 0;
  closesocket(client);
  return is_there;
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
  static WSADATA sockets{};
  [[maybe_unused]] static const int once = WSAStartup(MAKEWORD(2, 2), &sockets);
  sockaddr_in four{};
  four.sin_family = AF_INET;
  four.sin_port = htons(port);
  four.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  sockaddr_in6 six{};
  six.sin6_family = AF_INET6;
  six.sin6_port = htons(port);
  six.sin6_addr.s6_addr[15] = 1;
  return accepts(AF_INET, four) || accepts(AF_INET6, six);
}

} // namespace wolf::platform
