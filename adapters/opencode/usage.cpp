#include "adapters/opencode/usage.hpp"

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
                     'model', data ->> 'modelID', 'tokens', data -> 'tokens')
  FROM family CROSS JOIN message ON session_id = family.id
  WHERE (time_updated, message.id) > (CAST(?2 AS INTEGER), ?3) AND time_created >= born
    AND json_valid(data)
  ORDER BY time_updated, message.id LIMIT ?4)";

} // namespace

Json read_usage(const Database& database, const Json& request) {
  Json cursor = request["cursor"];
  const std::vector<Json> rows =
      database.rows(replies_sql, {transcript::required(request, "session"),
                                  text::format("{}", cursor["updated"].integer()),
                                  cursor["id"].string(), text::format("{}", replies_per_call)});
  Json replies = Json::array();
  for (const Json& row : rows) {
    const Json tokens = row["tokens"];
    const transcript::Usage usage{.id = row["id"].string(),
                                  .model = row["model"].string(),
                                  .time = row["time"].integer(),
                                  .input = tokens["input"],
                                  .cache_read = tokens["cache"]["read"],
                                  .cache_write = tokens["cache"]["write"],
                                  .output = transcript::adjusted(
                                      tokens["output"], transcript::count_in(tokens["reasoning"]))};
    // A reply holds zeros until its usage is known.
    if (usage.input.integer() > 0 || usage.cache_read.integer() > 0 || usage.output.integer() > 0) {
      replies.push(usage.as_json());
    }
  }
  const bool more = rows.size() == replies_per_call;
  if (!rows.empty()) {
    const Json& last = rows.back();
    cursor = more ? Json::object({{"updated", last["updated"]}, {"id", last["id"]}})
                  : Json::object({{"updated", last["updated"].integer() - overlap_ms}});
  }
  return Json::object({{"cursor", cursor}, {"more", more}, {"replies", replies}});
}

} // namespace wolf::opencode
