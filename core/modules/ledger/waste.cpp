#include "modules/ledger/report.hpp"

#include "formats/names.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"

namespace wolf::ledger {
namespace {

constexpr int64_t window_ms = 14 * 86'400'000LL;
// Less is not worth a user's attention.
constexpr int64_t least_repeated_tokens = 1000;
constexpr int64_t least_note_tokens = 5000;
constexpr int64_t least_writes = 20;

bool is_older(const Host& host, std::string_view note, int64_t time_ms) {
  const auto info = platform::file_info(host.notes().locate(note));
  return info && info->modified_ns / 1'000'000 < time_ms;
}

} // namespace

Json waste_flags(const Host& host, const Book& book, const Selection& selection) {
  const int64_t start = platform::now_ms() - window_ms;
  const std::string since = std::max(selection.since, day_of(start));
  const BookedSession recent =
      book.rows().sum("WHERE day >= ? AND ? IN ('', agent) AND imported = 0",
                      {Verbatim{since}, Verbatim{selection.agent}});
  const Totals& sum = recent.totals;
  Json flags = Json::array();
  const auto flag = [&](std::string_view pattern, const std::string& description, int64_t tokens,
                        std::string_view suggestion) {
    flags.push(Json::object({{"pattern", pattern},
                             {"description", description},
                             {"tokens_wasted", tokens},
                             {"suggestion", suggestion},
                             {"detected_at", platform::iso_time(recent.ended)}}));
  };
  if (sum.repeated_tokens >= least_repeated_tokens) {
    flag(
        "repeated_reads",
        text::format("{} returned a file that was still in context",
                     text::counted(sum.repeated_reads, "read")),
        sum.repeated_tokens,
        "Keep anatomy.repeated_reads at \"withhold\". If the model asks again regardless, tell it: "
        "openwolf remember \"Use the copy of a file that you have read\"");
  }
  if (sum.memory_tokens >= least_note_tokens) {
    flag("memory_bloat", ".wolf/memory.md was read whole", sum.memory_tokens,
         "Lower retention.memory_max_bytes and run `openwolf doctor`; `openwolf recall` searches "
         "what is archived.");
  }
  if (sum.anatomy_tokens >= least_note_tokens) {
    flag("anatomy_bloat", ".wolf/anatomy.md was read whole", sum.anatomy_tokens,
         "Remove any instruction to read it; `openwolf find NAME` gives just the entry.");
  }
  if (sum.writes >= least_writes && is_older(host, knowledge::cerebrum_file, start)) {
    flag("cerebrum_stale",
         text::format(".wolf/cerebrum.md has not changed in two weeks of {}",
                      text::counted(sum.writes, "write")),
         0, "Keep corrections and decisions with `openwolf remember`.");
  }
  if (sum.writes >= least_writes && sum.reads == 0) {
    flag(
        "no_read_tracking",
        text::format("Hooks saw {} but no reads", text::counted(sum.writes, "write")), 0,
        "Check with `openwolf status` that the read hooks fire; `openwolf init` wires them again.");
  }
  return flags;
}

} // namespace wolf::ledger
