// The records that version 0.1.0 kept in .wolf/state/, where a clone or an archive can put some
// too.
#pragma once

#include <string>
#include <vector>

namespace wolf {

// Their names in that folder, in the order in which they can be moved.
std::vector<std::string> old_records_in(const std::string& notes);
// Whether they were written here, or by this user elsewhere.
bool are_old_records_own(const std::string& notes, bool is_in_git);

} // namespace wolf
