// What `openwolf check` found, for people, GitHub Actions and code scanners.
#pragma once

#include "contracts/check.hpp"

#include <string>
#include <string_view>

namespace wolf::cerebrum {

// `folder` leads from the top of the repository to the project, and ends with a slash if it is not
// empty. GitHub and SARIF name files from the top.
std::string report_as(std::string_view format, const CheckFiles::Reply& found,
                      std::string_view folder, std::string_view version);

} // namespace wolf::cerebrum
