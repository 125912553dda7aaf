#pragma once

#include <cstdint>

namespace wolf::platform {

// Whether a program listens on this TCP port of 127.0.0.1 or ::1. Nothing is sent to it.
bool is_listening(uint16_t port);

} // namespace wolf::platform
