// Finds the dev server on this machine, or starts it.
#pragma once

#include "util/platform/supervised.hpp"

#include <openwolf/host.hpp>

#include <optional>
#include <string>
#include <vector>

namespace wolf::designqc {

// The ports of the loopback URLs in what a server printed.
std::vector<uint16_t> announced_ports(std::string_view output);

class DevServer {
public:
  // `folder` is where its package.json would be. Throws Error if none runs and none starts.
  DevServer(const Host& host, const std::string& folder);

  const std::string& url() const { return url_; }
  // Such as "npm run dev"; empty if it was running already.
  const std::string& command() const { return command_; }

private:
  std::string url_;
  std::string command_;
  std::optional<platform::Supervised> started_;
};

} // namespace wolf::designqc
