// What the adapter answers besides hooks.
#pragma once

#include "adapters/common/overhead/wired.hpp"
#include "adapters/opencode/database.hpp"
#include "contracts/agent.hpp"
#include "contracts/context.hpp"
#include "contracts/recent_sessions.hpp"
#include "contracts/steps.hpp"
#include "contracts/usage.hpp"

namespace wolf::opencode {

// Where OpenCode keeps the user's own settings and plugins.
std::string config_folder(const std::string& home);
// The text of one of the files for OpenCode that are installed in `plugin_folder`.
std::string plugin_source(const std::string& plugin_folder, std::string_view name);
Json wiring_for(const Json& request, const std::string& plugin_folder);
// The entry of OpenCode's config for a server that is started as `launch` says.
Json local_server(const Json& launch);
agent::LaunchCommand::Reply launch_command(const agent::LaunchCommand::Request& request,
                                           const std::string& plugin_folder);

agent::ReadTranscript::Reply read_transcript(const Database& database,
                                             const agent::ReadTranscript::Request& request);
agent::ListTranscripts::Reply list_transcripts(const Database& database,
                                               const agent::ListTranscripts::Request& request);
agent::RecentSessions::Reply recent_sessions(const Database& database,
                                             const agent::RecentSessions::Request& request);
steps::Read::Reply read_steps(const Database& database, const steps::Read::Request& request);
// Of a row with a message's `id`, `time`, `model` and `tokens`. None until its usage is known.
std::optional<usage::Usage> usage_of(const Json& row);
usage::Read::Reply read_usage(const Database& database, const usage::Read::Request& request);

// Worded as in the agent's own requests.
agent::Standing::Reply standing_text(const overhead::Wired& wired, bool is_version_2);
agent::Framing::Reply framing(const Host& host);

context::Settings::Reply context_settings(const context::Settings::Request& request,
                                          const std::string& plugin_folder);
context::Size measure_context(const Database& database, const context::Measure::Request& request);

} // namespace wolf::opencode
