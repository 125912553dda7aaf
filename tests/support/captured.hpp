#pragma once

#include "support/project.hpp"

#include <string>
#include <vector>

namespace wolf::test {

// Sends the payloads of tests/payloads/AGENT to a project's hook, as one session.
class Captured {
public:
  Captured(const Project& project, std::string agent);

  std::vector<std::string> names() const;
  // With the project's root in it, and `transcript()` as its transcript.
  Json payload(const std::string& name) const;
  std::string transcript() const { return project_.scratch() + "/transcript.jsonl"; }

  // The reply, or null for none. Throws if the hook exits non-zero or writes to stderr.
  Json send(const Json& payload) const;
  Json play(const std::string& name) const { return send(payload(name)); }
  // The events logged since the last call, as in "before_shell after_shell:failed@subagent".
  std::string new_events();

private:
  const Project& project_;
  std::string agent_;
  size_t seen_ = 0;
};

} // namespace wolf::test
