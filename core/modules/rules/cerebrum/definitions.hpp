// Tells what a source file defines by the look of its lines. No grammar is needed, so it also reads
// the lines of a patch, and may run in any hook.
#pragma once

#include "contracts/fields.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace wolf::cerebrum {

struct Definition {
  std::string name{};
  std::string shape{}; // A hash of its first line without the name, which a renaming keeps.
  WOLF_FIELDS(name, shape)
};
using Definitions = std::vector<Definition>;

bool is_source_file(std::string_view path);
Definitions definitions_of(std::string_view code);
bool defines(const Definitions& definitions, std::string_view name);
// Whether `name` stands as a word of its own in a line that is no comment.
bool uses_name(std::string_view code, std::string_view name);
// The one new definition that resembles the one called `name`; else empty.
std::string new_name_of(std::string_view name, const Definitions& before, const Definitions& after);

} // namespace wolf::cerebrum
