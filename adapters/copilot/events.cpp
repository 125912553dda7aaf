#include "adapters/copilot/events.hpp"

#include "adapters/common/agent/payload.hpp"
#include "adapters/common/transcript/event_log.hpp"
#include "adapters/common/transcript/tail.hpp"
#include "util/platform/calendar.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"

namespace wolf::copilot {
namespace {

constexpr int64_t most_wait_ms = 400;
constexpr int64_t look_every_ms = 20;

// Copilot writes its log a moment late. It logs the start of this hook too, after all of the turn.
void wait_for_log(const std::string& path, int64_t hook_time) {
  const auto has_caught_up = [&] {
    int64_t last = 0;
    transcript::read_tail(path, {R"("timestamp")"}, [&](const Json& record) {
      last = platform::parse_time(record["timestamp"].view()).value_or(0);
      return last != 0;
    });
    return last >= hook_time;
  };
  for (int64_t waited = 0; waited < most_wait_ms && platform::is_file(path) && !has_caught_up();
       waited += look_every_ms) {
    platform::sleep_ms(look_every_ms);
  }
}

} // namespace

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
    wait_for_log(log, payload["timestamp"].integer());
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
