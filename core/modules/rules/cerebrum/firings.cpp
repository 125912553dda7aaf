#include "modules/rules/cerebrum/firings.hpp"

#include "contracts/host_topics.hpp"
#include "formats/lineage.hpp"
#include "modules/rules/cerebrum/sources.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace wolf::cerebrum {
namespace {

constexpr size_t id_length = 8;

// Logs from before the topic `Refused` name a refusal's rules only in these words.
Refused refusal_in_old_log(const host::DeliveryRecord& delivery) {
  constexpr std::string_view lead = "project rule ";
  Refused refused{.denied = delivery.channel == "denial"};
  for (size_t at = 0; (at = text::find(delivery.text, lead, at)) != std::string_view::npos;) {
    at += lead.size();
    refused.ids.push_back(delivery.text.substr(at, id_length));
  }
  return refused;
}

// Empty if the note is of another kind, or a past bug.
std::string id_in_key(std::string_view key, std::string_view kind) {
  const std::string lead = host::key_of_note("cerebrum", kind);
  return key.starts_with(lead + "c-") ? std::string(key.substr(lead.size(), id_length)) : "";
}

// The id that each reworded entry has now, by the ids that it had.
std::map<std::string, std::string> present_ids(const Host& host) {
  const std::vector<knowledge::Entry> entries = load_cerebrum(host).entries;
  const knowledge::Lineage lineage(host.notes().read(knowledge::cerebrum_archive_file).value_or(""),
                                   entries);
  std::map<std::string, std::string> present;
  for (const knowledge::Entry& entry : entries) {
    present[entry.id] = entry.id;
    for (const std::string& id : lineage.other_ids(entry)) {
      present.emplace(id, entry.id);
    }
  }
  return present;
}

} // namespace

Firings::Reply count_firings(const Host& host) {
  const std::map<std::string, std::string> present = present_ids(host);
  const std::vector<SessionInfo> logs = host.session().list();
  Firings::Reply reply{.sessions = logs.size()};
  const auto count = [&](const std::string& id, int64_t Firings::Counts::*kind, int64_t time) {
    if (!id.empty()) {
      Firings::Counts& counts = reply.rules[present.contains(id) ? present.at(id) : id];
      ++(counts.*kind);
      counts.last = std::max(counts.last, time);
    }
  };
  const auto count_refusal = [&](const Refused& refused, int64_t time) {
    for (const std::string& id : std::set(refused.ids.begin(), refused.ids.end())) {
      count(id, refused.denied ? &Firings::Counts::denied : &Firings::Counts::warned, time);
    }
  };
  for (const SessionInfo& log : logs) {
    const Query whole{.agent = log.agent, .session = log.session};
    const auto refused = find_all<Refused>(host.session(), whole);
    for (const Logged<Refused>& refusal : refused) {
      count_refusal(refusal.data, refusal.time);
    }
    for (const auto& delivery : find_all<host::DeliveryRecord>(host.session(), whole)) {
      count(id_in_key(delivery.key, shown_key), &Firings::Counts::shown, delivery.time);
      count(id_in_key(delivery.key, warned_key), &Firings::Counts::warned, delivery.time);
      if (delivery.data.module == "cerebrum" && delivery.key.empty() &&
          (refused.empty() || delivery.position < refused.front().position)) {
        count_refusal(refusal_in_old_log(delivery.data), delivery.time);
      }
    }
  }
  return reply;
}

} // namespace wolf::cerebrum
