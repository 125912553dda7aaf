#include "adapters/qwen/events.hpp"

#include "adapters/common/agent/payload.hpp"
#include "adapters/common/transcript/tail.hpp"
#include "adapters/common/transcript/typed.hpp"
#include "util/text/strings.hpp"

namespace wolf::qwen {
namespace {

// Qwen has no limit of its own.
constexpr uint32_t note_limit = 9900;

// The hook also fires with each batch of results, and when a turn is made to go on.
bool describe_prompt(const Json& payload, OwnedEvent& event) {
  const std::string_view sent = payload["prompt"].view();
  const std::string_view typed = payload["submitted_prompt"].view();
  if (typed.empty() && (text::trim(sent).empty() || agent::is_our_own(sent))) {
    return false;
  }
  event.text = users_words(typed.empty() ? sent : typed);
  event.files = agent::files_mentioned(event.text);
  event.can.deny = !event.files.empty();
  return true;
}

} // namespace

std::string users_words(std::string_view prompt) {
  return transcript::without_wrappers(
      prompt.substr(0, text::find(prompt, "\n--- Content from referenced files ---")),
      {"qwen:user-prompt-submit-context"});
}

std::optional<OwnedEvent> event_of(const Json& payload) {
  OwnedEvent event{.note_limit = note_limit,
                   .actor = payload["agent_id"].string(),
                   .cwd = payload["cwd"].string(),
                   .transcript = payload["transcript_path"].string()};
  if (payload.has("tool_name") ? !describe_tool_call(payload, event)
                               : !agent::describe_moment(payload, event)) {
    return std::nullopt;
  }
  if (event.kind == EventKind::prompt && !describe_prompt(payload, event)) {
    return std::nullopt;
  }
  if (event.kind == EventKind::turn_end) {
    transcript::wait_for_last(
        event.transcript, {R"("type":"assistant")", R"("type":"user")", R"("type":"tool_result")"},
        [](const Json& record) {
          return record["type"] == "assistant" &&
                 !text::contains(record["message"].dump(), R"("functionCall")");
        });
  }
  // The context of a start goes into the system prompt, which a resumed session has lost. A
  // subagent gets it only if its own prompt has a place for it.
  event.can.note &=
      event.kind != EventKind::session_start && event.kind != EventKind::subagent_start;
  event.can.tell_user = event.kind == EventKind::turn_end;
  return event;
}

} // namespace wolf::qwen
