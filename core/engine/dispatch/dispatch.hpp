#pragma once

#include "engine/dispatch/replies.hpp"
#include "engine/host/engine.hpp"

namespace wolf {

// Runs one module on `event`, whether or not it is enabled.
ModuleReply ask(Engine& engine, const Manifest& module, const OwnedEvent& event);

// Runs the modules that hear `event`, by phase, and adds what each says to `replies`.
// `finished` names the recorders that an earlier, interrupted run has been through.
void dispatch(Engine& engine, const OwnedEvent& event, const std::vector<std::string>& finished,
              ModuleReplies& replies);

// Those that want to hear of `event` once the agent has its answer, by phase.
std::vector<std::string> modules_told_later(Engine& engine, const OwnedEvent& event);

bool is_denied(const ModuleReplies& replies);

// A full disk must not cost the model a denial, nor a hook its other work.
template <class Write> void try_to_record(Engine& engine, Write write) {
  try {
    write();
  } catch (const Error& error) {
    engine.report("hook", FaultKind::error, error.what());
  }
}

} // namespace wolf
