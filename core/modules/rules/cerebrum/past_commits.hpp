// The last commits, to try a rule on before it is enforced.
#pragma once

#include "formats/checks.hpp"
#include "util/git/diff.hpp"

#include <openwolf/host.hpp>

#include <string>
#include <vector>

namespace wolf::cerebrum {

// Paths are from the project's root.
struct Commit {
  std::string id;
  std::vector<std::string> paths{}; // A moved file has both of its names here.
  std::vector<git::DiffFile> files{};
};

// The newest first, without merges; empty outside git.
std::vector<Commit> last_commits(const std::string& root, int count);

// A commit shows which files changed and how, but not which commands were run.
bool shows_in_commits(const std::vector<knowledge::Check>& checks);
// The ids of those that break the rule.
std::vector<std::string> stopped_among(const Host& host, const std::vector<Commit>& commits,
                                       const std::vector<knowledge::Check>& checks);

} // namespace wolf::cerebrum
