#pragma once

#include "contracts/bugs.hpp"
#include "formats/buglog.hpp"

#include <openwolf/module.hpp>

#include <vector>

namespace wolf::bugs {

struct KnownBugs {
  std::vector<knowledge::Bug> bugs; // Those that people wrote first, and then the newest.
  std::vector<std::string> damage;  // For each file of which only a part could be read.
};

// Of the archive and the log, filtered.
KnownBugs load_bugs(const Host& host);
// Its id, or its citation id if it has none.
const std::string& name_of(const knowledge::Bug& bug);

Result search(std::vector<knowledge::Bug> bugs, const Json& arguments);
std::vector<ListedBug> as_listed(const std::vector<knowledge::Bug>& bugs);
Result show(std::vector<knowledge::Bug> bugs, const Json& arguments);
// After a failed command: tells the fix of each logged bug whose error it printed.
void offer_known_fix(const Host& host, std::string_view output, Reply& reply);

} // namespace wolf::bugs
