#pragma once

#include "lib/knowledge/buglog.hpp"

#include <openwolf/host.hpp>

#include <vector>

namespace wolf::bugs {

// Of the archive and the log, filtered: those that people wrote first, and then the newest.
std::vector<knowledge::Bug> load_bugs(const Host& host);
// Its id, or its citation id if it has none.
const std::string& name_of(const knowledge::Bug& bug);

Result search(const Host& host, const Json& arguments);
Result show(const Host& host, const Json& arguments);

} // namespace wolf::bugs
