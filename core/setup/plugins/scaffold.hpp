#pragma once

#include "engine/host/engine.hpp"

namespace wolf {

// `plugins new`: writes a plugin's project from a template.
Result new_plugin(Engine& engine, const Json& arguments);

} // namespace wolf
