#include "util/http/address.hpp"

#include "util/platform/addresses.hpp"
#include "util/platform/web.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <optional>

namespace wolf::http {
namespace {

// None for an address that is never called.
std::optional<Reach> reach_of_ipv4(const uint8_t* bytes) {
  if (bytes[0] == 0 || (bytes[0] == 169 && bytes[1] == 254)) {
    return std::nullopt;
  }
  const bool is_private = bytes[0] == 10 || (bytes[0] == 172 && bytes[1] / 16 == 1) ||
                          (bytes[0] == 192 && bytes[1] == 168) ||
                          (bytes[0] == 100 && bytes[1] / 64 == 1);
  return bytes[0] == 127 ? Reach::loopback : is_private ? Reach::private_network : Reach::internet;
}

std::optional<Reach> reach_of_ipv6(const platform::Ipv6& bytes) {
  const auto zeros =
      std::ranges::find_if(bytes, [](uint8_t byte) { return byte != 0; }) - bytes.begin();
  if (zeros == 10 && bytes[10] == 0xFF && bytes[11] == 0xFF) { // ::ffff:A.B.C.D
    return reach_of_ipv4(&bytes[12]);
  }
  if (zeros == 16 || (bytes[0] == 0xFE && bytes[1] / 64 == 0x80 / 64)) { // :: and fe80::/10
    return std::nullopt;
  }
  return zeros == 15 && bytes[15] == 1 ? Reach::loopback
         : bytes[0] / 2 == 0xFC / 2    ? Reach::private_network
                                       : Reach::internet;
}

std::optional<Reach> reach_of(const std::string& host) {
  if (const auto bytes = platform::parse_ipv4(host)) {
    return reach_of_ipv4(bytes->data());
  }
  if (host.starts_with('[')) {
    const auto bytes = platform::parse_ipv6(host.substr(1, host.size() - 2));
    return bytes ? reach_of_ipv6(*bytes) : std::nullopt;
  }
  if (host == "localhost") {
    return Reach::loopback;
  }
  return !text::contains(host, ".") || host.ends_with(".local") ? Reach::private_network
                                                                : Reach::internet;
}

} // namespace

Address checked_address(const std::string& url) {
  const auto [scheme, host, user] = platform::parts_of_url(url);
  if ((scheme != "http" && scheme != "https") || host.empty()) {
    throw Error("the URL must start with http:// or https:// and name a host");
  }
  if (!user.empty()) {
    throw Error("the URL holds a user name; put the key in an environment variable instead");
  }
  const std::optional<Reach> reach = reach_of(host);
  if (!reach) {
    throw Error(text::format(
        "{} is a link-local or unspecified address; give the server's real address", host));
  }
  if (*reach == Reach::internet && scheme == "http") {
    throw Error(text::format("{} is not on your own network, so its URL must use https", host));
  }
  return {*reach, scheme == "https"};
}

} // namespace wolf::http
