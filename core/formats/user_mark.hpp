#pragma once

#include <string>

namespace wolf::knowledge {

// A random word in ~/.openwolf/, made on first use, with which the user's records are stamped.
// What came with a project cannot bear it. Empty if it cannot be read or made.
std::string user_mark();
// The same, but it makes none.
std::string known_user_mark();

} // namespace wolf::knowledge
