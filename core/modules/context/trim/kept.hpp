#pragma once

#include "modules/context/trim/policy.hpp"

#include <openwolf/host.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::trim {

// The trimmed texts, with the stub of each. Opening throws if the store cannot be used.
class Kept {
public:
  explicit Kept(const Host& host);

  // Keeps all of `batch`, filtered, or throws. The oldest texts go to make room.
  void keep(std::string_view session, const std::vector<Part>& batch, int64_t now) const;
  // Puts the session's stubs into `conversation`, and adds to `stubs` those that were not there.
  void apply(std::string_view session, Conversation& conversation, Stubs& stubs) const;

  std::optional<std::string> find(std::string_view id) const;
  void forget(std::string_view session) const;

private:
  Host host_;
  Store store_;
};

} // namespace wolf::trim
