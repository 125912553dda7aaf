// The one daemon of a user, and each project's scheduled tasks.
#pragma once

#include "contracts/service.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wolf::daemon {

// Starts, stops or describes the daemon.
struct Control {
  static constexpr std::string_view name = "daemon";
  struct Request {
    std::string action = "status";
    bool foreground = false;
    WOLF_FIELDS(action, foreground)
  };
  using Reply = Json; // As --json prints it for the action.
};

// Lists the scheduled tasks, runs one, or clears its dead letters.
struct Cron {
  static constexpr std::string_view name = "cron";
  struct Request {
    std::string action = "list";
    std::string id{};
    WOLF_FIELDS(action, id)
  };
  using Reply = Json; // As --json prints it for the action.
};

// Tells what the daemon is to do in this project.
struct Plan {
  static constexpr std::string_view name = "daemon.plan";
  struct Task {
    std::string id{};
    std::string schedule{};
    WOLF_FIELDS(id, schedule)
  };
  using Request = Nothing;
  struct Reply {
    bool watch = false;
    std::vector<Task> tasks{};
    std::optional<std::string> problem{};
    WOLF_FIELDS(watch, tasks, problem)
  };
};

} // namespace wolf::daemon
