// The count of tokens used, saved and added.
#pragma once

#include "contracts/service.hpp"
#include "contracts/topic.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace wolf::ledger {

// Adds up the sessions, as `openwolf report --json` prints them.
struct Report {
  static constexpr std::string_view name = "report";
  struct Request {
    std::optional<std::string> since{};
    std::string agent{};
    std::string by{};
    bool all = false; // Of every registered project.
    WOLF_FIELDS(since, agent, by, all)
  };
  using Reply = Json;
};

// Gives one project's stored figures to the report that spans all projects.
struct Figures {
  static constexpr std::string_view name = "ledger.figures";
  struct Request {
    std::string since{}; // A local date, as 2026-05-01. Empty means all, here and below.
    std::string agent{};
    WOLF_FIELDS(since, agent)
  };
  using Reply = Json; // Only the ledger reads it.
};

// Gives the rows of token-ledger.json, the oldest first.
struct Sessions {
  static constexpr std::string_view name = "ledger.sessions";
  using Request = Nothing;
  using Reply = std::vector<Json>; // An imported row is as its tool wrote it.
};

// Gives the tokens that one session was spared and told, and what became of each saving.
struct Balance {
  static constexpr std::string_view name = "ledger.session";
  struct Outcome {
    uint64_t position = 0; // Of its delivery in the session's log.
    std::string module{};
    int64_t saved = 0;
    int64_t avoided = 0;
    bool undone = false;
    WOLF_FIELDS(position, module, saved, avoided, undone)
  };
  struct Request {
    std::string agent{};
    std::string session{};
    WOLF_FIELDS(agent, session)
  };
  struct Reply {
    int64_t avoided = 0;
    int64_t injected = 0;
    int64_t net = 0;
    std::vector<Outcome> savings{};
    WOLF_FIELDS(avoided, injected, net, savings)
  };
};

// The tokens that the agent sends with every request because of openwolf, by their source.
struct Standing : std::map<std::string, int64_t> {
  static constexpr std::string_view topic = "ledger.standing";
};

} // namespace wolf::ledger
