#include "modules/ledger/ledger_file.hpp"

#include "formats/format_version.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace wolf::ledger {
namespace {

constexpr size_t room_for_a_row = 32U << 10U;

// The book's sessions are one line each and start alike. They make up nearly all of the file, and
// so a turn's end neither parses nor builds them as JSON values.
std::string row_start(std::string_view since) {
  return text::format(R"({{"counted_since":"{}",)", since);
}

void append_rows(std::string& ledger, const Book& book, std::string_view start, bool is_first) {
  for (Statement row = book.listings(); row.next(); is_first = false) {
    ledger.append(is_first ? "\n    " : ",\n    ").append(start).append(row.view(0).substr(1));
  }
}

// Each run of the book's rows becomes one null; the lines stay, so that an error names the right
// one.
std::string without_rows(std::string_view ledger, std::string_view start) {
  std::string kept;
  for (const std::string_view line : text::lines(ledger)) {
    const bool is_row = text::trim_start(line).starts_with(start);
    kept.append(is_row && line.ends_with("},")  ? ""
                : is_row && line.ends_with('}') ? "null"
                                                : line)
        .append("\n");
  }
  return kept;
}

// Leaves what a person or another program added to an older tool's totals.
Json without_totals(const Json& lifetime) {
  constexpr std::array<std::string_view, 7> families = {
      "total_", "real_", "anatomy_", "repeated_", "estimated_", "injection_", "bash_"};
  Json rest = Json::object();
  for (const auto& member : lifetime.members()) {
    if (std::ranges::none_of(families,
                             [&](auto family) { return member.first.starts_with(family); })) {
      rest.set(member.first, member.second);
    }
  }
  return rest;
}

Json lifetime_of(const Book& book) {
  const BookedSession all = book.rows().sum();
  const Totals& sum = all.totals;
  Json lifetime = Json::object({{"total_tokens_estimated", sum.total()},
                                {"total_reads", sum.reads},
                                {"total_writes", sum.writes},
                                {"total_sessions", all.stands_for},
                                {"repeated_reads_blocked", sum.withheld_reads},
                                {"avoided_tokens_estimated", sum.avoided},
                                {"injection_tokens_estimated", sum.injected},
                                {"estimated_savings_vs_bare_cli", sum.net()}});
  if (const Measured measured = book.meter().lifetime(); measured.replies > 0) {
    lifetime.set("real_input_tokens", json_of(measured.tokens[input]))
        .set("real_output_tokens", json_of(measured.tokens[output]))
        .set("real_cache_read_tokens", json_of(measured.tokens[cache_read]))
        .set("real_cache_creation_tokens", json_of(measured.tokens[cache_write]))
        .set("real_api_calls", measured.replies);
  }
  if (const int64_t claimed = book.claimed(); claimed > 0) {
    lifetime.set("unverified_savings_of_older_tools", claimed);
  }
  return lifetime;
}

// Ours are replaced, and other tools' stay.
Json with_flags(const Json& listed, const Json& flags) {
  std::vector<Json> all = listed.items();
  std::erase_if(all, [](const Json& flag) { return flag["raised_by"] == "ledger"; });
  for (Json& flag : flags.items()) {
    all.push_back(flag.set("raised_by", "ledger"));
  }
  return Json::array_of(all);
}

Json new_ledger(std::string_view since) {
  return Json::object({{"version", 1},
                       {"created_at", since},
                       {"lifetime", nullptr},
                       {"sessions", nullptr},
                       {"daemon_usage", Json::array()},
                       {"waste_flags", Json::array()},
                       {"optimization_report",
                        Json::object({{"last_generated", nullptr}, {"patterns", Json::array()}})}});
}

// The costliest first.
Json listed(const std::map<std::string, FileUse>& uses, size_t most) {
  std::vector<std::pair<std::string, FileUse>> sorted(uses.begin(), uses.end());
  std::ranges::stable_sort(sorted, std::greater(),
                           [](const auto& use) { return use.second.tokens; });
  sorted.resize(std::min(sorted.size(), most));
  Json list = Json::array();
  for (const auto& [path, use] : sorted) {
    Json entry = Json::object({{"file", path}, {"tokens_estimated", use.tokens}});
    list.push(use.count > 0 ? entry.set("read_count", use.count).set("was_repeated", use.repeated)
                            : entry.set("action", use.change == "create"   ? "create"
                                                  : use.change == "remove" ? "delete"
                                                                           : "edit"));
  }
  return list;
}

} // namespace

