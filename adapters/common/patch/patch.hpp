// The `*** Begin Patch` format, in which some models change several files with one call.
#pragma once

#include <openwolf/event.hpp>

#include <string_view>
#include <vector>

namespace wolf::patch {

// One file for each section of the patch, in order, with paths as written and LF line ends.
// An added or a deleted file is Edit::whole_file; an update holds its "+" and "-" lines.
// Lines that mean nothing are passed over: rejecting a bad patch is the agent's job.
std::vector<OwnedFile> files_of(std::string_view patch_text);

} // namespace wolf::patch
