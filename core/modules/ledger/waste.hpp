#pragma once

#include "modules/ledger/book.hpp"

namespace wolf::ledger {

// [{pattern, description, tokens_wasted, suggestion, detected_at}], from what the selected sessions
// of the last two weeks were seen to do. A flag whose cost is not known wastes 0 tokens.
Json waste_flags(const Host& host, const Book& book, const Selection& selection);

} // namespace wolf::ledger
