// All work is done in child processes, so the daemon stays small and outlives a task that crashes.
#include "modules/daemon/loop.hpp"

#include "contracts/daemon.hpp"
#include "contracts/host.hpp"
#include "formats/names.hpp"
#include "modules/daemon/schedule.hpp"
#include "modules/daemon/watcher.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/jobs.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/programs.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/self.hpp"
#include "util/platform/service.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::daemon {
namespace {

constexpr int64_t quiet_ms = 1500;          // A scan waits for the writing to pause,
constexpr int64_t longest_wait_ms = 30'000; // but not for ever.
constexpr int64_t catch_up_ms = int64_t{7} * 86'400'000;
constexpr uint64_t largest_log = 512 * 1024;
constexpr int most_of_a_kind = 2; // Tasks that wait to be tried again must not hold up the scans.

struct Job {
  std::string root;
  std::vector<std::string> arguments;

  bool operator==(const Job&) const = default;
};

struct Served {
  std::string stamp;
  Plan::Reply plan;
};

void log(std::string_view line) {
  if (platform::file_info(log_path()).value_or(platform::FileInfo{}).size > largest_log) {
    platform::rename_file(log_path(), log_path() + ".old");
  }
  const platform::Descriptor file = platform::open_log(log_path());
  platform::write_all(file.number(),
                      text::format("[{}] [INFO] {}\n", platform::iso_time(platform::now_ms()),
                                   text::one_line(line)));
}

int64_t monotonic_ms() { return platform::monotonic_ns() / 1'000'000; }

class Loop {
public:
  explicit Loop(const Host& host) : host_(host), program_(call<host::Info>(host).program) {}

  void run() {
    while (!platform::is_asked_to_stop()) {
      read_projects();
      queue_due_tasks();
      queue_due_scans();
      start_jobs();
      const bool is_busy = !running_.empty() || !changed_.empty();
      for (const std::string& root : watcher_.wait(is_busy ? 250 : 5000)) {
        changed_.try_emplace(root, monotonic_ms(), 0).first->second.second = monotonic_ms();
      }
    }
    for (const auto& [process, job] : running_) {
      log(text::format("{}: {} was stopped before it finished", job.root,
                       text::join(job.arguments, " ")));
      platform::stop_job(process);
    }
  }

private:
  static std::string stamp_of(const std::string& root) {
    std::string stamp = platform::file_stamp(platform::home_folder() + "/.openwolf/config.toml");
    for (const std::string_view name :
         {knowledge::cron_manifest_file, knowledge::config_file, knowledge::old_config_file}) {
      stamp += " " + platform::file_stamp(root + "/" + knowledge::in_wolf(name));
    }
    return stamp;
  }

  Plan::Reply plan_of(const std::string& root) const {
    try {
      Plan::Reply plan = call_in<Plan>(host_, root);
      if (plan.problem) {
        log(text::format("no task runs in {}: {}", root, *plan.problem));
      }
      return plan;
    } catch (const Error& error) {
      log(text::format("{} is left out: {}", root, error.what()));
      return {};
    }
  }

  void read_projects() {
    if (std::exchange(checked_, monotonic_ms() / 2000) == monotonic_ms() / 2000) {
      return;
    }
    if (const std::string stamp =
            platform::file_stamp(platform::home_folder() + "/.openwolf/registry.json");
        std::exchange(registry_stamp_, stamp) != stamp) {
      try {
        registered_ = call<host::Projects>(host_);
      } catch (const Error& error) {
        log(error.what());
      }
    }
    std::map<std::string, Served> projects;
    std::set<std::string> watched;
    for (const host::Projects::Entry& entry : registered_) {
      if (const std::string& root = entry.root; platform::is_folder(root + "/.wolf")) {
        const std::string stamp = stamp_of(root);
        projects[root] =
            projects_[root].stamp == stamp ? projects_[root] : Served{stamp, plan_of(root)};
        if (projects[root].plan.watch) {
          watched.insert(root);
        }
      }
    }
    projects_ = std::move(projects);
    for (const auto& [root, is_whole] : watcher_.follow(watched)) {
      queue({root, {"scan"}}); // For what changed while nobody watched.
      if (!is_whole) {
        log(root + " cannot be watched completely; its scheduled scan and each search still "
                   "update the index");
      }
    }
  }

