// One call of a script: its process, from the request to the answer.
#pragma once

#include "engine/host/plugin.hpp"

#include <openwolf/host.hpp>

namespace wolf::script {

// Gives the script's answer. Throws Error if it reports a failure, or breaks down without an
// answer. It has no deadline of its own: the supervisor's restart ends the script too.
Json answer_to(Plugin& plugin, const Host& host, Json request);

} // namespace wolf::script
