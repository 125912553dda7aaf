#pragma once

#include "contracts/recall.hpp"

#include <openwolf/host.hpp>

namespace wolf::recall {

// `recall`, and with --team or a team's id the workspace's entries in a list of their own.
Result recall_with_team(const Host& host, const Search::Request& arguments);

} // namespace wolf::recall
