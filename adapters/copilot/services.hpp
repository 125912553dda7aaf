// What the adapter answers besides hooks.
#pragma once

#include "adapters/common/overhead/wired.hpp"
#include "contracts/agent.hpp"
#include "contracts/context.hpp"
#include "contracts/recent_sessions.hpp"
#include "contracts/steps.hpp"
#include "contracts/usage.hpp"

namespace wolf::copilot {

std::string user_folder();
Json wiring_for(const Json& request);
bool is_left_to_global_hook();

std::string log_of(std::string_view session);
agent::ListTranscripts::Reply list_transcripts(const agent::ListTranscripts::Request& request);
agent::RecentSessions::Reply recent_sessions(const agent::RecentSessions::Request& request);
steps::Read::Reply read_steps(const steps::Read::Request& request);
usage::Read::Reply read_usage(const usage::Read::Request& request);
context::Size measure_context(const context::Measure::Request& request);

// Worded as in the agent's own requests.
agent::Standing::Reply standing_text(const overhead::Wired& wired);
agent::Framing::Reply framing(const Host& host);

} // namespace wolf::copilot
