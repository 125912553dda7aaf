#pragma once

#include "engine/dispatch/hook_run.hpp"

namespace wolf::cli {

// What `hook --explain` prints: the events, the modules that ran, each reply and its time.
Result explanation_of(Engine& engine, const HookOutcome& outcome,
                      const supervisor::History& history, int64_t duration_ns);

} // namespace wolf::cli
