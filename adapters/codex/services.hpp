// What the adapter answers besides hooks.
#pragma once

#include "adapters/common/overhead/wired.hpp"
#include "contracts/agent.hpp"
#include "contracts/context.hpp"
#include "contracts/usage.hpp"

namespace wolf::codex {

Json wiring_for(Host host, const Json& request);
// Codex runs the project's hook and the user's global one alike, so the project's stands back.
bool is_left_to_global_hook();

agent::ReadTranscript::Reply read_transcript(const agent::ReadTranscript::Request& request);
agent::ListTranscripts::Reply list_transcripts(const agent::ListTranscripts::Request& request);
usage::Read::Reply read_usage(const usage::Read::Request& request);

// Worded as in the agent's own requests.
agent::Standing::Reply standing_text(const overhead::Wired& wired);
agent::Framing::Reply framing();

// The `trusted_hash` that Codex stores for a hook. `event` is in snake case.
std::string hook_hash(std::string_view event, const Json& matcher, const Json& handler);

// Why our hooks in `project` would not run; with no project, those in the user's folder.
std::vector<std::string> trust_problems(Host host, const std::string& user_folder,
                                        const std::string& project);

context::Settings::Reply context_settings(const context::Settings::Request& request);
context::Size measure_context(const context::Measure::Request& request);

} // namespace wolf::codex