Json parse_ledger(std::string_view text) {
  Json ledger = Json::parse(text);
  knowledge::require_known_version(ledger, "it");
  if (!ledger.is_object() || (ledger.has("sessions") && !ledger["sessions"].is_array())) {
    throw Error("not an object with a list of sessions");
  }
  return ledger;
}

std::string rendered_ledger(std::optional<std::string_view> current, const Book& book,
                            const Json& flags) {
  const std::string since = platform::iso_time(book.created());
  const std::string start = row_start(since);
  Json ledger = current ? parse_ledger(without_rows(*current, start)) : new_ledger(since);
  for (const auto& [key, value] : new_ledger(since).members()) {
    if (!ledger.has(key)) {
      ledger.set(key, value);
    }
  }
  Json lifetime = ledger["lifetime"];
  if (!lifetime.is_null() && lifetime["counted_since"] != since) {
    ledger.set("earlier_lifetimes", ledger["earlier_lifetimes"].push(lifetime));
    lifetime = without_totals(lifetime);
  }
  for (const auto& [key, value] : lifetime_of(book).set("counted_since", since).members()) {
    lifetime.set(key, value);
  }

  ledger.set("waste_flags", with_flags(ledger["waste_flags"], flags));

  std::string foreign;
  for (const Json& row : ledger["sessions"].items()) {
    if (const auto [agent, id] = identity_of(row);
        !row.is_null() && !book.rows().knows(agent, id)) {
      foreign.append(foreign.empty() ? "\n    " : ",\n    ").append(row.dump());
    }
  }
  const Json placeholder = "the rows counted since " + since;
  const std::string frame = ledger.set("lifetime", lifetime).set("sessions", placeholder).pretty();
  const size_t place = frame.find(placeholder.dump());
  std::string rendered;
  rendered.reserve(current.value_or("").size() + room_for_a_row);
  rendered.append(frame, 0, place).append("[").append(foreign);
  append_rows(rendered, book, start, foreign.empty());
  rendered.append("\n  ]").append(frame, place + placeholder.dump().size());
  return rendered;
}

Json listing_of(const BookedSession& session, const Tally& tally, const Measured& measured,
                size_t most_files) {
  const Totals& sum = session.totals;
  Json row =
      Json::object({{"id", session.id},
                    {"agent", session.agent},
                    {"started", platform::iso_time(session.started)},
                    {"ended", platform::iso_time(session.ended)},
                    {"totals", Json::object({{"input_tokens_estimated", sum.read_tokens},
                                             {"output_tokens_estimated", sum.write_tokens},
                                             {"reads_count", sum.reads},
                                             {"writes_count", sum.writes},
                                             {"repeated_reads_blocked", sum.withheld_reads},
                                             {"avoided_tokens_estimated", sum.avoided},
                                             {"injection_tokens_estimated", sum.injected}})}});
  if (measured.replies > 0) {
    row.set("real_usage",
            Json::object({{"input_tokens", json_of(measured.tokens[input])},
                          {"output_tokens", json_of(measured.tokens[output])},
                          {"cache_read_input_tokens", json_of(measured.tokens[cache_read])},
                          {"cache_creation_input_tokens", json_of(measured.tokens[cache_write])},
                          {"api_calls", measured.replies}}));
  }
  return row.set("reads", listed(tally.reads, most_files))
      .set("writes", listed(tally.writes, most_files));
}

} // namespace wolf::ledger
