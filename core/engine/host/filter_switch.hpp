#pragma once

#include "engine/host/engine.hpp"

namespace wolf {

// False only if the user has switched the privacy filter off. It does not load the filter.
inline bool is_filter_on(Engine& engine) {
  const Manifest* filter = engine.catalog().find(filter_name);
  return filter == nullptr || engine.is_enabled(*filter);
}

} // namespace wolf
