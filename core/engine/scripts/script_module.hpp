#pragma once

#include <openwolf/abi.h>

namespace wolf::script {

// Stands in for the library of a module whose manifest names a command. The rest of the host then
// supervises, filters and records both alike.
wolf_plugin entry_point();

} // namespace wolf::script
