// What `openwolf status` needs in order to tell that an agent has changed under its adapter.
#pragma once

#include "contracts/service.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace wolf::agent {

// Gives the agent's version, and what its latest sessions in a folder or below it have done.
struct RecentSessions {
  static constexpr std::string_view name = "transcript.recent";
  static constexpr bool is_open = true;
  struct Request {
    std::string root{};
    WOLF_FIELDS(root)
  };
  // What cannot be told stays empty or 0, and `status` says that it was not checked.
  struct Session {
    std::string folder{}; // Where it was started.
    std::string version{};
    // Of the last prompt that the model answered, which must have fired a hook. Milliseconds since
    // 1970.
    int64_t last_prompt = 0;
    // The tools that it called and that the adapter has never heard of. Not those of MCP servers.
    std::vector<std::string> unknown_tools{};
    WOLF_FIELDS(folder, version, last_prompt, unknown_tools)
  };
  struct Reply {
    std::string tested_version{};    // The newest that the adapter has been run against.
    std::string installed_version{}; // Found without starting the program.
    std::vector<Session> sessions{}; // A few, the newest first.
    WOLF_FIELDS(tested_version, installed_version, sessions)
  };
};

} // namespace wolf::agent
