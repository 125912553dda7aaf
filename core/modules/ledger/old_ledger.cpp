#include "modules/ledger/old_ledger.hpp"

#include "formats/salvage.hpp"
#include "modules/ledger/ledger_file.hpp"
#include "util/platform/calendar.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::ledger {
namespace {

// Sums of damaged figures must not overflow.
constexpr double largest_figure = 1e12;

Figure figure_of(const Json& value) {
  const bool is_sound = value.is_number() && value.number() >= 0 && value.number() < largest_figure;
  return is_sound ? Figure(static_cast<int64_t>(value.number())) : Figure();
}

int64_t count_of(const Json& value) { return figure_of(value).value_or(0); }

// JavaScript's toISOString. Zero for anything else.
int64_t time_of(const Json& value) { return platform::parse_time(value.view()).value_or(0); }

// For a row without them: LiteWolf's, which has counts in place of the lists, or one cut short.
Json totals_from(const Json& row) {
  const auto count = [](const Json& files) {
    return files.is_array() ? static_cast<int64_t>(files.size()) : count_of(files);
  };
  const auto tokens = [](const Json& files) {
    int64_t sum = 0;
    for (const Json& file : files.items()) {
      sum += count_of(file["tokens_estimated"]);
    }
    return sum;
  };
  return Json::object(
      {{"input_tokens_estimated", tokens(row["reads"]) + count_of(row["tokens_estimated"])},
       {"output_tokens_estimated", tokens(row["writes"])},
       {"reads_count", count(row["reads"])},
       {"writes_count", count(row["writes"])},
       {"repeated_reads_warned", count_of(row["repeated_reads_warned"])},
       {"anatomy_lookups", count_of(row["anatomy_hits"])}});
}

Measured old_usage_in(const Json& usage) {
  return {count_of(usage["api_calls"]),
          {figure_of(usage["input_tokens"]), figure_of(usage["cache_read_input_tokens"]),
           figure_of(usage["cache_creation_input_tokens"]), Figure(),
           figure_of(usage["output_tokens"])}};
}

std::map<std::string, Measured> usage_in(const Json& usage) {
  std::map<std::string, Measured> by_model;
  for (const auto& [model, figures] : usage["per_model"].members()) {
    by_model[model] = old_usage_in(figures);
  }
  if (by_model.empty() && usage.is_object()) {
    by_model[""] = old_usage_in(usage);
  }
  return by_model;
}

// Nothing of it counts as avoided or injected: what those tools called blocked was only warned of.
OldSession session_of(Json row) {
  const auto [agent, id] = identity_of(row);
  if (!row["totals"].is_object()) {
    row.set("totals", totals_from(row));
  }
  const Json totals = row["totals"];
  const int64_t started = time_of(row["started"]);
  const int64_t ended = std::max(started, time_of(row["ended"]));
  row.erase("counted_since");
  return {{.agent = agent,
           .id = id,
           .started = started,
           .ended = ended,
           .day = day_of(ended),
           .imported = 1,
           .totals = {.reads = count_of(totals["reads_count"]),
                      .writes = count_of(totals["writes_count"]),
                      .repeated_reads = count_of(totals["repeated_reads_blocked"]) +
                                        count_of(totals["repeated_reads_warned"]),
                      .read_tokens = count_of(totals["input_tokens_estimated"]),
                      .write_tokens = count_of(totals["output_tokens_estimated"])}},
          usage_in(row["real_usage"]),
          row.set("id", id).set("imported", true)};
}

int64_t claimed_in(const Json& ledger) {
  int64_t claimed = 0;
  for (const Json& lifetime : ledger["earlier_lifetimes"].push(ledger["lifetime"]).items()) {
    if (!lifetime.has("counted_since")) {
      claimed += count_of(lifetime["estimated_savings_vs_bare_cli"]) +
                 count_of(lifetime["estimated_savings_vs_bare"]);
    }
  }
  return claimed;
}

Json parsed(std::string_view file, const std::string& bytes, Json (*parse)(std::string_view),
            OldLedger& old) {
  try {
    return parse(bytes);
  } catch (const Error& error) {
    old.damage.push_back(
        text::format(".wolf/{}: {}. It is left as it is, and what can be read of it is used; "
                     "correct it or run `openwolf doctor --repair`, then `openwolf init` again.",
                     file, error.what()));
    return knowledge::salvaged_json(bytes);
  }
}

std::vector<OldSession> last_of_each(const std::vector<Json>& rows) {
  std::vector<OldSession> sessions;
  std::map<std::string, size_t> places;
  for (const Json& row : rows) {
    OldSession next = session_of(row);
    const auto [place, is_first] = places.emplace(next.session.id, sessions.size());
    if (is_first) {
      sessions.push_back(std::move(next));
    } else if (next.session.ended >= sessions[place->second].session.ended) {
      sessions[place->second] = std::move(next);
    }
  }
  return sessions;
}

} // namespace

std::pair<std::string, std::string> identity_of(const Json& row) {
  const std::string agent = text::lower(row["agent"].view());
  const std::string_view started = row["started"].view();
  return {agent.empty() || agent == "default" ? "unknown" : agent,
          !row["id"].view().empty() ? row["id"].string()
          : row["id"].is_number()   ? row["id"].dump()
                                    : "session-" + (started.empty() ? text::content_hash(row.dump())
                                                                    : std::string(started))};
}

OldLedger read_old_ledger(const Host& host, const std::optional<std::string>& file) {
  OldLedger old;
  const Json ledger = file ? parsed(ledger_file, *file, parse_ledger, old) : Json();
  old.claimed = claimed_in(ledger);
  std::vector<Json> rows = ledger["sessions"].items();
  std::erase_if(rows, [](const Json& row) { return !row.is_object(); });
  for (const std::string_view folder : {"ledger-sessions", "ledger-pending"}) {
    for (const auto& [name, type] : platform::list_folder(host.notes().locate(folder))) {
      if (type == platform::FileType::regular && name.ends_with(".json")) {
        const std::string side = text::format("{}/{}", folder, name);
        const std::string bytes = platform::read_file(host.notes().locate(side)).value_or("{}");
        if (const Json row = parsed(side, bytes, Json::parse, old); row.has("id")) {
          rows.push_back(row);
        }
      }
    }
  }
  old.sessions = last_of_each(rows);
  return old;
}

void ensure_backup(const Host& host, const std::string& file) {
  const std::string backups = host.notes().locate("state/private/backups");
  const auto holds_it = [&](const platform::FolderEntry& entry) {
    return entry.type == platform::FileType::folder &&
           platform::read_file(text::format("{}/{}/{}", backups, entry.name, ledger_file)) == file;
  };
  if (std::ranges::none_of(platform::list_folder(backups), holds_it)) {
    host.notes().edit(text::format("state/private/backups/{}.pre-import-{}", ledger_file,
                                   text::content_hash(file)),
                      [&](auto /*current*/) { return std::optional(file); }, {.verbatim = true});
  }
}

} // namespace wolf::ledger
