#pragma once

#include "util/platform/pipes.hpp"

#include <functional>

namespace wolf::platform {

// The child ends with `work`, which must not throw. Throws Error if there can be no child.
int start_fork(const std::function<void()>& work);
Ending wait_for_child(int child);

} // namespace wolf::platform
