// One session as token-ledger.json lists it.
#pragma once

#include "modules/ledger/measured.hpp"
#include "modules/ledger/rows.hpp"
#include "modules/ledger/tally.hpp"

namespace wolf::ledger {

Json listing_of(const BookedSession& session, const Tally& tally, const Measured& measured,
                size_t most_files);

} // namespace wolf::ledger
