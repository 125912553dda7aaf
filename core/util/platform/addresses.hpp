// Numeric network addresses, with the highest byte first. Nothing is looked up.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace wolf::platform {

using Ipv4 = std::array<uint8_t, 4>;
using Ipv6 = std::array<uint8_t, 16>;

std::optional<Ipv4> parse_ipv4(const std::string& text);
std::optional<Ipv6> parse_ipv6(const std::string& text);
// Whether a program listens on this TCP port of 127.0.0.1 or ::1. Nothing is sent to it.
bool is_listening(uint16_t port);

} // namespace wolf::platform
