#pragma once

#include "modules/index/syntax/nodes.hpp"
#include "modules/index/syntax/outline.hpp"

namespace wolf::syntax {

// What `node`, which the rule matches, imports.
std::vector<Import> imports_of(Nodes& nodes, const ImportRule& rule, TSNode node);

} // namespace wolf::syntax
