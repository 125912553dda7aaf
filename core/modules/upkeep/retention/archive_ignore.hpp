#pragma once

#include <openwolf/host.hpp>

namespace wolf::retention {

// Adds lines to .wolf/.gitignore so that git takes an archive just if it takes the note that the
// text came from. Both are names under .wolf/.
void ignore_like(const Host& host, std::string_view note, std::string_view archive);

} // namespace wolf::retention
