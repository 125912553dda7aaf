#include "util/platform/jobs.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/filled_file.hpp"
#include "util/platform/posix/event_loop.hpp"
#include "util/platform/posix/forks.hpp"
#include "util/platform/posix/spawn.hpp"
#include "util/text/format.hpp"

#include <cerrno>
#include <csignal>
#include <sys/wait.h>
#include <utility>
#ifdef __linux__
#include <pthread.h>
#include <sys/prctl.h>
#endif

namespace wolf::platform {
namespace {

thread_local bool is_starting_job = false;
volatile std::sig_atomic_t put_off_signal = 0;

// In its own group a job hears no Ctrl-C, and nobody else would end it. libuv has no option for
// this, but on Linux it forks.
void end_jobs_with_us() {
#ifdef __linux__
  [[maybe_unused]] static const int once = pthread_atfork(nullptr, nullptr, [] {
    if (is_starting_job) {
      prctl(PR_SET_PDEATHSIG, SIGTERM);
    }
  });
#endif
}

void put_off(int signal) { put_off_signal = signal; }

// A signal that would end us does so when this goes, which leaves time to kill a child that hangs.
class PutOffEnd {
public:
  PutOffEnd() { replace_handlers(SIG_DFL, put_off); }
  PutOffEnd(const PutOffEnd&) = delete;
  PutOffEnd& operator=(const PutOffEnd&) = delete;
  ~PutOffEnd() {
    replace_handlers(put_off, SIG_DFL);
    if (put_off_signal != 0) {
      (void)std::raise(put_off_signal);
    }
  }

private:
  static void replace_handlers(void (*present)(int), void (*wanted)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      struct sigaction action {};
      if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == present) {
        (void)std::signal(signal, wanted);
      }
    }
  }
};

} // namespace

int start_job(const Launch& launch, const std::vector<int>& descriptors) {
  std::vector<uv_stdio_container_t> streams(descriptors.size());
  for (size_t number = 0; number < streams.size(); ++number) {
    streams[number] = {UV_INHERIT_FD, {.fd = descriptors[number]}};
  }
  LaunchArrays arrays(launch);
  uv_process_options_t options{};
  options.file = launch.command.front().c_str();
  options.args = arrays.arguments();
  options.env = arrays.environment();
  options.cwd = launch.folder.empty() ? nullptr : launch.folder.c_str();
  options.flags = UV_PROCESS_DETACHED;
  options.stdio_count = static_cast<int>(streams.size());
  options.stdio = streams.data();
  end_jobs_with_us();
  uv_process_t process{};
  EventLoop loop;
  is_starting_job = true;
  const int error = uv_spawn(loop.get(), &process, &options);
  is_starting_job = false;
  // libuv then leaves the waiting to us, so the id stays the job's for as long as we signal it.
  uv_close(reinterpret_cast<uv_handle_t*>(&process), nullptr);
  if (error != 0) {
    errno = -error;
    fail("start", launch.command.front());
  }
  return process.pid;
}

int start_child(const Launch& launch, const std::string& log) {
  const Descriptor nothing = null_device();
  const Descriptor file = open_output(log);
  return start_job(launch, {nothing.number(), file.number(), file.number()});
}

std::optional<int> exit_code_if_ended(int child) {
  int status = 0;
  if (waitpid(child, &status, WNOHANG) == 0) {
    return std::nullopt;
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void stop_job(int child) { kill(-child, SIGTERM); }

Captured run_captured(const Launch& launch, const std::string& input, int64_t timeout_ms,
                      uint64_t most_bytes) {
  const Descriptor in = file_with(input);
  const Descriptor out = file_with("");
  const Descriptor err = file_with("");
  const PutOffEnd end;
  const int child = start_job(launch, {in.number(), out.number(), err.number()});
  const int64_t deadline = monotonic_ns() + timeout_ms * 1'000'000;
  for (;; sleep_ms(10)) {
    const std::optional<int> exit_code = exit_code_if_ended(child);
    const bool too_much =
        std::cmp_greater(position_in(out.number()) + position_in(err.number()), most_bytes);
    if (exit_code && !too_much) {
      return {*exit_code, content_of(out), content_of(err)};
    }
    if (too_much || put_off_signal != 0 || monotonic_ns() > deadline) {
      if (!exit_code) {
        kill(-child, SIGKILL);
        wait_for_child(child);
      }
      throw Error(too_much ? text::format("{} printed more than {}", launch.command.front(),
                                          text::byte_size(most_bytes))
                           : text::format("{} gave no answer within {} s", launch.command.front(),
                                          timeout_ms / 1000));
    }
  }
}

} // namespace wolf::platform
