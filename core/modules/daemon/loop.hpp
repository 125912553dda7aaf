#pragma once

#include <openwolf/host.hpp>

namespace wolf::daemon {

std::string lock_path();
std::string log_path();

// Serves the registered projects until SIGTERM. Throws Error if another daemon does.
void serve(const Host& host);

} // namespace wolf::daemon
