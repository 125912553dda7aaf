#include "adapters/gemini/events.hpp"

#include "adapters/common/transcript/typed.hpp"
#include "adapters/gemini/services.hpp"
#include "adapters/gemini/tracker.hpp"
#include "util/text/strings.hpp"

namespace wolf::gemini {
namespace {

std::vector<OwnedFile> files_attached(std::string_view prompt) {
  constexpr std::string_view heading = "Content from @";
  std::vector<OwnedFile> files;
  for (const std::string_view line : text::lines(prompt)) {
    if (line.starts_with(heading) && line.ends_with(':')) {
      files.push_back(
          {.path = std::string(line.substr(heading.size(), line.size() - heading.size() - 1))});
    }
  }
  return files;
}

class Decoder {
public:
  Decoder(const Json& payload, Host host)
      : payload_(payload), host_(host),
        tracker_(host.session(), payload["transcript_path"].string()) {}

  std::vector<OwnedEvent> run() && {
    const std::string_view name = payload_["hook_event_name"].view();
    if (name == "BeforeTool" || name == "AfterTool") {
      tool_call(name == "BeforeTool");
    } else if (name == "SessionStart") {
      session_start();
    } else if (name == "BeforeAgent") {
      std::vector<OwnedFile> files = files_attached(payload_["prompt"].view());
      turn_boundary({.kind = EventKind::prompt,
                     .can = {.note = true, .deny = !files.empty()},
                     .text = users_words(payload_["prompt"].view()),
                     .files = std::move(files)});
    } else if (name == "AfterAgent") {
      turn_boundary({.kind = EventKind::turn_end,
                     .can = {.deny = !payload_["stop_hook_active"].boolean()},
                     .text = payload_["prompt_response"].string()});
    } else if (name == "PreCompress" && payload_["trigger"] == "manual") {
      tracker_.expect_compression();
      compression();
    } else if (name == "SessionEnd") {
      add({.kind = EventKind::session_end,
           .source = payload_["reason"] == "clear" ? Source::clear : Source::startup});
    }
    return std::move(events_);
  }

private:
  void add(OwnedEvent event) {
    event.note_limit = note_limit;
    event.can.tell_user = event.kind != EventKind::session_end;
    event.transcript = payload_["transcript_path"].string();
    events_.push_back(std::move(event));
  }

  // It carries no notes: they would be lost on /clear, and headless they would stop a slash
  // command from being expanded.
  void session_start() {
    tracker_.close_subagents();
    const Json source = payload_["source"];
    // Gemini may have shortened results after the last hook of the earlier launch.
    if (source == "resume") {
      tracker_.note_shortening();
    }
    tracker_.skip_transcript();
    add({.kind = EventKind::session_start,
         .source = source == "resume"  ? Source::resume
                   : source == "clear" ? Source::clear
                                       : Source::startup});
  }

  void compression() {
    add({.kind = EventKind::compaction});
    add({.kind = EventKind::session_start, .source = Source::compact});
  }

  // No hook can add text between a compression and the request that follows it. But Gemini keeps
  // the prompt or result that it is about to send, and with that our notes.
  bool foresees_compression(const OwnedEvent& event) const {
    return event.can.note && is_at_chosen_limit(host_, payload_) && tracker_.foresee_compression();
  }

  // No subagent outlives a turn, whether or not its AfterTool came.
  void turn_boundary(OwnedEvent event) {
    tracker_.close_subagents();
    const bool has_compressed = tracker_.finds_compression();
    tracker_.end_turn();
    if (has_compressed || foresees_compression(event)) {
      compression();
    }
    add(std::move(event));
  }

  void tool_call(bool before) {
    if (payload_["tool_name"] == "invoke_agent") {
      if (before) {
        tracker_.open_subagent();
        add({.kind = EventKind::subagent_start, .actor = tracker_.actor()});
      } else {
        tracker_.close_subagent();
      }
      return;
    }
    std::optional<OwnedEvent> event = tool_event(payload_, before);
    if (!event) {
      return;
    }
    // While a subagent runs, any call may be its own, and the main agent's digest has to wait.
    event->actor = tracker_.actor();
    limit_shell_output(payload_, *event);
    event->can.withhold = before && event->actor.empty();
    if (event->actor.empty() && (tracker_.finds_compression() || foresees_compression(*event))) {
      compression();
    }
    add(std::move(*event));
  }

  const Json& payload_;
  Host host_;
  Tracker tracker_;
  std::vector<OwnedEvent> events_;
};

} // namespace

std::string users_words(std::string_view prompt) {
  const std::string words = transcript::without_wrappers(
      prompt.substr(0, text::find(prompt, "\n--- Content from referenced files ---")),
      {"hook_context", "session_context", "state_snapshot"});
  return words == "System: Please continue." ? "" : words;
}

std::vector<OwnedEvent> events_of(const Json& payload, Host host) {
  return Decoder(payload, host).run();
}

} // namespace wolf::gemini
