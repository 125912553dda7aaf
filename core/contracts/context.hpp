// Keeping an agent's context small. With `openwolf context` the user chooses a limit and trimming,
// for one work tree or for all projects. The choice is in no config file, since those are shared.
//
// An adapter describes in `Settings` what each of the two takes: values in the agent's settings,
// and files of openwolf's own. The host makes those changes while the choice holds, renews them at
// `init` and `update`, keeps new files out of git, and undoes it all at `off` and `uninstall`. A
// plugin learns what holds from `host::ChosenContext`, which answers in hooks too.
#pragma once

#include "contracts/service.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wolf::context {

// A value in a settings file, or without `at` a whole file, whose path must hold "openwolf".
struct Change {
  std::string path{};            // From the project's root; absolute if `is_global`.
  std::vector<std::string> at{}; // The keys that lead to the value. A .toml file takes only one.
  Json value{};                  // A number, a string or a boolean.
  bool strict = false;           // The agent ignores this JSON file if it holds a comment.
  std::string content{};         // Of a whole file.
  WOLF_FIELDS(path, at, value, strict, content)
};

// How an agent is made to do something. It may take no change at all.
struct Way {
  std::vector<Change> changes{};
  std::string cannot{}; // If set, why the agent cannot, as a sentence for the user.
  WOLF_FIELDS(changes, cannot)
};

// Tells what makes the agent compact at a limit, and what lets its old tool results be trimmed.
struct Settings {
  static constexpr std::string_view name = "context.settings";
  static constexpr bool is_open = true;
  struct Request {
    bool is_global = false;
    int64_t limit = 0; // In tokens. Both ways are described even if neither is chosen.
    WOLF_FIELDS(is_global, limit)
  };
  struct Reply {
    Way limit{};
    int64_t least_limit = 0;
    std::optional<int64_t> most_limit{};
    Way trim{};
    WOLF_FIELDS(limit, least_limit, most_limit, trim)
  };
};

// A conversation as of the model's last reply.
struct Size {
  int64_t tokens = 0;               // What the next request carries; 0 if that is not known.
  int64_t time = 0;                 // Of that reply, if it is known.
  std::optional<int64_t> cold_at{}; // When the provider's cache of it has surely expired.
  std::string clear_command{};      // What the user types to start afresh.
  WOLF_FIELDS(tokens, time, cold_at, clear_command)
};

// Gives the size of a session's context, from the end of its transcript.
struct Measure {
  static constexpr std::string_view name = "context.measure";
  static constexpr bool is_open = true;
  struct Request {
    std::string path{};
    std::string session{};
    WOLF_FIELDS(path, session)
  };
  using Reply = Size;
};

// Gives the size of a context from what the agent pipes to a status line command.
struct ReadStatus {
  static constexpr std::string_view name = "context.status";
  static constexpr bool is_open = true;
  struct Request {
    Json input{};
    WOLF_FIELDS(input)
  };
  using Reply = Size;
};

} // namespace wolf::context

namespace wolf::host {

// Gives the limit and the trimming that the user has chosen, for this project or else for all.
struct ChosenContext {
  static constexpr std::string_view name = "host.context";
  using Request = Nothing;
  struct Reply {
    std::optional<int64_t> limit{};
    bool trim = false;
    WOLF_FIELDS(limit, trim)
  };
};

} // namespace wolf::host
