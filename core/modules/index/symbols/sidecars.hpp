// anatomy-symbols.json and anatomy-graph.json, for tools that read the older formats.
#pragma once

#include "modules/index/symbols/index.hpp"

namespace wolf::symbols {

// Does nothing unless the index has changed or one of them is missing.
void write_sidecars(Host host, const Index& index);

} // namespace wolf::symbols
