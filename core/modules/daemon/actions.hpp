// What a task can do. A clone controls the manifest, so no action names a program to run.
#pragma once

#include <openwolf/host.hpp>

namespace wolf::daemon {

// Throws Error if the action is unknown, or would send notes to a model without the user's consent.
void require_runnable(const Host& host, const Json& task);
// Gives one line on what it did. A failure throws Error.
std::string perform(const Host& host, const Json& task);

} // namespace wolf::daemon
