#include "engine/config/old_config.hpp"

#include "engine/config/config.hpp"
#include "formats/salvage.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf {
namespace {

// Of every older tool together.
constexpr std::string_view old_defaults = R"({
  "enabled": true, "track_tokens": true, "warn_repeated_reads": true, "enforce_cerebrum": true,
  "openwolf": {
    "anatomy": {"rescan_interval_hours": 6, "max_files": 500, "respect_gitignore": true},
    "token_audit": {"report_frequency": "weekly", "waste_threshold_percent": 15,
                    "chars_per_token_code": 3.5, "chars_per_token_prose": 4},
    "cron": {"enabled": true, "max_retry_attempts": 3, "dead_letter_enabled": true,
             "heartbeat_interval_minutes": 30, "use_claude_p": true, "llm_provider": "anthropic"},
    "memory": {"max_entries_before_consolidation": 200},
    "cerebrum": {"max_tokens": 2000, "reflection_frequency": "weekly"},
    "remote": {"enabled": false, "base_url": "", "project": ""},
    "retention": {"daemon_log_max_bytes": 524288, "proposals_keep": 20},
    "daemon": {"log_level": "info"},
    "dashboard": {"enabled": true, "host": "127.0.0.1"},
    "designqc": {"enabled": true, "max_screenshots": 6, "viewports": [
      {"name": "desktop", "width": 1440, "height": 900},
      {"name": "mobile", "width": 375, "height": 812}]},
    "recall": {"embeddings": {"enabled": false, "baseUrl": "http://localhost:1234/v1",
      "model": "text-embedding-nomic-embed-text-v1.5", "apiKeyEnv": "OPENWOLF_EMBED_API_KEY"}},
    "buglog": {"auto_detect": true},
    "bash": {"filter_mode": "suggest", "governor": {"families": {
      "grep_flood": "replace", "file_print": "replace", "git_show": "replace",
      "test": "suggest", "build": "suggest", "unknown": "suggest"}}},
    "context": {"reinjection_interval": 25,
      "state_budgets": {".wolf/cerebrum.md": 2000, ".wolf/STATUS.md": 1000},
      "budgets": {"claude": 1500, "codex": 1200, "gemini": 1200, "opencode": 1200, "cursor": 800}},
    "visibility": {"mode": "quiet"},
    "updates": {"mode": "compatible"}}})";

// The tools give each project its own values for these.
constexpr std::array<std::string_view, 4> chosen_by_tool = {
    "version", "openwolf.agents", "openwolf.daemon.port", "openwolf.dashboard.port"};

void add_changed(const Json& values, const Json& defaults, const std::string& prefix,
                 std::vector<std::string>& keys) {
  for (const auto& [key, value] : values.members()) {
    const Json usual = defaults[key];
    const bool is_usual =
        value.is_number() && usual.is_number() ? value.number() == usual.number() : value == usual;
    if (value.is_object()) {
      add_changed(value, usual, prefix + key + ".", keys);
    } else if (!is_usual && !value.is_null() &&
               std::ranges::count(chosen_by_tool, prefix + key) == 0) {
      keys.push_back(prefix + key);
    }
  }
}

} // namespace

OldConfig read_old_config(const std::string& file) {
  std::optional<std::string> content;
  try {
    content = platform::read_text(file, config_size_limit);
    return {content ? Json::parse(*content) : Json(), ""};
  } catch (const Error& error) {
    return {knowledge::salvaged_json(content.value_or("")),
            text::format("{}: {}. What can be read of it is used; correct it, or run `openwolf "
                         "doctor --repair`.",
                         file, error.what())};
  }
}

std::vector<std::string> changed_old_keys(const Json& values) {
  std::vector<std::string> keys;
  add_changed(values, Json::parse(old_defaults), "", keys);
  return keys;
}

bool has_counterpart(const std::string& key, const std::vector<Setting>& settings) {
  // A value that no tool has as its default, at that key alone.
  Json probe = "?";
  const std::vector<std::string_view> parts = text::split(key, '.');
  for (size_t index = parts.size(); index-- > 0;) {
    probe = Json::object({{parts[index], probe}});
  }
  return std::ranges::any_of(settings, [&](const Setting& setting) {
    return !setting.user_only() && setting.legacy_value(probe) == "?";
  });
}

} // namespace wolf
