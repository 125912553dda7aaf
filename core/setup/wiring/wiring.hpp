// Makes an agent's files hold what its adapter describes, and takes that out again.
#pragma once

#include <openwolf/json.hpp>

#include <optional>
#include <string>
#include <vector>

namespace wolf::wiring {

// Which of a project's files may change.
enum class Reach {
  all,
  ignored, // Those that git ignores, and personal ones.
  local,   // The same, and new settings files, which are then kept out of git.
};

struct Site {
  std::string root; // Relative paths start here.
  std::string receipts_folder;
  std::string instructions; // The text of our block, without its markers.
  Reach reach = Reach::all;
};

struct Agent {
  std::string name;
  Json description; // What the adapter's describe_wiring gave.
};

struct FileChange {
  std::string path;                         // Absolute, with links resolved.
  std::optional<std::string> before, after; // None: the file is missing.
  bool is_private = false;                  // If it is new, only its owner may read it.
};

struct Plan {
  std::vector<FileChange> changes; // Only files whose bytes change.
  std::optional<FileChange> receipts;
  std::vector<std::string> left_alone;    // Files that would change, but are out of reach.
  std::vector<std::string> spare_folders; // Removed in this order, if they end up empty.
};

// Whether two agents' `mcp` is one entry of one file, which both read.
bool is_same_server(const Json& one, const Json& other);

// These write nothing. They throw Error naming the file, the line, the cause and the fix.
Plan plan_wiring(const Site& site, const std::vector<Agent>& agents);
Plan plan_unwiring(const Site& site, const Agent& agent, const std::vector<Agent>& still_wired);

// All or nothing. Refuses if a file has changed since the plan was made.
void apply(const Site& site, const Plan& plan);

enum class State { unwired, partly, wired };

struct Inspection {
  State state = State::unwired;
  std::vector<std::string> problems; // "FILE: cause", when partly wired or a file does not parse.
  bool has_old_line = false;         // One of them is a hook command that fails on Windows.
};

// Never throws for a damaged file. An instructions block alone may be another agent's, so it counts
// as unwired.
Inspection inspect(const Site& site, const Agent& agent);

} // namespace wolf::wiring
