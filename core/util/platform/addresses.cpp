#include "util/platform/addresses.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>

namespace wolf::platform {

std::optional<Ipv4> parse_ipv4(const std::string& text) {
  Ipv4 bytes{};
  return inet_pton(AF_INET, text.c_str(), bytes.data()) == 1 ? std::optional(bytes) : std::nullopt;
}

std::optional<Ipv6> parse_ipv6(const std::string& text) {
  Ipv6 bytes{};
  return inet_pton(AF_INET6, text.c_str(), bytes.data()) == 1 ? std::optional(bytes) : std::nullopt;
}

} // namespace wolf::platform
