// How often each entry reached a model, by the deliveries in the session logs that are kept.
#include "modules/rules/cerebrum/commands.hpp"

#include "formats/lineage.hpp"
#include "modules/rules/cerebrum/sources.hpp"
#include "util/text/strings.hpp"

#include <map>
#include <set>

namespace wolf::cerebrum {
namespace {

constexpr size_t id_length = 8;

struct Firings {
  int64_t denied = 0;
  int64_t warned = 0;
  int64_t shown = 0;
  int64_t last = 0;
};

// By the way that our messages cite a rule, so that an id which a rule's text mentions is not
// counted.
std::set<std::string> cited_in(std::string_view message) {
  std::set<std::string> ids;
  for (const std::string_view lead : {"project rule ", "(.wolf/cerebrum.md, "}) {
    for (size_t at = 0; (at = text::find(message, lead, at)) != std::string_view::npos;) {
      at += lead.size();
      ids.emplace(message.substr(at, id_length));
    }
  }
  return ids;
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

void count(const Record& delivery, const std::map<std::string, std::string>& present,
           std::map<std::string, Firings>& by_id) {
  const std::string_view message = delivery.data["text"].view();
  for (const std::string& id : cited_in(message)) {
    Firings& firings = by_id[present.contains(id) ? present.at(id) : id];
    ++(delivery.data["channel"] == "denial"            ? firings.denied
       : text::contains(message, "project rule " + id) ? firings.warned
                                                       : firings.shown);
    firings.last = std::max(firings.last, delivery.time);
  }
}

} // namespace

Result count_firings(const Host& host, const Json& /*arguments*/) {
  std::map<std::string, Firings> by_id;
  const std::map<std::string, std::string> present = present_ids(host);
  const std::vector<SessionInfo> logs = host.session().list();
  for (const SessionInfo& log : logs) {
    for (const Record& delivery :
         host.session().find({.topic = "delivery", .agent = log.agent, .session = log.session})) {
      if (delivery.data["module"] == "cerebrum") {
        count(delivery, present, by_id);
      }
    }
  }
  Json rules = Json::object();
  for (const auto& [id, firings] : by_id) {
    rules.set(id, Json::object({{"denied", firings.denied},
                                {"warned", firings.warned},
                                {"shown", firings.shown},
                                {"last", firings.last}}));
  }
  return {Json::object({{"sessions", logs.size()}, {"rules", std::move(rules)}})};
}

} // namespace wolf::cerebrum
