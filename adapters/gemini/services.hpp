// What the adapter answers besides hooks.
#pragma once

#include "adapters/common/overhead/wired.hpp"
#include "adapters/common/transcript/records.hpp"
#include "contracts/agent.hpp"
#include "contracts/context.hpp"
#include "contracts/recent_sessions.hpp"
#include "contracts/steps.hpp"
#include "contracts/usage.hpp"

namespace wolf::gemini {

// That of the folder in which Gemini was started, or else the user's. Null if neither has it.
Json setting_of(const Json& payload, std::string_view group, std::string_view key);

Json wiring_for(const Json& request);

agent::ReadTranscript::Reply read_transcript(const agent::ReadTranscript::Request& request);
agent::ListTranscripts::Reply list_transcripts(const agent::ListTranscripts::Request& request);
agent::RecentSessions::Reply recent_sessions(const agent::RecentSessions::Request& request);
steps::Read::Reply read_steps(const steps::Read::Request& request);
usage::Read::Reply read_usage(const usage::Read::Request& request);
std::optional<usage::Usage> usage_in(const Json& record, transcript::Records& records);

// Worded as in the agent's own requests.
agent::Standing::Reply standing_text(const overhead::Wired& wired);
agent::Framing::Reply framing();

context::Settings::Reply context_settings(const context::Settings::Request& request);
context::Size measure_context(const context::Measure::Request& request);
// Whether the user has chosen a limit, and Gemini is to compress before its next request.
bool is_at_chosen_limit(const Host& host, const Json& payload);

} // namespace wolf::gemini
