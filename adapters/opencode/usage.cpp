#include "adapters/opencode/services.hpp"

#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/usage.hpp"
#include "util/text/format.hpp"

namespace wolf::opencode {
namespace {

constexpr size_t replies_per_call = 1000;
// Rows are not committed in the order of their times, so the last moments are read again.
constexpr int64_t overlap_ms = 2000;

// A message that is older than its session was copied there by a fork.
constexpr const char* replies_sql = R"(
  WITH RECURSIVE family(id, born) AS (
    SELECT id, time_created FROM session WHERE id = ?1
    UNION SELECT session.id, time_created FROM session JOIN family ON parent_id = family.id)
  SELECT json_object('id', message.id, 'time', time_created, 'updated', time_updated,
                     'model', data ->> 'modelID', 'tokens', data -> 'tokens',
                     'actor', nullif(session_id, ?1))
  FROM family CROSS JOIN message ON session_id = family.id
  WHERE (time_updated, message.id) > (CAST(?2 AS INTEGER), ?3) AND time_created >= born
    AND json_valid(data)
  ORDER BY time_updated, message.id LIMIT ?4)";

constexpr const char* replies_sql_2 = R"(
  WITH RECURSIVE family(id, born) AS (
    SELECT id, time_created FROM session_v2 WHERE id = ?1
    UNION SELECT session_v2.id, time_created FROM session_v2 JOIN family ON parent_id = family.id)
  SELECT json_object('id', message.id, 'time', time_created, 'updated', time_updated,
                     'model', data ->> '$.model.id', 'tokens', data -> 'tokens',
                     'actor', nullif(session_id, ?1))
  FROM family CROSS JOIN session_message AS message ON session_id = family.id
  WHERE (time_updated, message.id) > (CAST(?2 AS INTEGER), ?3) AND time_created >= born
    AND type IN ('assistant', 'compaction') AND json_valid(data)
  ORDER BY time_updated, message.id LIMIT ?4)";

} // namespace

std::optional<usage::Usage> usage_of(const Json& row) {
  const Json tokens = row["tokens"];
  const usage::Usage usage{
      .id = row["id"].string(),
      .time = row["time"].integer(),
      .model = row["model"].string(),
      .input = transcript::tokens_in(tokens["input"]),
      .cache_read = transcript::tokens_in(tokens["cache"]["read"]),
      .cache_write = transcript::tokens_in(tokens["cache"]["write"]),
      .output = transcript::tokens_in(tokens["output"], transcript::count_in(tokens["reasoning"])),
      .actor = row["actor"].string()};
  // A reply holds zeros until then.
  const bool is_known = usage.input.value_or(0) > 0 || usage.cache_read.value_or(0) > 0 ||
                        usage.output.value_or(0) > 0;
  return is_known ? std::optional(usage) : std::nullopt;
}

usage::Read::Reply read_usage(const Database& database, const usage::Read::Request& request) {
  Json cursor = request.cursor;
  const std::vector<Json> rows =
      database.rows(database.is_version_2(request.session) ? replies_sql_2 : replies_sql,
                    {transcript::required(request.session, "session"),
                     text::format("{}", cursor["updated"].integer()), cursor["id"].string(),
                     text::format("{}", replies_per_call)});
  std::vector<usage::Usage> replies;
  for (const Json& row : rows) {
    if (std::optional<usage::Usage> usage = usage_of(row)) {
      replies.push_back(std::move(*usage));
    }
  }
  const bool more = rows.size() == replies_per_call;
  if (!rows.empty()) {
    const Json& last = rows.back();
    cursor = more ? Json::object({{"updated", last["updated"]}, {"id", last["id"]}})
                  : Json::object({{"updated", last["updated"].integer() - overlap_ms}});
  }
  return {.cursor = cursor, .more = more, .replies = std::move(replies)};
}

} // namespace wolf::opencode
