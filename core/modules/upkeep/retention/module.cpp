// Holds the limits, and has each module that stores something trim its own: `retention.trim`.
#include "contracts/host.hpp"
#include "contracts/host_topics.hpp"
#include "contracts/retention.hpp"
#include "formats/names.hpp"
#include "util/ignore/rules.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

#include <algorithm>

namespace wolf::retention {
namespace {

// So that a hook which meets years of logs stays within its deadline; the next one goes on.
constexpr size_t most_logs_in_a_hook = 100;

// Adds lines to .wolf/.gitignore so that git takes an archive just if it takes the note that the
// text came from. Both are names under .wolf/.
void ignore_like(const Host& host, std::string_view note, std::string_view archive) {
  ignore::Rules rules(host.notes().locate());
  const auto is_ignored = [&](std::string_view name, bool is_folder = false) {
    return rules.judge(name, is_folder) == ignore::Verdict::ignored_by_git &&
           (is_folder || !ignore::is_tracked(host.notes().locate(name)));
  };
  if (is_ignored(note) == is_ignored(archive)) {
    return;
  }
  std::string lines = text::format("# The archive of {} is in git if that file is.\n", note);
  if (is_ignored(note)) {
    lines += text::format("/{}\n", archive);
  } else {
    // Git looks into no ignored folder, so each is let in, and what else it holds is shut out
    // again.
    for (size_t slash = 0; (slash = archive.find('/', slash + 1)) != std::string_view::npos;) {
      if (const std::string_view folder = archive.substr(0, slash); is_ignored(folder, true)) {
        lines += text::format("!/{0}/\n/{0}/*\n", folder);
      }
    }
    const std::string_view folder = platform::parent_of(archive);
    lines += folder.empty() ? text::format("!/{}\n", archive)
                            : text::format("!/{}/*.{}\n", folder, platform::extension_of(archive));
  }
  host.notes().edit(knowledge::gitignore_file,
                    [&](std::optional<std::string_view> current) {
                      const std::string_view old = current.value_or("");
                      const std::string_view gap = old.empty() || old.ends_with('\n') ? "" : "\n";
                      return std::optional(std::string(old) +
                                           text::replace_all(std::string(gap) + lines, "\n",
                                                             text::line_end_of(old)));
                    },
                    {.verbatim = true});
}

struct Pass {
  bool by_age = true; // Else notes move only to meet a size.
  bool dry_run = false;
  const Event* event = nullptr;
};

class Retention final : public Module {
public:
  explicit Retention(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& /*reply*/) override {
    const Session log = host_.session();
    const auto last = find_last<host::EventRecord>(log);
    if (event.kind == EventKind::turn_end || !last || last->key != "turn_end") {
      // A session that only reads leaves the notes as they are.
      const bool wrote = find_last<host::EventRecord>(log, {.key = "after_write"}).has_value();
      run({.by_age = wrote, .event = &event});
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    const auto request = asked<Run>(name, arguments);
    return request ? answer<Run>({.actions = run({.dry_run = request->dry_run})}) : Result();
  }

private:
  std::vector<std::string> run(const Pass& options) const {
    std::optional<platform::FileLock> lock;
    if (!options.dry_run) {
      lock.emplace(host_.notes().locate("state/locks/retention.lock"),
                   options.event != nullptr ? 0 : 30'000);
    }
    if (lock && !*lock) {
      return {};
    }
    Limits limits = from_wire<Limits>(host_.config());
    const std::vector<ExpiredLog> expired =
        expired_sessions(static_cast<size_t>(limits.token_ledger_max_sessions), options.event);
    const bool deletes = !expired.empty() && (options.dry_run || have_counted(expired));
    // Global hooks also fire in a folder that `init` has not adopted. It has no backup of ours, and
    // the older tool that still serves it would not find what we archive.
    const bool may_move =
        options.event == nullptr || !host_.notes().stamp(knowledge::config_file).empty();
    if (!may_move) {
      limits.memory_max_bytes = limits.buglog_max_entries = limits.backups_keep = no_limit;
    }
    const Trim::Request request{.limits = limits,
                                .expired = expired,
                                .by_age = may_move && options.by_age,
                                .dry_run = options.dry_run};
    std::vector<std::string> actions;
    for (const auto& [module, result] : call_all<Trim>(host_, request)) {
      actions.insert(actions.end(), result.actions.begin(), result.actions.end());
      const bool may_tell_git = !options.dry_run && options.event == nullptr;
      for (const Trim::Archived& moved :
           may_tell_git ? result.archived : std::vector<Trim::Archived>()) {
        ignore_like(host_, moved.note, moved.archive);
      }
    }
    if (deletes) {
      actions.push_back("delete the logs of " + text::counted(std::ssize(expired), "old session"));
      for (const ExpiredLog& log : options.dry_run ? std::vector<ExpiredLog>() : expired) {
        host_.session().remove(log.agent, log.session);
      }
    }
    return actions;
  }

  // A module that failed, or is being skipped for its crashes, is missing from the replies.
  bool have_counted(const std::vector<ExpiredLog>& expired) const {
    host::Offers::Request others{.name = std::string(Count::name), .even_if_faulty = true};
    for (const auto& reply : call_all<Count>(host_, {.expired = expired})) {
      others.except.push_back(reply.first);
    }
    return !call<host::Offers>(host_, others);
  }

  // Beyond the newest few, the oldest first. A hook takes a tenth more, so that most have no work.
  std::vector<ExpiredLog> expired_sessions(size_t kept, const Event* event) const {
    // Counting the files costs far less than listing the logs with their times.
    const bool may_exceed =
        platform::list_folder(host_.notes().locate("state/private/sessions")).size() > kept;
    std::vector<SessionInfo> logs =
        may_exceed ? host_.session().list() : std::vector<SessionInfo>();
    if (logs.size() <= kept) {
      return {};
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
    std::vector<ExpiredLog> expired;
    for (const SessionInfo& log : logs) {
      expired.push_back({.agent = log.agent, .session = log.session, .size = log.size});
    }
    return expired;
  }

  Host host_;
};

} // namespace
} // namespace wolf::retention

WOLF_EXPORT_MODULE(wolf::retention::Retention)
