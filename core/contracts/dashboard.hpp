// What the page shows that no command gives. The server calls these through the host, like any
// other, so they run in the project that was asked for and their results are filtered. A reply
// that is `Json` goes to the page as it is; web/src/types.d.ts describes it.
#pragma once

#include "contracts/service.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace wolf::dashboard {

// Gives the text of a note.
struct Document {
  static constexpr std::string_view name = "dashboard.document";
  struct Request {
    std::string name{};
    WOLF_FIELDS(name)
  };
  struct Reply {
    std::string name{};
    OrNull<std::string> text{};
    WOLF_FIELDS(name, text)
  };
};

// Lists what scheduled AI tasks have written.
struct Proposals {
  static constexpr std::string_view name = "dashboard.proposals";
  using Request = Nothing;
  using Reply = Json;
};

// Lists the sessions whose logs are kept, the newest first.
struct Sessions {
  static constexpr std::string_view name = "dashboard.sessions";
  using Request = Nothing;
  using Reply = Json;
};

// Gives the last steps of a session, by default the newest, with what the agent was told at each.
struct Timeline {
  static constexpr std::string_view name = "dashboard.timeline";
  struct Request {
    std::optional<std::string> agent{};
    std::optional<std::string> session{};
    int64_t limit = 200;
    WOLF_FIELDS(agent, session, limit)
  };
  using Reply = Json;
};

// Gives a folder of the file index in as much detail as a treemap can show.
struct Tree {
  static constexpr std::string_view name = "dashboard.tree";
  struct Request {
    std::string folder{};
    WOLF_FIELDS(folder)
  };
  using Reply = Json;
};

} // namespace wolf::dashboard
