// Holds the limits, and has each module that stores something trim its own: `retention.trim`.
#include "modules/upkeep/retention/archive_ignore.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/lock.hpp"
#include "util/text/format.hpp"

#include <openwolf/module.hpp>

#include <algorithm>
#include <limits>

namespace wolf::retention {
namespace {

constexpr size_t turns_between_runs = 20;
// So that a hook which meets years of logs stays within its deadline; the next one goes on.
constexpr size_t most_logs_in_a_hook = 100;

struct Run {
  bool by_age = true; // Else notes move only to meet a size.
  bool dry_run = false;
  const Event* event = nullptr;
};

class Retention final : public Module {
public:
  explicit Retention(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& /*reply*/) override {
    const Session log = host_.session();
    if (event.kind == EventKind::session_end ||
        log.find({.topic = "event", .key = "turn_end"}).size() % turns_between_runs == 0) {
      // A session that only reads leaves the notes as they are.
      run({.by_age = log.last({.topic = "event", .key = "after_write"}).has_value(),
           .event = &event});
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    return {name == "retention.limits"
                ? host_.config()
                : Json::object({{"actions", run({.dry_run = arguments["dry_run"].boolean()})}})};
  }

private:
  Json run(const Run& options) const {
    std::optional<platform::FileLock> lock;
    if (!options.dry_run) {
      lock.emplace(host_.notes().locate("state/locks/retention.lock"),
                   options.event != nullptr ? 0 : 30'000);
    }
    Json actions = Json::array();
    if (lock && !*lock) {
      return actions;
    }
    const Json expired = expired_sessions(options.event);
    // Global hooks also fire in a folder that `init` has not adopted. It has no backup of ours, and
    // the older tool that still serves it would not find what we archive.
    const bool may_move = options.event == nullptr || !host_.notes().stamp("config.toml").empty();
    const Json request = Json::object({{"limits", may_move ? host_.config() : limits_of_logs()},
                                       {"expired", expired},
                                       {"by_age", may_move && options.by_age},
                                       {"dry_run", options.dry_run}});
    const Json results = host_.collect("retention.trim", request);
    for (const Json& result : results.items()) {
      std::ranges::for_each(result["actions"].items(),
                            [&](const Json& each) { actions.push(each); });
      const bool may_tell_git = !options.dry_run && options.event == nullptr;
      for (const Json& moved : may_tell_git ? result["archived"].items() : std::vector<Json>()) {
        ignore_like(host_, moved["note"].view(), moved["archive"].view());
      }
    }
    if (!expired.empty() && are_booked(results)) {
      actions.push("delete the logs of " +
                   text::counted(static_cast<int64_t>(expired.size()), "old session"));
      for (const Json& log : options.dry_run ? std::vector<Json>() : expired.items()) {
        host_.session().remove(log["agent"].view(), log["session"].view());
      }
    }
    return actions;
  }

  Json limits_of_logs() const {
    Json limits = host_.config();
    for (const char* key : {"memory_max_bytes", "buglog_max_entries", "backups_keep"}) {
      limits.set(key, std::numeric_limits<int32_t>::max());
    }
    return limits;
  }

  // A module that failed, or is being skipped for its crashes, is missing from the results.
  bool are_booked(const Json& results) const {
    const Json ledger = Json::object({{"name", "ledger:retention.trim"}, {"even_if_faulty", true}});
    return results.has("ledger") || !host_.invoke("host.offers", ledger).boolean();
  }

  // Beyond the newest few, the oldest first. A hook takes a tenth more, so that most have no work.
  Json expired_sessions(const Event* event) const {
    const auto kept = static_cast<size_t>(host_.config()["token_ledger_max_sessions"].integer());
    // Counting the files costs far less than listing the logs with their times.
    const bool may_exceed =
        platform::list_folder(host_.notes().locate("state/private/sessions")).size() > kept;
    std::vector<SessionInfo> logs =
        may_exceed ? host_.session().list() : std::vector<SessionInfo>();
    if (logs.size() <= kept) {
      return Json::array();
    }
    const size_t excess = logs.size() - kept + (event != nullptr ? kept / 10 : 0);
    std::erase_if(logs, [&](const SessionInfo& log) {
      return event != nullptr && log.agent == event->agent && log.session == event->session;
    });
    // A log from the future was written before the clock was set back, and so before the others.
    const int64_t horizon = platform::now_ms() + 60'000;
    std::ranges::stable_sort(logs, {}, [&](const SessionInfo& log) {
      return std::pair(log.modified <= horizon, log.modified);
    });
    logs.resize(event != nullptr ? std::min(excess, most_logs_in_a_hook) : excess);
    Json expired = Json::array();
    for (const SessionInfo& log : logs) {
      expired.push(
          Json::object({{"agent", log.agent}, {"session", log.session}, {"size", log.size}}));
    }
    return expired;
  }

  Host host_;
};

} // namespace
} // namespace wolf::retention

WOLF_EXPORT_MODULE(wolf::retention::Retention)
