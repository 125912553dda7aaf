// What an agent sends because of openwolf, beyond the text of our answers. Its adapter says what.
#pragma once

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

namespace wolf::ledger {

// In tokens. contracts/agent.hpp describes each.
struct Framing {
  int64_t note = 0;
  int64_t refusal = 0;
  int64_t replacement = 0;
  int64_t file_call = 0;
  int64_t range = 0;
  int64_t shell_call = 0;
};

// All zero for an adapter that does not say, or is gone.
Framing framing_of(const Host& host, std::string_view agent);

// Logs the tokens of the instruction block and the MCP server as a context begins, since the
// wiring may change before the session is booked.
void log_standing_text(const Host& host, const Event& start);

} // namespace wolf::ledger
