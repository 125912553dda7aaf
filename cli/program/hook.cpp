#include "cli/program/hook.hpp"

#include "cli/layout.hpp"
#include "cli/program/explain.hpp"
#include "engine/dispatch/hook_run.hpp"
#include "engine/notes/git_guard.hpp"
#include "engine/supervision/streams.hpp"
#include "setup/wolf_folder.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/files.hpp"
#include "util/platform/process.hpp"
#include "util/platform/self.hpp"

#include <algorithm>

namespace wolf::cli {
namespace {

// One byte over the limit shows that it was passed. The rest is drained for a moment, since an
// agent may take a closed pipe for a failed hook.
std::string read_payload() {
  if (platform::is_terminal(platform::standard_input)) {
    return "";
  }
  std::string payload = platform::read_all(platform::standard_input, payload_limit + 1);
  const int64_t give_up = platform::monotonic_ns() + 1'000'000'000;
  constexpr size_t chunk = 1U << 20U;
  while (payload.size() > payload_limit && platform::monotonic_ns() < give_up &&
         !platform::read_all(platform::standard_input, chunk, chunk).empty()) {
  }
  return payload;
}

void answer_hook(std::vector<std::string> arguments, char** argv) {
  const int64_t started = platform::monotonic_ns();
  const bool explain = std::erase(arguments, "--explain") > 0;
  const bool json = std::erase(arguments, "--json") > 0;
  const std::string payload = read_payload();
  if (platform::environment("OPENWOLF_HOOKS") == "off") {
    return;
  }
  const supervisor::History history = supervisor::start(argv, payload, 0);
  const GitGuard guard(GitGuard::Mode::refuse);
  Engine engine(explain ? Purpose::rehearsal : Purpose::hook);
  if ((arguments.size() == 2 && arguments[1] == later_flag) || was_handed_on(history)) {
    return run_later(engine, from_wire<LaterWork>(Json::parse(payload)), history);
  }
  const auto own = arguments.begin() + std::min<ptrdiff_t>(2, std::ssize(arguments));
  HookRun hook(engine, arguments.size() > 1 ? arguments[1] : "", {own, arguments.end()}, history);
  if (!explain) {
    hook.on_first_use = [&](const Project& project) { set_up_on_first_use(engine, project); };
  }
  HookOutcome outcome = hook.run(payload);
  if (explain) {
    std::ranges::move(hand_on(engine, outcome.later), std::back_inserter(outcome.replies));
    const Result explanation =
        explanation_of(engine, outcome, history, platform::monotonic_ns() - started);
    streams::print(json ? explanation.data.pretty() + "\n" : printable(explanation.text));
  } else {
    streams::print(outcome.answer);
    hand_on(engine, outcome.later);
  }
}

} // namespace

bool is_hook_call(const std::vector<std::string>& arguments) {
  return !arguments.empty() && arguments.front() == "hook" &&
         std::ranges::none_of(arguments, [](const std::string& argument) {
           return argument == "--help" || argument == "-h";
         });
}

int run_hook(const std::vector<std::string>& arguments, char** argv) {
  platform::outlive_failed_writes();
  streams::claim(true);
  try {
    answer_hook(arguments, argv);
  } catch (const std::exception&) {
    // Only reading the payload or starting the engine can fail here, before there is any project
    // to note it in.
  }
  // The plugins' static destructors would run unwatched.
  platform::exit_at_once(0);
}

} // namespace wolf::cli
