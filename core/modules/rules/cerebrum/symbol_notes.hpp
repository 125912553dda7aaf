#pragma once

#include "modules/rules/cerebrum/rulebook.hpp"

#include <vector>

namespace wolf::cerebrum {

// The entries that name a symbol which `path` defines, as [{id, symbol, text}], most important
// first.
std::vector<Json> notes_on_symbols(const Host& host, Rulebook& rulebook, std::string_view path);

} // namespace wolf::cerebrum
