#include "cli/hook.hpp"

#include "dispatch/hook_run.hpp"
#include "lib/platform/clock.hpp"
#include "lib/platform/files.hpp"
#include "supervision/streams.hpp"

#include <algorithm>
#include <csignal>
#include <unistd.h>

namespace wolf::cli {
namespace {

// One byte over the limit shows that it was passed. The rest is drained for a moment, since an
// agent may take a closed pipe for a failed hook.
std::string read_payload() {
  if (isatty(STDIN_FILENO) != 0) {
    return "";
  }
  std::string payload = platform::read_all(STDIN_FILENO, payload_limit + 1);
  const int64_t give_up = platform::monotonic_ns() + 1'000'000'000;
  constexpr size_t chunk = 1U << 20U;
  while (payload.size() > payload_limit && platform::monotonic_ns() < give_up &&
         !platform::read_all(STDIN_FILENO, chunk, chunk).empty()) {
  }
  return payload;
}

void answer_hook(const std::vector<std::string>& arguments, char** argv) {
  const std::string payload = read_payload();
  supervisor::History history = supervisor::start(argv, payload, 0);
  Engine engine(Purpose::hook);
  const auto adapter = arguments.begin() + std::min<ptrdiff_t>(2, std::ssize(arguments));
  HookRun hook(engine, arguments.size() > 1 ? arguments[1] : "", {adapter, arguments.end()},
               std::move(history));
  streams::print(hook.run(payload).answer);
}

} // namespace

bool is_hook_call(const std::vector<std::string>& arguments) {
  return !arguments.empty() && arguments.front() == "hook" &&
         std::ranges::none_of(arguments, [](const std::string& argument) {
           return argument == "--help" || argument == "-h";
         });
}

int run_hook(const std::vector<std::string>& arguments, char** argv) {
  (void)std::signal(SIGPIPE, SIG_IGN);
  (void)std::signal(SIGXFSZ, SIG_IGN);
  streams::claim(true);
  try {
    answer_hook(arguments, argv);
  } catch (const std::exception&) {
    // Only reading the payload or starting the engine can fail here, before there is any project
    // to note it in.
    _exit(0);
  }
  // The plugins' static destructors would run unwatched.
  _exit(0);
}

} // namespace wolf::cli
