#pragma once

#include <openwolf/host.hpp>

#include <string>

namespace wolf::team {

struct Link {
  std::string url;
  std::string token;
  std::string project;

  // `target` is a path with its query. A failure throws Error naming the cause and the fix.
  Json call(const std::string& target, const Json& body = {}) const;
};

// Throws Error if this user has not linked the project.
Link link_of(const Host& host);
Result link_command(const Host& host, const Json& arguments);

} // namespace wolf::team
