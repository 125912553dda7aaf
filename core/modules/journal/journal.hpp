#pragma once

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

namespace wolf::journal {

inline constexpr std::string_view memory_name = "memory.md";

// Gives a row in memory.md to each change of this session that has none yet. If it throws, as when
// the lock stays taken, those changes wait in the session log for the next call.
void write_rows(const Host& host, const Event& event);

// The answer of the `digest` service.
Json digest_part(const Host& host, const Json& arguments);

// Whether the present session has a section in memory.md, and no summary in it.
bool lacks_summary(const Host& host);

} // namespace wolf::journal
