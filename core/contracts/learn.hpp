#pragma once

#include "contracts/service.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wolf::learn {

// A preference of the user's, or a proposed rule.
struct Item {
  std::string id{};
  std::string text{};
  std::string forbid{};
  std::vector<std::string> checks{}; // As cerebrum.md would have them; `forbid` is among them.
  std::string source{};
  std::string time{}; // When the user said it.
  WOLF_FIELDS(id, text, forbid, checks, source, time)
};

// The command `openwolf learn review`, which lists, accepts and rejects proposed rules.
struct Review {
  static constexpr std::string_view name = "learn review";
  struct Request {
    std::vector<std::string> accept{};
    std::vector<std::string> reject{};
    WOLF_FIELDS(accept, reject)
  };
  struct Decision {
    std::string id{};
    bool accepted = false;
    OrNull<std::string> entry{}; // Its id in cerebrum.md.
    WOLF_FIELDS(id, accepted, entry)
  };
  struct Reply {
    std::vector<Item> proposed{};
    std::vector<Decision> decided{};
    WOLF_FIELDS(proposed, decided)
  };
};

// The command `openwolf memory`; the reply is that of the action "list".
struct Preferences {
  static constexpr std::string_view name = "memory";
  struct Request {
    std::string action = "list";
    std::optional<std::string> id{};
    bool dry_run = false;
    WOLF_FIELDS(action, id, dry_run)
  };
  struct Reply {
    std::vector<Item> preferences{};
    WOLF_FIELDS(preferences)
  };
};

} // namespace wolf::learn
