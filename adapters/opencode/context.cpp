#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/tail.hpp"
#include "adapters/common/transcript/usage.hpp"
#include "adapters/opencode/services.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::opencode {
namespace {

// A reply holds zeros until its usage is known.
constexpr const char* last_reply_sql = R"(
  SELECT json_object('time', time_updated, 'tokens', data -> 'tokens', 'summary', data -> 'summary')
  FROM message
  WHERE session_id = ?1 AND json_valid(data) AND data ->> '$.tokens.output' > 0
  ORDER BY time_created DESC LIMIT 1)";

constexpr const char* last_reply_sql_2 = R"(
  SELECT json_object('time', time_updated, 'tokens', data -> 'tokens',
                     'summary', json(iif(type = 'compaction', 'true', 'false')))
  FROM session_message
  WHERE session_id = ?1 AND json_valid(data)
    AND iif(type = 'compaction', data ->> 'status' = 'completed', data ->> '$.tokens.output' > 0)
  ORDER BY seq DESC LIMIT 1)";

} // namespace

// OpenCode has a limit for each model and none for all, so a plugin sets that of the model in use.
context::Settings::Reply context_settings(const context::Settings::Request& request,
                                          const std::string& plugin_folder) {
  const std::string folder =
      request.is_global ? config_folder(platform::home_folder()) : ".opencode";
  const std::string source = plugin_source(plugin_folder, "limit.js");
  const context::Change plugin{
      .path = folder + "/plugins/openwolf-limit.js",
      .content = text::replace_all(source, "LIMIT = 0", text::format("LIMIT = {}", request.limit))};
  return {.limit = {{plugin}}};
}

context::Size measure_context(const Database& database, const context::Measure::Request& request) {
  using transcript::count_in;
  const std::vector<Json> rows =
      database.rows(database.is_version_2(request.session) ? last_reply_sql_2 : last_reply_sql,
                    {request.session});
  if (rows.empty() || rows.front()["summary"].boolean()) {
    return {};
  }
  const Json tokens = rows.front()["tokens"];
  const int64_t time = rows.front()["time"].integer();
  const int64_t written = count_in(tokens["cache"]["write"]);
  // A provider that bills for writing to its cache keeps that for five minutes.
  return {.tokens = count_in(tokens["input"]) + count_in(tokens["cache"]["read"]) + written +
                    count_in(tokens["output"]),
          .time = time,
          .cold_at = time + (written > 0 ? 300'000 : transcript::longest_cache_ms),
          .clear_command = "/new"};
}

} // namespace wolf::opencode
