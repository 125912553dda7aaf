// For an agent that fires no hook when it refuses an edit.
#pragma once

#include "contracts/service.hpp"

#include <string>
#include <vector>

namespace wolf::agent {

// Lists the files whose latest call in a conversation's recent steps was an edit that failed.
struct FailedEdits {
  static constexpr std::string_view name = "transcript.failed_edits";
  static constexpr bool is_open = true;
  struct Request {
    std::string path{}; // Of the session's transcript.
    std::string actor{};
    std::string call_id{}; // Of the call that is about to run.
    WOLF_FIELDS(path, actor, call_id)
  };
  struct Reply {
    std::vector<std::string> files{}; // As the calls name them.
    WOLF_FIELDS(files)
  };
};

} // namespace wolf::agent
