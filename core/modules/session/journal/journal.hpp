#pragma once

#include "contracts/journal.hpp"
#include "contracts/open.hpp"

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

namespace wolf::journal {

// Gives a row in memory.md to each change of this session that has none yet. If it throws, as when
// the lock stays taken, those changes wait in the session log for the next call.
void write_rows(const Host& host, const Event& event);

void add_row(const Host& host, const AddRow::Request& row);

open::Digest::Reply digest_part(const Host& host, const open::Digest::Request& request);

// Moves the waiting sessions to memory.md, and says whether there were any.
bool enter_waiting(const Host& host);

// The note in which the present session has a section without a summary, or empty.
std::string_view note_lacking_summary(const Host& host);

} // namespace wolf::journal
