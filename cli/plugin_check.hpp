#pragma once

#include "engine/host/engine.hpp"

namespace wolf::cli {

// `plugins check`: the conformance run.
Result check_plugin(Engine& engine, const Json& arguments);

} // namespace wolf::cli
