// Rules that a private block hides, or whose pattern is masked because it looks like a secret. They
// are enforced, but their words and patterns are in no denial, listing or cache.
#pragma once

#include "formats/cerebrum.hpp"

#include <openwolf/host.hpp>

namespace wolf::cerebrum {

// The enforced entries of cerebrum.md with a check that the model cannot see. Each has only its
// checks, its lines, the id "private" and such text as the model may see.
std::vector<knowledge::Entry> private_rules(const Host& host);

// Whether this compiled rule is one of them.
bool is_private(const Json& rule);

// The reason for a denial, where `what` is "This command" or the like.
std::string private_denial(std::string_view what, const Json& rule);

} // namespace wolf::cerebrum
