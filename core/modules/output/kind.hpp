// What a shell command prints, as far as its words tell.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::output {

enum class Kind : uint8_t {
  search,
  listing,
  history, // Commits.
  log,
  source, // The text of files, or changes to it, asked for in order to be read.
  other,  // A test, a build, or anything unknown.
};

// One unknown program makes the whole script `other`, so `make | grep error` is a build.
Kind kind_of(std::string_view script);

struct Subject {
  Kind kind = Kind::other;
  std::string word;
};

// What each command of the script asks about: a search's pattern, or the names given to another.
std::vector<Subject> subjects_of(std::string_view script);

// The words after `openwolf output` that may be ids, for each such command in the script.
std::vector<std::string> ids_fetched_by(std::string_view script);

} // namespace wolf::output
