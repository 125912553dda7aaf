#include "modules/session/handoff/outdated.hpp"

#include "contracts/doubts.hpp"
#include "formats/names.hpp"

#include <algorithm>
#include <span>

namespace wolf::handoff {

void mark_outdated(const Host& host, const std::vector<Saying>& sayings) {
  constexpr size_t most_sayings = 200;
  if (host.notes().stamp(knowledge::cerebrum_archive_file).empty()) {
    return;
  }
  const auto latest = std::span(sayings).last(std::min(sayings.size(), most_sayings));
  open::Outdated::Request request;
  for (const Saying& each : latest) {
    request.said.push_back({.text = *each.words, .time = each.time});
  }
  for (const auto& [plugin, reply] : call_all<open::Outdated>(host, request)) {
    for (size_t at = 0; at < std::min(latest.size(), reply.reasons.size()); ++at) {
      *latest[at].words += open::outdated_mark(reply.reasons[at]);
    }
  }
}

} // namespace wolf::handoff
