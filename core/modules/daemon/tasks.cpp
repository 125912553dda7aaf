#include "modules/daemon/tasks.hpp"

#include "contracts/host.hpp"
#include "formats/format_version.hpp"
#include "formats/names.hpp"
#include "modules/daemon/actions.hpp"
#include "modules/daemon/schedule.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::daemon {
namespace {

constexpr size_t most_records = 100;
constexpr size_t longest_error = 400;
constexpr int64_t most_attempts = 10;
constexpr int64_t longest_delay_s = 3600;

constexpr std::string_view standard_tasks = R"({"tasks": [
  {"id": "anatomy-rescan", "schedule": "0 */6 * * *", "action": {"type": "scan_project"},
   "retry": {"max_attempts": 3, "backoff": "exponential", "base_delay_seconds": 30}},
  {"id": "memory-consolidation", "schedule": "0 2 * * *", "action": {"type": "consolidate_memory"},
   "retry": {"max_attempts": 2, "backoff": "exponential", "base_delay_seconds": 60}, "failsafe": {"dead_letter": false}},
  {"id": "token-audit", "schedule": "0 0 * * 1", "action": {"type": "generate_token_report"},
   "retry": {"max_attempts": 2, "backoff": "linear", "base_delay_seconds": 60}}]})";

Json object_in(std::string_view file, std::string_view bytes) {
  Json object;
  try {
    object = Json::parse(bytes);
    if (!object.is_object()) {
      throw Error("it is not a JSON object");
    }
  } catch (const Error& error) {
    throw Error(text::format(".wolf/{}: {}; correct it, or run `openwolf doctor --repair`", file,
                             error.what()));
  }
  knowledge::require_known_version(object, text::format(".wolf/{}", file));
  return object;
}

template <class Change> void change_list(const Host& host, std::string_view key, Change change) {
  host.notes().edit(
      knowledge::cron_state_file,
      [&](std::optional<std::string_view> current) {
        Json state =
            object_in(knowledge::cron_state_file,
                      current.value_or(R"({"execution_log": [], "dead_letter_queue": []})"));
        std::vector<Json> records = state[key].items();
        change(records);
        records.erase(records.begin(), records.end() - static_cast<ptrdiff_t>(
                                                           std::min(records.size(), most_records)));
        return std::optional(state.set(key, Json::array_of(records)).pretty());
      },
      {.verbatim = true});
}

void record(const Host& host, std::string_view key, Json entry) {
  entry.set("timestamp", platform::iso_time(platform::now_ms()));
  change_list(host, key, [&](std::vector<Json>& records) { records.push_back(entry); });
}

// The manifest's tasks, or without one the standard ones.
std::vector<Json> tasks_in(const Host& host) {
  const std::optional<std::string> bytes = platform::read_text(
      text::format("{}/{}", host.notes().locate(), knowledge::cron_manifest_file), 1U << 20U);
  const Json tasks =
      object_in(knowledge::cron_manifest_file, bytes ? *bytes : standard_tasks)["tasks"];
  if (!tasks.is_array()) {
    throw Error(".wolf/cron-manifest.json has no list \"tasks\"; add one, or delete the file for "
                "the standard tasks");
  }
  return tasks.items();
}

Json task_called(const Host& host, std::string_view id) {
  for (const Json& task : tasks_in(host)) {
    if (task["id"] == id) {
      return task;
    }
  }
  throw Error(text::format("{}; `openwolf cron list` lists them",
                           id.empty() ? "name a task" : text::format("there is no task '{}'", id)));
}

int64_t delay_s(const Json& retry, int64_t failures) {
  const int64_t base =
      std::clamp<int64_t>(retry["base_delay_seconds"].integer(), 0, longest_delay_s);
  const int64_t factor = retry["backoff"] == "exponential" ? int64_t{1} << (failures - 1)
                         : retry["backoff"] == "linear"    ? failures
                                                           : 0;
  return std::min(base * factor, longest_delay_s);
}

// {next} or {skipped}: when the daemon will run it, or why it will not.
Json outlook_of(const Host& host, const Json& task) {
  constexpr int64_t years_ms = int64_t{5} * 366 * 86'400'000;
  try {
    const std::optional<int64_t> next =
        Schedule(task["schedule"].view()).next(platform::now_ms(), platform::now_ms() + years_ms);
    if (task["enabled"] == false || !host.config()["schedule"].boolean() || !next) {
      throw Error(next ? "it is switched off" : "its day never comes");
    }
    require_runnable(host, task);
    return Json::object({{"next", platform::iso_time(*next)},
                         {"next_local", platform::local_time(*next, "%Y-%m-%d %H:%M")}});
  } catch (const Error& error) {
    return Json::object({{"skipped", error.what()}});
  }
}

} // namespace

