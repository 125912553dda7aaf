#include "adapters/claude/services.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/tail.hpp"
#include "adapters/common/transcript/usage.hpp"
#include "util/platform/files.hpp"
#include "util/text/hash.hpp"

namespace wolf::claude {
namespace {

using transcript::count_in;

// Claude Code compacts this far below its window, and ignores a window outside these bounds.
constexpr int64_t window_reserve = 33'000;
constexpr int64_t least_window = 100'000;
constexpr int64_t most_window = 1'000'000;

constexpr int64_t minute_ms = 60'000;

int64_t tokens_after(const Json& usage) {
  return count_in(usage["input_tokens"]) + count_in(usage["cache_read_input_tokens"]) +
         count_in(usage["cache_creation_input_tokens"]) + count_in(usage["output_tokens"]);
}

// Only a mod in the user's own folder loads in every subfolder, and before a project is trusted. So
// each project has one there that is off unless its settings say otherwise, and that goes with it.
context::Way mod_for(bool is_global, const std::string& settings, const Host& host) {
  const std::string source = host.plugin_folder() + "/mod.js";
  const std::optional<std::string> code = platform::read_file(source);
  if (!code) {
    throw Error(source + " is missing; install openwolf again");
  }
  const std::string name =
      "openwolf-trim" +
      (is_global ? "" : "-" + text::content_hash(host.project_root()).substr(0, 8));
  const std::string folder =
      transcript::agent_folder("CLAUDE_CONFIG_DIR", ".claude") + "/skills/" + name;
  const Json manifest = Json::object({{"name", name},
                                      {"description", "Lets openwolf trim old tool results."},
                                      {"defaultEnabled", is_global}});
  const Json hooks = Json::object({{"modules", Json::array({"./openwolf.js"})}});
  context::Way way{{{.path = folder + "/.claude-plugin/plugin.json", .content = manifest.pretty()},
                    {.path = folder + "/hooks/hooks.json", .content = hooks.pretty()},
                    {.path = folder + "/hooks/openwolf.js", .content = *code}}};
  if (!is_global) {
    way.changes.push_back({.path = settings,
                           .at = {"enabledPlugins", name + "@skills-dir"},
                           .value = true,
                           .strict = true});
  }
  return way;
}

} // namespace

context::Settings::Reply context_settings(const context::Settings::Request& request,
                                          const Host& host) {
  const std::string folder =
      request.is_global ? transcript::agent_folder("CLAUDE_CONFIG_DIR", ".claude") : ".claude";
  const context::Change window{
      .path = folder + (request.is_global ? "/settings.json" : "/settings.local.json"),
      .at = {"autoCompactWindow"},
      .value = request.limit + window_reserve,
      .strict = true};
  return {.limit = {{window}},
          .least_limit = least_window - window_reserve,
          .most_limit = most_window - window_reserve,
          .trim = mod_for(request.is_global, window.path, host)};
}

// The last reply that wrote to the cache tells how long that is kept.
context::Size measure_context(const context::Measure::Request& request) {
  Json last;
  bool is_kept_an_hour = false;
  transcript::read_tail(request.path, {R"("usage")", "compact_boundary"}, [&](const Json& record) {
    const Json usage = record["message"]["usage"];
    if (record["isSidechain"].boolean() || tokens_after(usage) == 0) {
      return record["subtype"] == "compact_boundary" && !record["isSidechain"].boolean();
    }
    last = last.is_null() ? record : last;
    is_kept_an_hour = count_in(usage["cache_creation"]["ephemeral_1h_input_tokens"]) > 0;
    return is_kept_an_hour || count_in(usage["cache_creation_input_tokens"]) > 0;
  });
  context::Size size = transcript::size_after(last, tokens_after(last["message"]["usage"]),
                                              (is_kept_an_hour ? 60 : 5) * minute_ms);
  size.clear_command = "/clear";
  return size;
}

context::Size context_in_status(const Json& input) {
  const Json window = input["context_window"];
  const Json cache = input["prompt_cache"];
  // Older versions say nothing of the cache, and their total is that of the whole session.
  context::Size size =
      measure_context({.path = cache.is_object() ? "" : input["transcript_path"].string()});
  if (window.has("current_usage")) {
    size.tokens = tokens_after(window["current_usage"]);
  } else if (size.tokens == 0) {
    size.tokens = count_in(window["total_input_tokens"]);
  }
  if (cache["warm"] == false && cache["caching_observed"] != false) {
    size.cold_at = 0;
  } else if (const int64_t seconds = count_in(cache["expires_at"]); seconds > 0) {
    size.cold_at = seconds * 1000;
  }
  return size;
}

} // namespace wolf::claude
