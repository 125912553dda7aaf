// Work that the agent does not wait for: a process of its own does it, once the hook has answered.
#pragma once

#include "engine/dispatch/replies.hpp"
#include "engine/host/engine.hpp"

#include <string>
#include <vector>

namespace wolf {

// `openwolf hook` with this reads a LaterWork from standard input.
inline constexpr std::string_view later_flag = "--later";

// One event, of which `modules` are still to hear. `unfinished` have heard of it, and go on.
struct LaterEvent {
  std::string kind{};
  std::string source{};
  std::string actor{};
  std::string cwd{};
  std::string transcript{};
  std::string text{};
  std::vector<std::string> modules{};
  std::vector<std::string> unfinished{};
  WOLF_FIELDS(kind, source, actor, cwd, transcript, text, modules, unfinished)
};

struct LaterWork {
  std::string root{};
  std::string agent{};
  std::string session{};
  std::vector<LaterEvent> events{};
  WOLF_FIELDS(root, agent, session, events)
};

// What is left of these events. Call it when their records are in the log.
LaterWork later_work_of(Engine& engine, const std::vector<OwnedEvent>& events,
                        const ModuleReplies& replies);

// Starts the process. Where there is to be none, does the work here, and gives the modules'
// replies.
ModuleReplies hand_on(Engine& engine, LaterWork work);

// Whether a plugin's fault has restarted a hook that was doing this work itself. Standard input
// then holds the work.
bool was_handed_on(const supervisor::History& history);
// In the process that `hand_on` has started, or after such a restart.
void run_later(Engine& engine, const LaterWork& work, const supervisor::History& history);

// Returns when the project's notes and stores hold what its hooks have handed on, or after
// `most_ms`. A long transcript may then still be on its way in.
void wait_for_later_work(const Project& project, int64_t most_ms);

} // namespace wolf
