#pragma once

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

namespace wolf::journal {

inline constexpr std::string_view memory_name = "memory.md";
// Holds the sessions while hooks may not write memory.md.
inline constexpr std::string_view waiting_name = "state/memory-waiting.md";

// Gives a row in memory.md to each change of this session that has none yet. If it throws, as when
// the lock stays taken, those changes wait in the session log for the next call.
void write_rows(const Host& host, const Event& event);

// The answer of the `digest` service.
Json digest_part(const Host& host, const Json& arguments);

// Moves the waiting sessions to memory.md, and says whether there were any.
bool enter_waiting(const Host& host);

// The note in which the present session has a section without a summary, or empty.
std::string_view note_lacking_summary(const Host& host);

} // namespace wolf::journal
