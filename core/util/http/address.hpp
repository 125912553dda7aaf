// Decides from its text alone whether a URL may be called.
#pragma once

#include <cstdint>
#include <string>

namespace wolf::http {

enum class Reach : uint8_t { loopback, private_network, internet };

struct Address {
  Reach reach = Reach::internet;
  bool encrypted = false;
};

// Throws Error for what is no http or https URL, holds credentials, names a link-local or
// unspecified address, or would cross the internet unencrypted.
Address checked_address(const std::string& url);

} // namespace wolf::http
