// The program lends the engine its regular expressions: Debian's RE2 cannot be linked into a
// library.
#pragma once

#include <openwolf/abi/regex.h>
#include <openwolf/boundary.hpp>

namespace wolf {

// As in wolf_regex, but a fault goes to `error`. None of them throws.
struct Regexes {
  wolf_pattern* (*compile)(wolf_str expression, const wolf_sink* error);
  void (*destroy)(wolf_pattern* pattern);
  bool (*find)(const wolf_pattern* pattern, wolf_str text, size_t from, wolf_str* match);
};

// Before any plugin is loaded.
void start_regexes(const Regexes& regexes);

} // namespace wolf
