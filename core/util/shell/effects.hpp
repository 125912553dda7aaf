// What a script does to files, as far as its words tell. It asks the disk nothing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::shell {

enum class Writing : uint8_t {
  never,
  seldom, // A test, a build or a linter, which mostly leaves the sources alone.
  likely, // Any program that is not known to do otherwise.
};

struct Effects {
  Writing writing = Writing::never; // What git restores is not counted here.
  bool restores = false;            // Git puts files in place, as `checkout` and `stash` do.
  bool stages = false;              // Git takes files into its index, as `add` and `commit` do.
  bool merges = false; // What git restores may differ from its index, as after `stash pop`.
};

Effects effects_of(std::string_view script);

// The words that may name a file whose text the script prints, whole or in part, after any `cd`
// and through any pipe. Each is absolute, or from the folder in which the script starts, and may
// be a glob.
std::vector<std::string> printed_paths(std::string_view script);

} // namespace wolf::shell
