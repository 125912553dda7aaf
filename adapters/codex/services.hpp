// What the adapter answers besides hooks.
#pragma once

#include "adapters/common/overhead/wired.hpp"
#include "contracts/agent.hpp"
#include "contracts/context.hpp"
#include "contracts/recent_sessions.hpp"
#include "contracts/steps.hpp"
#include "contracts/usage.hpp"

namespace wolf::codex {

// A top-level key of the project's config.toml, or else of the user's. Null if neither has it.
Json setting_of(const Host& host, std::string_view key);

Json wiring_for(Host host, const Json& request);
// Codex runs the project's hook, the user's global one and the plugin's alike. Only one acts.
bool is_left_to_another_hook(const Host& host, bool is_from_plugin);

agent::ReadTranscript::Reply read_transcript(const agent::ReadTranscript::Request& request);
agent::ListTranscripts::Reply list_transcripts(const agent::ListTranscripts::Request& request);
agent::RecentSessions::Reply recent_sessions(const agent::RecentSessions::Request& request);
steps::Read::Reply read_steps(const steps::Read::Request& request);
usage::Read::Reply read_usage(const usage::Read::Request& request);

// For what a `session_meta` record holds.
bool is_subagent(const Json& meta);
// Of what a `token_usage_record` holds, and of its `usage` alone.
usage::Usage usage_of(const Json& reply);
usage::Usage figures_of(const Json& usage);
// The subagents that a record names, and the file of one that was named at `time` in `parent`.
std::vector<std::string> threads_named(const Json& record);
std::optional<std::string> file_of_thread(const std::string& thread, int64_t time,
                                          const std::string& parent);

// Worded as in the agent's own requests.
agent::Standing::Reply standing_text(const overhead::Wired& wired);
agent::Framing::Reply framing();

// The `trusted_hash` that Codex stores for a hook. `event` is in snake case.
std::string hook_hash(std::string_view event, const Json& matcher, const Json& handler);

// The folder from which Codex takes a project's hooks: in a linked worktree, the main checkout's.
std::string hooks_owner(const std::string& project);
// Why our hooks in `project` would not run; with no project, those in the user's folder.
std::vector<std::string> trust_problems(Host host, const std::string& user_folder,
                                        const std::string& project);

context::Settings::Reply context_settings(const context::Settings::Request& request);
context::Size measure_context(const context::Measure::Request& request);

} // namespace wolf::codex
