#include "modules/ledger/listing.hpp"

#include "util/platform/clock.hpp"

#include <algorithm>
#include <functional>

namespace wolf::ledger {
namespace {

// The costliest first.
template <class Describe>
Json listed(const std::map<std::string, FileUse>& uses, size_t most, Describe describe) {
  std::vector<std::pair<std::string, FileUse>> sorted(uses.begin(), uses.end());
  std::ranges::stable_sort(sorted, std::greater(),
                           [](const auto& use) { return use.second.tokens; });
  sorted.resize(std::min(sorted.size(), most));
  Json list = Json::array();
  for (const auto& [path, use] : sorted) {
    Json entry = Json::object({{"file", path}, {"tokens_estimated", use.tokens}});
    describe(use, entry);
    list.push(std::move(entry));
  }
  return list;
}

void describe_read(const FileUse& use, Json& entry) {
  entry.set("read_count", use.count).set("was_repeated", use.repeated);
}

void describe_write(const FileUse& use, Json& entry) {
  entry.set("action", use.change == "create"   ? "create"
                      : use.change == "remove" ? "delete"
                                               : "edit");
}

} // namespace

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
  return row.set("reads", listed(tally.reads, most_files, describe_read))
      .set("writes", listed(tally.writes, most_files, describe_write));
}

} // namespace wolf::ledger
