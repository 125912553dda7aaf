#pragma once

#include "contracts/lint.hpp"
#include "modules/rules/lint/findings.hpp"

#include <openwolf/host.hpp>

namespace wolf::lint {

// {stable, fresh, stableDays, firstRun}, or null if kb-state.json is damaged. Notes the day on
// which it first saw each entry there, except in CI.
Json maturity_of(const Host& host, std::string_view cerebrum, Findings& findings);
// Writes nothing, and throws for that damage.
Maturity::Reply maturity_of_each(const Host& host);

} // namespace wolf::lint
