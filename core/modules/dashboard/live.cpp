#include "modules/dashboard/live.hpp"

#include "contracts/stores.hpp"
#include "formats/names.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"

#include <algorithm>

namespace wolf::dashboard {
namespace {

constexpr int64_t second_ns = 1'000'000'000;
constexpr int64_t shortest_pause_ns = second_ns / 2;
constexpr int64_t longest_pause_ns = 5 * second_ns;
// News makes pages ask again. Pausing in proportion keeps that work to a tenth of one core.
constexpr int64_t pause_per_work = 10;
// Source files and the daemon's process are not watched.
constexpr int64_t longest_kept_ns = 5 * second_ns;

// Asking for the data writes caches and the ledger's view, which must not count as news.
bool is_source(const platform::FolderEntry& entry) {
  return entry.type != platform::FileType::folder && !entry.name.ends_with(".cache") &&
         !entry.name.ends_with(".tmp") && !entry.name.ends_with("-journal") &&
         entry.name != knowledge::ledger_file;
}

std::string stamp_of(const std::string& folder, std::string_view name) {
  return platform::file_stamp(platform::join_path(folder, name));
}

std::string stamp_of_files_in(const std::string& folder) {
  std::string stamp;
  try {
    for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
      stamp += is_source(entry) ? stamp_of(folder, entry.name) : "";
    }
  } catch (const Error& error) {
    return error.what(); // The panel that reads this folder says so.
  }
  return stamp;
}

// One for each topic. Changes are noticed by the stamps of files, which costs hooks nothing.
Stamps stamps_of(const std::string& wolf_folder, const std::string& private_folder) {
  const std::string state = wolf_folder + "/state";
  const std::string user = platform::home_folder() + "/.openwolf";
  return {stamp_of_files_in(private_folder + "/sessions"),
          stamp_of_files_in(wolf_folder) +
              stamp_of_files_in(platform::join_path(wolf_folder, knowledge::proposals_folder)),
          stamp_of(state, stores::file_index[0]) + stamp_of(state, stores::file_index[1]),
          stamp_of_files_in(user) + stamp_of_files_in(user + "/state") +
              stamp_of(private_folder, stores::proposed_rules) +
              stamp_of_files_in(state + "/faults") + stamp_of(wolf_folder, knowledge::config_file)};
}

bool is_touched(unsigned topics, unsigned changed) { return ((topics | setup) & changed) != 0; }

std::string news_of(unsigned changed) {
  Json stale = Json::array({"jobs"});
  for (const View& view : views()) {
    if (is_touched(view.topics, changed)) {
      stale.push(view.route);
    }
  }
  return Json::object({{"stale", stale}}).dump();
}

} // namespace

void Live::follow(const Calls& project) {
  const std::string folder = project.wolf_folder();
  const std::string records =
      call<host::Info>(project.host, {.project = project.root}).private_folder.value_or("");
  watched_.try_emplace(project.root, Watched{folder, records, stamps_of(folder, records)});
}

std::string Live::answer(const View& view, const Calls& calls, const Json& arguments) {
  const auto project = watched_.find(calls.root);
  if (project == watched_.end()) {
    return view.data(calls, arguments).dump();
  }
  const int64_t started = platform::monotonic_ns();
  std::map<std::string, Answer>& answers = project->second.answers;
  std::erase_if(answers,
                [&](const auto& each) { return started - each.second.time_ns > longest_kept_ns; });
  const std::string key = std::string(view.route) + arguments.dump();
  if (!answers.contains(key)) {
    std::string json = view.data(calls, arguments).dump();
    const int64_t finished = platform::monotonic_ns();
    answers[key] = {std::move(json), view.topics, finished};
    worked_ns_ += finished - started;
  }
  return answers[key].json;
}

void Live::outdate_all() {
  for (auto& [root, project] : watched_) {
    project.answers.clear();
    project.forced = all_topics;
  }
  looked_ns_ = 0;
}

server::Messages Live::news(const std::set<std::string>& roots) {
  std::erase_if(watched_, [&](const auto& each) { return !roots.contains(each.first); });
  const int64_t now = platform::monotonic_ns();
  if (now - looked_ns_ <
      std::clamp(pause_per_work * worked_ns_, shortest_pause_ns, longest_pause_ns)) {
    return {};
  }
  looked_ns_ = now;
  worked_ns_ = 0;
  server::Messages messages;
  for (auto& [root, project] : watched_) {
    const Stamps earlier =
        std::exchange(project.stamps, stamps_of(project.wolf_folder, project.private_folder));
    unsigned changed = std::exchange(project.forced, 0);
    for (size_t bit = 0; bit < earlier.size(); ++bit) {
      changed |= project.stamps.at(bit) != earlier.at(bit) ? 1U << bit : 0;
    }
    if (changed != 0) {
      std::erase_if(project.answers,
                    [&](const auto& each) { return is_touched(each.second.topics, changed); });
      messages[root] = news_of(changed);
    }
  }
  return messages;
}

} // namespace wolf::dashboard