  // After a sleep, a missed task runs once. A clock that is set back repeats none.
  void queue_due_tasks() {
    const int64_t now = platform::now_ms();
    if (now / 60'000 <= scheduled_until_ / 60'000 && now > scheduled_until_ - 86'400'000) {
      return;
    }
    for (const auto& [root, project] : projects_) {
      for (const Plan::Task& task : project.plan.tasks) {
        if (Schedule(task.schedule).next(std::max(scheduled_until_, now - catch_up_ms), now)) {
          queue({root, {"cron", "run", "--", task.id}});
        }
      }
    }
    scheduled_until_ = now;
  }

  void queue_due_scans() {
    std::erase_if(changed_, [&](const auto& change) {
      const auto [first, last] = change.second;
      const bool is_due =
          monotonic_ms() - last >= quiet_ms || monotonic_ms() - first >= longest_wait_ms;
      if (is_due) {
        queue({change.first, {"scan"}});
      }
      return is_due;
    });
  }

  void queue(Job job) {
    if (std::ranges::count(waiting_, job) == 0) {
      waiting_.push_back(std::move(job));
    }
  }

  void start_jobs() {
    std::erase_if(running_, [](const auto& job) {
      return platform::exit_code_if_ended(job.first).has_value();
    });
    std::erase_if(waiting_, [&](const Job& job) {
      const auto is_of_its_kind = [&](const auto& each) {
        return each.second.arguments.front() == job.arguments.front();
      };
      if (std::ranges::count_if(running_, is_of_its_kind) >= most_of_a_kind ||
          std::ranges::any_of(running_, [&](const auto& each) { return each.second == job; })) {
        return false;
      }
      log(text::format("{}: {}", job.root, text::join(job.arguments, " ")));
      platform::Launch launch{{program_}, {{"OPENWOLF_PROJECT_DIR", job.root}}, job.root};
      launch.command.insert(launch.command.end(), job.arguments.begin(), job.arguments.end());
      try {
        running_.emplace(platform::start_child(launch, log_path()), job);
      } catch (const Error& error) {
        log(error.what());
      }
      return true;
    });
  }

  const Host& host_;
  std::string program_;
  Watcher watcher_;
  int64_t checked_ = -1;
  std::string registry_stamp_;
  host::Projects::Reply registered_;
  std::map<std::string, Served> projects_;
  std::map<std::string, std::pair<int64_t, int64_t>> changed_; // The first and last time, by root.
  int64_t scheduled_until_ = platform::now_ms();
  std::vector<Job> waiting_;
  std::map<int, Job> running_; // By process id.
};

// A service manager gives a bare PATH, on which an AI task would not find the user's agent.
void add_usual_folders_to_path() {
  std::string path = platform::environment("PATH");
  path = path.empty() ? platform::system_path() : path;
  for (const char* name : {".local/bin", "bin", ".npm-global/bin", ".volta/bin", ".bun/bin",
                           "/usr/local/bin", "/opt/homebrew/bin"}) {
    const std::string folder = platform::join_path(platform::home_folder(), name);
    if (std::ranges::count(platform::folders_in(path), folder) == 0) {
      path += platform::list_separator + folder;
    }
  }
  platform::set_environment("PATH", path);
}

} // namespace

std::string lock_path() { return platform::home_folder() + "/.openwolf/locks/daemon.lock"; }

std::string log_path() { return platform::home_folder() + "/.openwolf/daemon.log"; }

void serve(const Host& host) {
  platform::catch_stop_signals();
  const platform::Presence presence(lock_path());
  if (!presence) {
    throw Error("the daemon is running already; `openwolf daemon stop` stops it");
  }
  add_usual_folders_to_path();
  log("started");
  Loop(host).run();
  log("stopped");
}

} // namespace wolf::daemon
