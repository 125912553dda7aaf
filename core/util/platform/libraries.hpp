// Shared libraries, for plugins: the host's Boost.DLL would slow their start.
#pragma once

#include <string>

namespace wolf::platform {

// The library stays loaded until the process ends. Throws Error with the loader's own message.
void* load_symbol(const std::string& library, const std::string& name);

} // namespace wolf::platform
