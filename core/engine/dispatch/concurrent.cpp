#include "engine/dispatch/concurrent.hpp"

#include "engine/dispatch/dispatch.hpp"
#include "engine/dispatch/notices.hpp"
#include "engine/host/plugin.hpp"
#include "engine/store/database.hpp"
#include "engine/supervision/streams.hpp"
#include "util/platform/copies.hpp"
#include "util/platform/faults.hpp"
#include "util/platform/self.hpp"
#include "util/text/format.hpp"

#include <algorithm>
#include <charconv>

namespace wolf {
namespace {

enum ExitCode : uint8_t { finished = 0, hung = 70, crashed = 71 };

bool is_concurrent(Engine& engine, const Manifest& module, const OwnedEvent& event) {
  return (event.kind == EventKind::turn_end || event.kind == EventKind::session_end) &&
         engine.has_session() && engine.session().is_durable() &&
         module.table()["concurrent"].boolean() && !Database::is_any_open();
}

// A hook that restarts stays the parent of its copies, so it takes them over. 0 if there is none.
int earlier_copy(const std::vector<std::string>& marks, const std::string& work) {
  int process = 0;
  for (const std::string& mark : marks) {
    if (mark.starts_with(work + "=")) {
      std::from_chars(mark.data() + work.size() + 1, mark.data() + mark.size(), process);
    }
  }
  return process;
}

void run_in_copy(Engine& engine, const Manifest& module, const OwnedEvent& event) {
  platform::catch_faults([](platform::Fault fault) {
    platform::exit_at_once(fault == platform::Fault::timer ? hung : crashed);
  });
  try {
    // An open file's position is shared with the hook and the other copies.
    engine.open_session(event.agent, event.session);
    streams::detach();
    Plugin plugin(engine, module);
    ask(plugin, event);
    // They wait in their log for the hook itself to answer.
    notices_for(engine, {.kind = event.kind, .agent = event.agent, .session = event.session});
  } catch (const std::exception&) {
    platform::exit_at_once(crashed);
  }
}

} // namespace

Copies::Copies(Engine& engine, const std::vector<const Manifest*>& modules, const OwnedEvent& event,
               const std::vector<std::string>& marks)
    : engine_(engine), event_(event) {
  try {
    for (const Manifest* module : modules) {
      if (const int earlier = marks.empty() ? 0 : earlier_copy(marks, work_of(*module, event));
          earlier > 0) {
        running_.push_back({module, earlier});
      } else if (is_concurrent(engine, *module, event)) {
        const int process = platform::start_copy([&] { run_in_copy(engine, *module, event); });
        running_.push_back({module, process});
        supervisor::mark_finished(text::format("{}={}", work_of(*module, event), process));
      }
    }
  } catch (const Error&) {
    return; // With no process to spare, the rest run in their turn.
  }
}

Copies::~Copies() {
  for (const Copy& copy : running_) {
    platform::wait_for_copy(copy.process);
  }
}

std::vector<const Manifest*> Copies::take_turn(const Manifest& module) {
  if (std::ranges::count(running_, &module, &Copy::module) == 0) {
    return {&module};
  }
  std::vector<const Manifest*> failed;
  if (running_.back().module != &module) {
    return failed;
  }
  for (const Copy& copy : std::exchange(running_, {})) {
    const platform::Ending ending = platform::wait_for_copy(copy.process);
    // Of one that had crashed before the hook restarted, no exit code is left.
    if (ending.exit_code == crashed || ending.exit_code < 0) {
      failed.push_back(copy.module);
      continue;
    }
    supervisor::mark_finished(work_of(*copy.module, event_));
    if (ending.exit_code == hung) {
      engine_.report(copy.module->name, FaultKind::hang, "missed its deadline");
    } else if (ending.exit_code != finished || !ending.signal.empty()) {
      // It got past the handler, so it would take the hook down as well.
      engine_.report(copy.module->name, FaultKind::crash, "ended the process");
    }
  }
  return failed;
}

} // namespace wolf
