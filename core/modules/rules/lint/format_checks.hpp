// Each check takes a file that exists.
#pragma once

#include "formats/buglog.hpp"
#include "modules/rules/lint/findings.hpp"

namespace wolf::lint {

void check_cerebrum(std::string_view markdown, Findings& findings);
void check_memory(std::string_view markdown, Findings& findings);
void check_bugs(const std::vector<knowledge::Bug>& bugs, Findings& findings);

} // namespace wolf::lint
