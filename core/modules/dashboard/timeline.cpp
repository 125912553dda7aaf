// A session's log as steps: what the agent did, each with what openwolf told it then.
#include "contracts/host.hpp"
#include "contracts/host_topics.hpp"
#include "contracts/ledger.hpp"
#include "modules/dashboard/services.hpp"

#include "util/text/format.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <span>

namespace wolf::dashboard {
namespace {

constexpr int64_t most_steps = 5000;
// The event after a call is looked for this far from the one before it.
constexpr size_t most_parallel_calls = 32;

using LoggedEvent = Logged<host::EventRecord>;

struct Step {
  LoggedEvent event;
  Json shown; // The event's data as it was logged.
  Json told = Json::array();
  Json standing{};
};

// "read" for both before_read and after_read.
std::string_view action_of(std::string_view event) {
  return event.starts_with("before_") || event.starts_with("after_")
             ? event.substr(event.find('_') + 1)
             : event;
}

std::string_view first_path(const LoggedEvent& event) {
  return event.data.files.empty() ? std::string_view() : event.data.files.front().path;
}

bool completes(const LoggedEvent& after, const LoggedEvent& before) {
  return after.key.starts_with("after_") && before.key.starts_with("before_") &&
         action_of(after.key) == action_of(before.key) && after.actor == before.actor &&
         !before.data.denied &&
         (after.key == "after_shell" || after.key == "after_search" ||
          first_path(after) == first_path(before));
}

class Steps {
public:
  // The ledger knows what became of each saving.
  explicit Steps(const ledger::Balance::Reply& balance) {
    for (const ledger::Balance::Outcome& saving : balance.savings) {
      savings_.emplace(saving.position, saving);
    }
  }

  void add(const Record& record) {
    if (is_of<host::EventRecord>(record)) {
      add_event(record);
    } else if (is_of<host::DeliveryRecord>(record)) {
      add_delivery(record);
    } else if (is_of<ledger::Standing>(record)) {
      standing_ = record.data; // Its event follows.
    }
  }

  const std::vector<Step>& steps() const { return steps_; }

private:
  // The index of the latest step that fits, or the count of steps.
  template <class Test> size_t latest(Test fits) const {
    for (size_t back = 1; back <= std::min(steps_.size(), most_parallel_calls); ++back) {
      if (fits(steps_.size() - back)) {
        return steps_.size() - back;
      }
    }
    return steps_.size();
  }

  void add_event(const Record& record) {
    const auto event = logged<host::EventRecord>(record);
    size_t index = latest([&](size_t at) {
      return completes(event, steps_[at].event) &&
             event.data.command == steps_[at].event.data.command;
    });
    if (index == steps_.size()) { // Another hook may have rewritten the command.
      index = latest([&](size_t at) { return completes(event, steps_[at].event); });
    }
    if (index == steps_.size()) {
      steps_.push_back({event, record.data, Json::array(), std::exchange(standing_, {})});
    } else {
      steps_[index].event.key = event.key;
      steps_[index].event.data = event.data;
      steps_[index].shown = record.data;
    }
    logged_.emplace_back(event.key, index);
  }

  // A delivery follows its event, though a parallel hook's may come between them.
  void add_delivery(const Record& delivery) {
    const std::string event = logged<host::DeliveryRecord>(delivery).data.event;
    const auto found = std::find_if(logged_.rbegin(), logged_.rend(), [&](const auto& each) {
      return event == each.first && steps_[each.second].event.actor == delivery.actor;
    });
    const bool is_orphan = found == logged_.rend(); // Its event's record was torn.
    if (is_orphan) {
      add_event({delivery.position, delivery.time, std::string(host::EventRecord::topic),
                 delivery.actor, event, Json::object()});
    }
    Step& step = steps_[is_orphan ? logged_.back().second : found->second];
    Json told = Json(delivery.data).set("key", delivery.key);
    if (const auto saving = savings_.find(delivery.position); saving != savings_.end()) {
      told.set("avoided", saving->second.avoided).set("undone", saving->second.undone);
    }
    step.told.push(told);
  }

  std::map<uint64_t, ledger::Balance::Outcome> savings_; // By the position of their delivery.
  std::vector<Step> steps_;
  std::vector<std::pair<std::string, size_t>> logged_; // Each event's name and step.
  Json standing_;
};

Json json_of_step(const Step& step) {
  return Json(step.shown)
      .set("id", step.event.position)
      .set("time", step.event.time)
      .set("action", action_of(step.event.key))
      .set("actor", step.event.actor)
      .set("told", step.told)
      .set("standing", step.standing);
}

std::vector<SessionInfo> newest_first(const Host& host) {
  std::vector<SessionInfo> logs = host.session().list();
  std::erase_if(logs, [](const SessionInfo& log) { return log.size == 0; });
  std::ranges::stable_sort(logs, std::greater(), &SessionInfo::modified);
  return logs;
}

} // namespace

Json list_sessions(const Host& host) {
  Json sessions = Json::array();
  for (const SessionInfo& log : newest_first(host)) {
    sessions.push(
        Json::object({{"agent", log.agent}, {"session", log.session}, {"last", log.modified}}));
  }
  return Json::object({{"sessions", std::move(sessions)}});
}

// Of the newest session, unless one is named.
Json timeline_of(const Host& host, const Timeline::Request& request) {
  const std::vector<SessionInfo> logs = newest_first(host);
  const auto log = std::ranges::find_if(logs, [&](const SessionInfo& each) {
    return (!request.session || request.session == each.session) &&
           (!request.agent || request.agent == each.agent);
  });
  if (log == logs.end()) {
    if (request.session) {
      throw Error(text::format("the log of session {} is not kept", *request.session));
    }
    return Json::object({{"steps", Json::array()}, {"total", 0}});
  }
  // Read first, so that the ledger has seen every delivery that is shown.
  const std::vector<Record> records =
      host.session().find({.agent = log->agent, .session = log->session});
  const bool is_counted = is_offered<ledger::Balance>(host);
  const auto balance =
      is_counted ? call<ledger::Balance>(host, {.agent = log->agent, .session = log->session})
                 : ledger::Balance::Reply();
  const auto figure = [&](int64_t tokens) { return is_counted ? Json(tokens) : Json(); };
  Steps timeline(balance);
  for (const Record& record : records) {
    timeline.add(record);
  }
  const auto limit = static_cast<size_t>(std::clamp<int64_t>(request.limit, 1, most_steps));
  Json steps = Json::array();
  for (const Step& step :
       std::span(timeline.steps()).last(std::min(limit, timeline.steps().size()))) {
    steps.push(json_of_step(step));
  }
  return Json::object({{"agent", log->agent},
                       {"session", log->session},
                       {"avoided", figure(balance.avoided)},
                       {"injected", figure(balance.injected)},
                       {"net", figure(balance.net)},
                       {"steps", std::move(steps)},
                       {"total", timeline.steps().size()}});
}

} // namespace wolf::dashboard
