// Codex skips a hook in silence unless the user's config.toml trusts it. We only ever read that.
#pragma once

#include <openwolf/host.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace wolf::codex {

// The `trusted_hash` that Codex stores for a hook. `event` is in snake case.
std::string hook_hash(std::string_view event, const Json& matcher, const Json& handler);

// Why our hooks in `project` would not run; with no project, those in the user's folder.
std::vector<std::string> trust_problems(Host host, const std::string& user_folder,
                                        const std::string& project);

} // namespace wolf::codex
