#include "contracts/daemon.hpp"
#include "contracts/host.hpp"
#include "contracts/open.hpp"
#include "modules/daemon/loop.hpp"
#include "modules/daemon/tasks.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/launch.hpp"
#include "util/platform/process.hpp"
#include "util/platform/service.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

#include <span>

namespace wolf::daemon {
namespace {

std::optional<int> daemon_id() { return platform::Presence::holder(lock_path()); }

void wait_until(bool running) {
  for (int waited_ms = 0; daemon_id().has_value() != running; waited_ms += 10) {
    if (waited_ms > 15'000) {
      throw Error(text::format("the daemon did not {}; see `openwolf daemon logs`",
                               running ? "start" : "stop"));
    }
    platform::sleep_ms(10);
  }
}

Result described() {
  const std::optional<int> id = daemon_id();
  return {Json::object(
              {{"running", id.has_value()}, {"pid", id ? Json(*id) : Json()}, {"log", log_path()}}),
          id ? text::format("The daemon is running as process {}.", *id)
             : "The daemon is not running."};
}

Result logs() {
  const std::string log = platform::read_file(log_path()).value_or("");
  const std::vector<std::string_view> lines = text::lines(log);
  const auto last = std::span(lines).last(std::min<size_t>(lines.size(), 50));
  return {Json::object({{"lines", Json::array_of(last)}}),
          last.empty() ? "The daemon has not run yet." : text::join(last, "\n")};
}

Result control(const Host& host, const Control::Request& request) {
  const std::string& action = request.action;
  if (platform::home_folder().empty()) {
    throw Error("HOME is not set, so the daemon cannot find your projects");
  }
  if (const std::optional<int> id = daemon_id(); id && (action == "stop" || action == "restart")) {
    platform::ask_to_stop(*id);
    wait_until(false);
  }
  if (action.ends_with("start") && request.foreground) {
    serve(host);
  } else if (action.ends_with("start") && !daemon_id()) {
    // Away from this project, whose config has no say over the others.
    platform::start_detached({{call<host::Info>(host).program, "daemon", "start", "--foreground"},
                              {{"OPENWOLF_PROJECT_DIR", ""}, {"OPENWOLF_RUN_FOLDER", ""}},
                              "/"},
                             log_path());
    wait_until(true);
  }
  return action == "logs" ? logs() : described();
}

Plan::Reply plan(const Host& host) {
  Plan::Reply plan;
  if (host.shared_config()["enabled"].boolean()) {
    plan.watch = host.config()["watch"].boolean();
    try {
      plan.tasks = scheduled_tasks(host);
    } catch (const Error& error) {
      plan.problem = error.what();
    }
  }
  return plan;
}

open::Status::Reply status(const Host& host) {
  open::Status::Reply status{.facts = described().data,
                             .summary =
                                 daemon_id() ? "running" : "not running, and not needed for hooks"};
  const Json letters = state_of(host)["dead_letter_queue"];
  if (daemon_id() && !letters.empty()) {
    status.problems.push_back(
        text::format(".wolf/cron-state.json holds {}; `openwolf cron list` shows why",
                     text::counted(static_cast<int64_t>(letters.size()), "dead letter")));
  }
  return status;
}

// With the last project, or with the user's own wiring.
open::Uninstall::Reply take_down(const Host& host, bool global, bool dry_run) {
  const auto is_other = [&](const auto& project) { return project.root != host.project_root(); };
  if (!daemon_id() || (!global && std::ranges::any_of(call<host::Projects>(host), is_other))) {
    return {};
  }
  if (!dry_run) {
    control(host, {.action = "stop"});
  }
  return {.actions = {"stop the daemon"}};
}

class Daemon final : public Module {
public:
  explicit Daemon(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<open::Uninstall>(name, arguments)) {
      return answer<open::Uninstall>(take_down(host_, false, request->dry_run));
    }
    if (const auto request = asked<open::UninstallGlobal>(name, arguments)) {
      return answer<open::UninstallGlobal>(take_down(host_, true, request->dry_run));
    }
    if (asked<open::Status>(name, arguments)) {
      return answer<open::Status>(status(host_));
    }
    if (asked<Plan>(name, arguments)) {
      return answer<Plan>(plan(host_));
    }
    if (const auto request = asked<Cron>(name, arguments)) {
      return request->action == "list"  ? list_tasks(host_)
             : request->action == "run" ? run_task(host_, request->id)
                                        : clear_dead_letters(host_, request->id);
    }
    return control(host_, from_wire<Control::Request>(arguments));
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::daemon

WOLF_EXPORT_MODULE(wolf::daemon::Daemon)
