// What can be changed, by POST /api/ROUTE.
#pragma once

#include "modules/dashboard/calls.hpp"
#include "modules/dashboard/jobs.hpp"

#include <optional>

namespace wolf::dashboard {

// None for an unknown route. Throws the command's Error.
std::optional<host::Run::Reply> perform(std::string_view route, const Json& body,
                                        const Calls& calls, Jobs& jobs);

} // namespace wolf::dashboard
