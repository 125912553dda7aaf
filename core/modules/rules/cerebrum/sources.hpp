#pragma once

#include "formats/buglog.hpp"
#include "formats/cerebrum.hpp"

#include <openwolf/host.hpp>

namespace wolf::cerebrum {

knowledge::Cerebrum load_cerebrum(const Host& host);

struct BugLog {
  std::vector<knowledge::Bug> authored; // Newest first.
  size_t total = 0;
  std::string problem; // Set if the log is damaged, which must not stop the rules.
};

BugLog load_bugs(const Host& host);

// Only Do-Not-Repeat is enforced, so that a learning can talk about checks.
bool is_enforced(const knowledge::Entry& entry);
// Whether it denies anything here: enforcing is on, and a check of its can work.
bool is_in_force(const Host& host, const knowledge::Entry& entry);
inline bool enforces(const Host& host) { return host.config()["enforce"].boolean(); }
// Why the check cannot work, and the fix; empty if it can.
std::string fault_of(const Host& host, const knowledge::Check& check);
// "forbid: `var`; in: `src/`"
std::string written(const std::vector<knowledge::Check>& checks);

} // namespace wolf::cerebrum
