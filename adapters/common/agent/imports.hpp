// Instruction files that take in another with `@PATH`.
#pragma once

#include <openwolf/json.hpp>

#include <string>
#include <string_view>

namespace wolf::agent {

// Whether the Markdown of `file` imports `other`. Both are relative to `root`.
bool imports(const std::string& root, const std::string& file, const std::string& other);

// Wiring that puts our block into the imported file, and takes it out of the `importers`.
Json instructions_through(std::string_view imported, const Json& importers);

} // namespace wolf::agent
