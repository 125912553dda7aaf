#include "modules/dashboard/jobs.hpp"

#include "contracts/host.hpp"
#include "util/platform/jobs.hpp"
#include "util/platform/process.hpp"
#include "util/platform/random.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::dashboard {
namespace {

constexpr int most_running = 4;
constexpr size_t longest_output = 8000;

} // namespace

Jobs::~Jobs() {
  for (const auto& [key, job] : jobs_) {
    if (job.process != 0) {
      platform::stop_job(job.process);
      abi::TextSink ignored;
      abi::guarded(ignored.sink(), [&log = job.log] { platform::remove_file(log); });
    }
  }
}

void Jobs::start(const std::string& root, const std::string& name,
                 const std::vector<std::string>& arguments) {
  if (const auto last = jobs_.find({root, name});
      last != jobs_.end() && last->second.process != 0) {
    throw Error("that is running already");
  }
  if (std::ranges::count_if(jobs_, [](const auto& each) { return each.second.process != 0; }) >=
      most_running) {
    throw Error(text::format("{} jobs are running; wait for one to end", most_running));
  }
  platform::Launch launch{
      {call<host::Info>(host_).program}, {{"OPENWOLF_PROJECT_DIR", root}}, root};
  launch.command.insert(launch.command.end(), arguments.begin(), arguments.end());
  const std::string log =
      text::format("{}/.openwolf/jobs/{}.log", platform::home_folder(), platform::random_hex(12));
  const int process = platform::start_child(launch, log);
  jobs_[{root, name}] = {process, log};
}

bool Jobs::collect() {
  bool any_ended = false;
  for (auto& [key, job] : jobs_) {
    const std::optional<int> exit_code =
        job.process != 0 ? platform::exit_code_if_ended(job.process) : std::nullopt;
    if (!exit_code) {
      continue;
    }
    any_ended = true;
    job.process = 0;
    job.failed = exit_code != 0;
    try {
      job.output = text::trim(platform::read_file_start(job.log, longest_output).value_or(""));
      platform::remove_file(job.log);
    } catch (const Error& error) {
      job.output = error.what();
    }
  }
  return any_ended;
}

Json Jobs::of(const std::string& root) const {
  Json all = Json::object();
  for (const auto& [key, job] : jobs_) {
    if (key.first == root) {
      all.set(key.second, Json::object({{"running", job.process != 0},
                                        {"failed", job.failed},
                                        {"output", host_.redact(job.output, TextKind::output)}}));
    }
  }
  return all;
}

} // namespace wolf::dashboard
