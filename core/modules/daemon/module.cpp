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

Result control(const Host& host, const Json& arguments) {
  const std::string action = arguments["action"].string();
  if (platform::home_folder().empty()) {
    throw Error("HOME is not set, so the daemon cannot find your projects");
  }
  if (const std::optional<int> id = daemon_id(); id && (action == "stop" || action == "restart")) {
    platform::ask_to_stop(*id);
    wait_until(false);
  }
  if (action.ends_with("start") && arguments["foreground"].boolean()) {
    serve(host);
  } else if (action.ends_with("start") && !daemon_id()) {
    // Away from this project, whose config has no say over the others.
    platform::start_detached(
        {{host.invoke("host.info")["program"].string(), "daemon", "start", "--foreground"},
         {{"OPENWOLF_PROJECT_DIR", ""}, {"OPENWOLF_RUN_FOLDER", ""}},
         "/"},
        log_path());
    wait_until(true);
  }
  return action == "logs" ? logs() : described();
}

// What the daemon is to do in this project.
Json plan(const Host& host) {
  const bool is_on = host.shared_config()["enabled"].boolean();
  Json plan = Json::object({{"watch", is_on && host.config()["watch"].boolean()}});
  try {
    return plan.set("tasks", is_on ? scheduled_tasks(host) : Json::array());
  } catch (const Error& error) {
    return plan.set("problem", error.what());
  }
}

Json status(const Host& host) {
  Json problems = Json::array();
  const Json letters = state_of(host)["dead_letter_queue"];
  if (daemon_id() && !letters.empty()) {
    problems.push(text::format(".wolf/cron-state.json holds {}; `openwolf cron list` shows why",
                               text::counted(static_cast<int64_t>(letters.size()), "dead letter")));
  }
  return Json::object(
      {{"facts", described().data},
       {"summary", daemon_id() ? "running" : "not running, and not needed for hooks"},
       {"problems", problems}});
}

// With the last project, or with the user's own wiring.
Json take_down(const Host& host, bool global, bool dry_run) {
  const auto is_other = [&](const Json& project) { return project["root"] != host.project_root(); };
  if (!daemon_id() ||
      (!global && std::ranges::any_of(host.invoke("host.projects").items(), is_other))) {
    return Json::object();
  }
  if (!dry_run) {
    control(host, Json::object({{"action", "stop"}}));
  }
  return Json::object({{"actions", Json::array({"stop the daemon"})}});
}

class Daemon final : public Module {
public:
  explicit Daemon(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    if (name.starts_with("uninstall")) {
      return {take_down(host_, name != "uninstall", arguments["dry_run"].boolean())};
    }
    if (name != "cron") {
      return name == "daemon" ? control(host_, arguments)
                              : Result{name == "status" ? status(host_) : plan(host_)};
    }
    return arguments["action"] == "list"  ? list_tasks(host_)
           : arguments["action"] == "run" ? run_task(host_, arguments["id"].view())
                                          : clear_dead_letters(host_, arguments["id"].view());
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::daemon

WOLF_EXPORT_MODULE(wolf::daemon::Daemon)
