// Instruction files that reach an agent beside its own, or through an `@PATH` in it.
#pragma once

#include <openwolf/json.hpp>

#include <initializer_list>
#include <string>
#include <string_view>

namespace wolf::agent {

// Whether the Markdown of `file` imports `other`. Both are relative to `root`.
bool imports(const std::string& root, const std::string& file, const std::string& other);

// Wiring that puts our block into the imported file, and takes it out of the `importers`.
Json instructions_through(std::string_view imported, const Json& importers);

// For an agent that reads its `own` file and all of the `shared` ones: wiring that gives it no
// second block where another agent's is. A `brief` request gets an entry for each file.
Json instructions_once(const Json& request, std::string_view own,
                       std::initializer_list<std::string_view> shared);

} // namespace wolf::agent
