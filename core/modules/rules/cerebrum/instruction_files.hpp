// The rules that a project has written down for its agents, outside .wolf/.
#pragma once

#include "formats/stated_rules.hpp"

#include <openwolf/host.hpp>

#include <string>
#include <vector>

namespace wolf::cerebrum {

struct FoundRule : knowledge::StatedRule {
  std::string file; // From the project's root.
  size_t line = 0;  // Counted from 1.
};

// Their checks are limited to the folder and the globs of their file.
std::vector<FoundRule> rules_in_instruction_files(const Host& host);
// `checks` with an `in` that spares Markdown, where a rule on code is quoted and not broken.
std::vector<knowledge::Check> sparing_documents(std::vector<knowledge::Check> checks);

} // namespace wolf::cerebrum
