// What the adapter answers besides hooks.
#pragma once

#include "adapters/common/overhead/wired.hpp"
#include "adapters/common/transcript/records.hpp"
#include "contracts/agent.hpp"
#include "contracts/context.hpp"
#include "contracts/failed_edits.hpp"
#include "contracts/recent_sessions.hpp"
#include "contracts/steps.hpp"
#include "contracts/usage.hpp"

namespace wolf::claude {

Json wiring_for(const Json& request);
// Claude Code runs the plugin's hook beside such a one, so the plugin's stands back.
bool is_wired_in_settings(const std::string& folder);
// What to tell the user if Claude Code runs each hook twice in `folder`; else empty.
std::string doubled_hooks_notice(const std::string& folder);

agent::ReadTranscript::Reply read_transcript(const agent::ReadTranscript::Request& request);
agent::ListTranscripts::Reply list_transcripts(const agent::ListTranscripts::Request& request);
agent::RecentSessions::Reply recent_sessions(const agent::RecentSessions::Request& request);
steps::Read::Reply read_steps(const steps::Read::Request& request);
usage::Read::Reply read_usage(const usage::Read::Request& request);
std::optional<usage::Usage> usage_in(const Json& line, transcript::Records& records);
std::vector<std::string> subagent_files(const std::string& transcript);
agent::FailedEdits::Reply failed_edits(const agent::FailedEdits::Request& request);
agent::NativeMemory::Reply native_memory(const agent::NativeMemory::Request& request);

// Worded as in the agent's own requests.
agent::Standing::Reply standing_text(const overhead::Wired& wired, std::string_view subagent_type);
agent::Framing::Reply framing(const Host& host);

agent::LaunchCommand::Reply launch_command(const agent::LaunchCommand::Request& request);
agent::ModelCommand::Reply model_command(const agent::ModelCommand::Request& request);
agent::ModelAnswer::Reply model_answer(const agent::ModelAnswer::Request& request);

context::Settings::Reply context_settings(const context::Settings::Request& request,
                                          const Host& host);
context::Size measure_context(const context::Measure::Request& request);
context::Size context_in_status(const Json& input);

} // namespace wolf::claude