Json state_of(const Host& host) {
  return object_in(
      knowledge::cron_state_file,
      platform::read_text(host.notes().locate(knowledge::cron_state_file)).value_or("{}"));
}

std::vector<Plan::Task> scheduled_tasks(const Host& host) {
  std::vector<Plan::Task> tasks;
  for (const Json& task : tasks_in(host)) {
    if (outlook_of(host, task).has("next")) {
      tasks.push_back({.id = task["id"].string(), .schedule = task["schedule"].string()});
    }
  }
  return tasks;
}

Result list_tasks(const Host& host) {
  const Json state = state_of(host);
  Json tasks = Json::array();
  std::string out;
  for (const Json& task : tasks_in(host)) {
    Json row = outlook_of(host, task)
                   .set("id", task["id"])
                   .set("schedule", task["schedule"])
                   .set("action", task["action"]["type"]);
    for (const Json& run : state["execution_log"].items()) {
      row = run["task_id"] == task["id"] ? row.set("last_run", run) : row;
    }
    const Json last = row["last_run"];
    out += text::format("{:<22} {:<14} {}{}\n", task["id"].view(), task["schedule"].view(),
                        row.has("next") ? "next " + row["next_local"].string()
                                        : "not run: " + row["skipped"].string(),
                        last.is_null() ? ""
                                       : text::format("; last {} {}", last["status"].view(),
                                                      last["timestamp"].view()));
    tasks.push(row);
  }
  for (const Json& letter : state["dead_letter_queue"].items()) {
    out += text::format("Dead letter: {}, {}: {}\n", letter["task_id"].view(),
                        letter["timestamp"].view(), letter["error"].view());
  }
  return {Json::object({{"tasks", tasks},
                        {"dead_letters", Json::array_of(state["dead_letter_queue"].items())}}),
          out};
}

Result run_task(const Host& host, std::string_view id) {
  const Json task = task_called(host, id);
  require_runnable(host, task);
  state_of(host); // A run that could not be recorded is not started.
  const platform::FileLock lock(
      host.notes().locate(text::format("state/locks/task-{}.lock", text::content_hash(id))), 0);
  if (!lock) {
    throw Error(text::format("{} is running already", id));
  }
  for (int64_t attempt = 1;; ++attempt) {
    const int64_t started = platform::monotonic_ns();
    Json run = Json::object({{"task_id", id}, {"status", "success"}});
    std::string said;
    try {
      said = perform(host, task);
    } catch (const Error& error) {
      said = host.redact(error.what());
      run.set("status", "failed")
          .set("error", text::shortened(text::one_line(said), longest_error));
    }
    record(host, "execution_log",
           run.set("duration_ms", (platform::monotonic_ns() - started) / 1'000'000));
    const bool failed = run.has("error");
    if (!failed || attempt >= std::min(task["retry"]["max_attempts"].integer(), most_attempts)) {
      if (failed && task["failsafe"]["dead_letter"] != false) {
        record(host, "dead_letter_queue",
               Json::object({{"task_id", id}, {"error", run["error"]}, {"attempts", attempt}}));
      }
      return {run.set("attempts", attempt),
              text::format("{}{}:{}{}", id, failed ? " failed" : "",
                           text::contains(said, "\n") ? "\n" : " ", said),
              failed};
    }
    const int64_t delay = delay_s(task["retry"], attempt);
    call<host::Warn>(host, {.text = text::format("{} failed, and is tried again in {} s: {}", id,
                                                 delay, run["error"].view())});
    platform::sleep_ms(delay * 1000);
  }
}

Result clear_dead_letters(const Host& host, std::string_view id) {
  const auto is_its = [&](const Json& letter) { return letter["task_id"] == id; };
  const auto count = std::ranges::count_if(state_of(host)["dead_letter_queue"].items(), is_its);
  if (count == 0) {
    task_called(host, id);
  } else {
    change_list(host, "dead_letter_queue",
                [&](std::vector<Json>& letters) { std::erase_if(letters, is_its); });
  }
  return {Json::object({{"task_id", id}, {"cleared", count}}),
          text::format("Cleared {}. `openwolf cron run {}` runs the task now.",
                       text::counted(count, "dead letter"), id)};
}

} // namespace wolf::daemon
