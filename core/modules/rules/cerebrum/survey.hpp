// Looks for the files and symbols that entries name. A name counts as lost only on evidence that
// the project once had it: it was seen there, or git remembers it.
#pragma once

#include "modules/rules/cerebrum/anchors.hpp"

#include <vector>

namespace wolf::cerebrum {

// Whether it is still where it was seen. This reads that one file at most, and only if it has
// changed.
bool is_at_home(const std::string& root, Anchor& anchor);

// For an anchor that has left its home, tells what that file alone shows.
void glance_at(const std::string& root, Anchor& anchor);

// Searches the project, and then its history. False if time ran out, which leaves the anchors that
// are not settled as they were.
bool survey(const std::string& root, const std::vector<Anchor*>& anchors, int64_t deadline_ns);

} // namespace wolf::cerebrum
