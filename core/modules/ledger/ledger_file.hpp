// token-ledger.json: the book, in the form that other tools read.
#pragma once

#include "formats/names.hpp"
#include "modules/ledger/book.hpp"
#include "modules/ledger/tally.hpp"

#include <string>
#include <string_view>

namespace wolf::ledger {

using knowledge::ledger_file;

// Throws Error with the place and the cause.
Json parse_ledger(std::string_view text);

// `current` (none for a new file) with the book's figures. Unknown keys and other tools' sessions
// stay, and totals that this book did not count move to `earlier_lifetimes`. Throws like
// `parse_ledger`.
std::string rendered_ledger(std::optional<std::string_view> current, const Book& book,
                            const Json& flags);

// One session as the file lists it.
Json listing_of(const BookedSession& session, const Tally& tally, const Measured& measured,
                size_t most_files);

} // namespace wolf::ledger
