// STATUS.md, which says where the work stands.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wolf::cerebrum {

std::string empty_status(std::string_view project);
// What people wrote, next steps first and finished work last. Empty for an unfilled stub.
std::vector<std::string> status_lines(std::string_view markdown);

} // namespace wolf::cerebrum
