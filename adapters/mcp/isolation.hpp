#pragma once

#include <openwolf/json.hpp>

#include <functional>

namespace wolf::mcp {

// Does `work` in a child process, so that a module that crashes, exits, leaks or reads standard
// input costs one call and not the server. Throws Error if `work` throws or gives no answer.
Json in_child_process(const std::function<Json()>& work);

} // namespace wolf::mcp
