// The limits on what is stored, and how each module keeps to them.
#pragma once

#include "contracts/host.hpp"

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace wolf::retention {

inline constexpr int64_t no_limit = std::numeric_limits<int32_t>::max();

// The module's settings.
struct Limits {
  int64_t token_ledger_max_sessions = no_limit;
  int64_t session_io_max = no_limit;
  int64_t buglog_max_entries = no_limit;
  int64_t backups_keep = no_limit;
  int64_t memory_consolidate_after_days = no_limit;
  int64_t memory_max_bytes = no_limit;
  int64_t proposals_keep = no_limit;
  WOLF_FIELDS(token_ledger_max_sessions, session_io_max, buglog_max_entries, backups_keep,
              memory_consolidate_after_days, memory_max_bytes, proposals_keep)
};

// Read from the config, with no call of the module. While it is switched off there are none.
inline Limits limits_of(const Host& host) {
  const auto setting = [&](std::string_view key) {
    return call<host::SettingValue>(host, {.name = std::string("retention.").append(key)});
  };
  Limits limits;
  if (setting("enabled").boolean()) {
    wire::for_each_field(
        limits, [&](std::string_view key, int64_t& limit) { limit = setting(key).integer(); });
  }
  return limits;
}

struct ExpiredLog {
  std::string agent{};
  std::string session{};
  uint64_t size = 0;
  WOLF_FIELDS(agent, session, size)
};

// Has a module count these session logs, which are deleted only once all that offer this have.
struct Count {
  static constexpr std::string_view name = "retention.count";
  static constexpr bool is_open = true;
  struct Request {
    std::vector<ExpiredLog> expired{};
    WOLF_FIELDS(expired)
  };
  using Reply = Nothing;
};

// Has a module bring what it stores within the limits.
struct Trim {
  static constexpr std::string_view name = "retention.trim";
  static constexpr bool is_open = true;
  struct Archived {
    std::string note{};
    std::string archive{};
    WOLF_FIELDS(note, archive)
  };
  struct Request {
    Limits limits{};
    std::vector<ExpiredLog> expired{};
    bool by_age = false; // Else notes move only to meet a size.
    bool dry_run = false;
    WOLF_FIELDS(limits, expired, by_age, dry_run)
  };
  struct Reply {
    std::vector<std::string> actions{};
    std::vector<Archived> archived{};
    WOLF_FIELDS(actions, archived)
  };
};

// Has every module trim what it stores, and deletes the oldest session logs.
struct Run {
  static constexpr std::string_view name = "retention.run";
  struct Request {
    bool dry_run = false;
    WOLF_FIELDS(dry_run)
  };
  struct Reply {
    std::vector<std::string> actions{};
    WOLF_FIELDS(actions)
  };
};

} // namespace wolf::retention
