#include "adapters/copilot/events.hpp"

#include "adapters/common/agent/payload.hpp"
#include "adapters/common/transcript/event_log.hpp"
#include "adapters/common/transcript/tail.hpp"
#include "util/platform/calendar.hpp"

namespace wolf::copilot {

std::string session_of(const Json& payload) {
  return payload[payload["parentAgentId"].view().empty() ? "sessionId" : "parentAgentId"].string();
}

// A payload does not name its hook, but each hook has a field of its own.
std::vector<OwnedEvent> moment_events(const Json& payload) {
  if (payload.has("trigger")) {
    // It compacts in the background, and keeps what is said meanwhile.
    return payload.has("agentId") ? std::vector{OwnedEvent{.kind = EventKind::compaction}}
                                  : agent::compaction_then_start({});
  }
  if (payload.has("agentName") && !payload.has("stopReason")) {
    return {{.kind = EventKind::subagent_start, .can = {.note = true}}};
  }
  if (payload.has("agentId")) {
    return {}; // A subagent's prompt and stop are no turn of the user's.
  }
  if (payload.has("prompt")) {
    const std::string_view prompt = payload["prompt"].view();
    if (agent::is_our_own(prompt)) {
      return {};
    }
    return {{.kind = EventKind::prompt,
             .can = {.note = true},
             .text = transcript::event_log::users_words(prompt)}};
  }
  if (payload.has("source")) {
    // A resumed session loses the context of its start, but keeps that of a prompt.
    return {{.kind = EventKind::session_start,
             .source = payload["source"] == "resume" ? Source::resume : Source::startup}};
  }
  if (payload.has("stopReason")) {
    const std::string log = payload["transcriptPath"].string();
    // Copilot logs the start of this hook too, after all of the turn.
    transcript::wait_for_last(log, {R"("timestamp")"}, [&](const Json& record) {
      return platform::parse_time(record["timestamp"].view()) >= payload["timestamp"].integer();
    });
    return {{.kind = EventKind::turn_end,
             .can = {.deny = !payload["stop_hook_active"].boolean()},
             .text = transcript::event_log::last_answer(log)}};
  }
  if (payload.has("reason")) {
    return {{.kind = EventKind::session_end}};
  }
  return {};
}

} // namespace wolf::copilot
