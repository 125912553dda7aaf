#include "modules/upkeep/export/tables.hpp"

#include "contracts/host.hpp"
#include "contracts/ledger.hpp"
#include "formats/buglog.hpp"
#include "formats/salvage.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::exports {
namespace {

// With its own line breaks, unless a private block that began in an earlier field hides part of it.
std::string as_written(const Host& host, const Json& field, const std::string& visible) {
  std::string whole = host.redact(field.view());
  return text::one_line(whole) == visible ? whole : visible;
}

struct Log {
  std::vector<knowledge::Bug> bugs;
  Json records;
};

Log read_log(const Host& host, std::string_view file) {
  const auto [log, damage] =
      knowledge::sound_buglog(platform::read_text(host.notes().locate(file)).value_or("[]"), file);
  if (!damage.empty()) {
    call<host::Warn>(host, {.text = damage + " What can be read of it is exported."});
  }
  return {knowledge::read_buglog(log, [&](std::string_view text) { return host.redact(text); }),
          Json::parse(text::valid_utf8(knowledge::record_list_in(log)))};
}

void add_bugs(const Host& host, const Log& log, Json& rows) {
  for (const knowledge::Bug& bug : log.bugs) {
    const Json record = log.records.at(bug.index);
    rows.push(
        Json::object({{"id", bug.id},
                      {"timestamp", bug.first_time},
                      {"file", text::join(bug.files, "; ")},
                      {"error_message", as_written(host, record["error_message"], bug.message)},
                      {"root_cause", as_written(host, record["root_cause"], bug.cause)},
                      {"fix", as_written(host, record["fix"], bug.fix)},
                      {"tags", text::join(bug.tags, "; ")},
                      {"occurrences", bug.occurrences},
                      {"last_seen", bug.time}}));
  }
}

} // namespace

Table sessions_table(const Host& host) {
  const std::vector<std::string> totals = {
      "input_tokens_estimated", "output_tokens_estimated", "reads_count",
      "writes_count",           "repeated_reads_blocked",  "anatomy_lookups"};
  Table table{{"id", "started", "ended"}};
  table.columns.insert(table.columns.end(), totals.begin(), totals.end());
  for (const Json& session : call<ledger::Sessions>(host)) {
    Json row = Json::object(
        {{"id", session["id"]}, {"started", session["started"]}, {"ended", session["ended"]}});
    for (const std::string& key : totals) {
      row.set(key, 0);
    }
    for (const auto& [key, value] : session["totals"].members()) {
      if (value.is_number()) {
        row.set(key, value);
        if (std::ranges::count(table.columns, key) == 0) {
          table.columns.push_back(key);
        }
      }
    }
    table.rows.push(std::move(row));
  }
  return table;
}

Table bugs_table(const Host& host) {
  Table table{{"id", "timestamp", "file", "error_message", "root_cause", "fix", "tags",
               "occurrences", "last_seen"}};
  Log archive = read_log(host, knowledge::buglog_archive_file);
  const Log log = read_log(host, knowledge::buglog_file);
  knowledge::drop_those_in(log.bugs, archive.bugs);
  add_bugs(host, archive, table.rows);
  add_bugs(host, log, table.rows);
  return table;
}

} // namespace wolf::exports
