#pragma once

#include "modules/ledger/summary.hpp"

namespace wolf::ledger {

// Plain text, without colour.
std::string text_of(const Summary& summary, bool with_chart);

} // namespace wolf::ledger
