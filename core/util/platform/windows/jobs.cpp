#include "util/platform/jobs.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/filled_file.hpp"
#include "util/platform/windows/processes.hpp"
#include "util/text/format.hpp"

#include <openwolf/boundary.hpp>

#include <mutex>
#include <utility>

namespace wolf::platform {
namespace {

// An id stays its process's for as long as a handle is open.
std::mutex jobs_mutex;
std::map<int, Started> running_jobs;

} // namespace

int start_job(const Launch& launch, const std::vector<int>& descriptors) {
  Started job = start(launch, descriptors, Bond::ends_with_job);
  const std::lock_guard lock(jobs_mutex);
  const int id = job.id;
  running_jobs.emplace(id, std::move(job));
  return id;
}

int start_child(const Launch& launch, const std::string& log) {
  const Descriptor nothing = null_device();
  const Descriptor file = open_output(log);
  return start_job(launch, {nothing.number(), file.number(), file.number()});
}

std::optional<int> exit_code_if_ended(int child) {
  const std::lock_guard lock(jobs_mutex);
  const auto job = running_jobs.find(child);
  const std::optional<Ending> ending = job == running_jobs.end() ? Ending{1} : job->second.wait(0);
  if (!ending) {
    return std::nullopt;
  }
  running_jobs.erase(child);
  return ending->exit_code;
}

void stop_job(int child) {
  const std::lock_guard lock(jobs_mutex);
  if (const auto job = running_jobs.find(child); job != running_jobs.end()) {
    job->second.kill();
  }
}

Captured run_captured(const Launch& launch, const std::string& input, int64_t timeout_ms,
                      uint64_t most_bytes) {
  const Descriptor in = file_with(input);
  const Descriptor out = file_with("");
  const Descriptor err = file_with("");
  const Started program =
      start(launch, {in.number(), out.number(), err.number()}, Bond::ends_with_job);
  const int64_t deadline = monotonic_ns() + timeout_ms * 1'000'000;
  for (;;) {
    const std::optional<Ending> ending = program.wait(10);
    if (std::cmp_greater(position_in(out.number()) + position_in(err.number()), most_bytes)) {
      throw Error(text::format("{} printed more than {}", launch.command.front(),
                               text::byte_size(most_bytes)));
    }
    if (ending) {
      return {ending->exit_code, content_of(out), content_of(err)};
    }
    if (monotonic_ns() > deadline) {
      throw Error(
          text::format("{} gave no answer within {} s", launch.command.front(), timeout_ms / 1000));
    }
  }
}

} // namespace wolf::platform
