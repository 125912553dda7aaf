// Written from cursor.com/docs/hooks, and not run against Cursor. That page gives the input of the
// tool Shell alone; the fields of the others are those that users of its hooks report.
#pragma once

#include <openwolf/event.hpp>
#include <openwolf/json.hpp>

#include <string>
#include <vector>

namespace wolf::cursor {

// Where relative paths start.
std::string folder_of(const Json& payload);
std::vector<OwnedEvent> events_of(const Json& payload);

Json wiring_for(const Json& request);
bool is_left_to_global_hook();

} // namespace wolf::cursor
