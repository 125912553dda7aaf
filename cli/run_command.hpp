#pragma once

#include "engine/host/regexes.hpp"

#include <openwolf/abi/plugin.h>

// The one export of the commands' library. It takes and gives what `main` does.
extern "C" WOLF_EXPORT int openwolf_run_command(int argc, char** argv,
                                                const wolf::Regexes* regexes);
