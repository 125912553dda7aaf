#include "modules/rules/cerebrum/services.hpp"

#include "modules/rules/cerebrum/retirement.hpp"
#include "util/text/format.hpp"
#include "util/text/utf8.hpp"

namespace wolf::cerebrum {

using knowledge::Entry;

Result forget(const Host& host, const Forget::Request& request) {
  const bool dry_run = request.dry_run;
  std::vector<Entry> entries;
  host.notes().edit(knowledge::cerebrum_file,
                    [&](std::optional<std::string_view> current) -> std::optional<std::string> {
                      const Retirement retirement(host, current.value_or(""), request.id);
                      entries = retirement.entries();
                      if (dry_run) {
                        return std::nullopt;
                      }
                      retirement.archive();
                      return retirement.remaining_bytes();
                    },
                    {.verbatim = true});

  std::string report;
  for (const Entry& entry : entries) {
    report += text::format("{} {} to .wolf/{}: {}\n", dry_run ? "Would move" : "Moved", entry.id,
                           knowledge::cerebrum_archive_file, text::shortened(entry.text, 100));
  }
  return answer<Forget>({.id = entries[0].id, .text = entries[0].text, .archived = !dry_run},
                        report);
}

} // namespace wolf::cerebrum
