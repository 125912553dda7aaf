// Cuts notes into entries.
#pragma once

#include "formats/buglog.hpp"
#include "formats/citation.hpp"
#include "modules/recall/recall/entry.hpp"

namespace wolf::recall {

// One for each citation id. `markdown` has been through the privacy filter.
std::vector<Entry> entries_of_markdown(std::string_view markdown, knowledge::Origin origin);
std::vector<Entry> entries_of_bugs(const std::vector<knowledge::Bug>& bugs);

// Changes with the words or the line of anything but the headings, comments and rows that hooks
// write.
std::string authored_stamp(std::string_view markdown);

} // namespace wolf::recall
