// The names of the files and folders in .wolf/. A module's manifest lists those that it `owns`.
#pragma once

#include <string>
#include <string_view>

namespace wolf::knowledge {

// Set-up writes these.
inline constexpr std::string_view config_file = "config.toml";
inline constexpr std::string_view guide_file = "OPENWOLF.md";
inline constexpr std::string_view identity_file = "identity.md";
inline constexpr std::string_view gitignore_file = ".gitignore";

// Meant to be committed.
inline constexpr std::string_view status_file = "STATUS.md";
inline constexpr std::string_view cerebrum_file = "cerebrum.md";
inline constexpr std::string_view cerebrum_archive_file = "cerebrum-archive.md";
inline constexpr std::string_view buglog_file = "buglog.json";
inline constexpr std::string_view buglog_archive_file = "buglog-archive.json";
inline constexpr std::string_view gitattributes_file = ".gitattributes";
inline constexpr std::string_view cron_manifest_file = "cron-manifest.json";
inline constexpr std::string_view prices_file = "prices.toml";
inline constexpr std::string_view designqc_report_file = "designqc-report.json";
inline constexpr std::string_view archive_folder = "archive";

// Local or derived.
inline constexpr std::string_view anatomy_file = "anatomy.md";
inline constexpr std::string_view symbols_file = "anatomy-symbols.json";
inline constexpr std::string_view graph_file = "anatomy-graph.json";
inline constexpr std::string_view memory_file = "memory.md";
inline constexpr std::string_view memory_archive_folder = "archive/memory";
inline constexpr std::string_view ledger_file = "token-ledger.json";
inline constexpr std::string_view activity_file = "activity.log";
inline constexpr std::string_view maturity_file = "kb-state.json";
inline constexpr std::string_view pushed_file = "remote-pushed.json";
inline constexpr std::string_view cron_state_file = "cron-state.json";
inline constexpr std::string_view suggestions_file = "suggestions.json";
inline constexpr std::string_view dashboard_token_file = "dashboard-token";
inline constexpr std::string_view remote_token_file = "remote-token";
inline constexpr std::string_view proposals_folder = "proposals";
inline constexpr std::string_view backups_folder = "backups";
inline constexpr std::string_view captures_folder = "designqc-captures";

// Where hooks write while git would show a change to the usual file.
inline constexpr std::string_view waiting_memory_file = "state/memory-waiting.md";
inline constexpr std::string_view waiting_bugs_file = "state/bugs-waiting.jsonl";
inline constexpr std::string_view hidden_activity_file = "state/activity.log";

// Only the older tools write these.
inline constexpr std::string_view old_config_file = "config.json";
inline constexpr std::string_view old_index_file = "anatomy-index.json";
inline constexpr std::string_view old_engine_file = "ENGINE.md";
inline constexpr std::string_view old_embeddings_file = "recall-embeddings.json";

// As a message, a digest or an event names it.
inline std::string in_wolf(std::string_view name) { return std::string(".wolf/").append(name); }

} // namespace wolf::knowledge
