#include "adapters/opencode/events.hpp"

#include "adapters/common/transcript/typed.hpp"
#include "util/platform/process.hpp"
#include "util/text/strings.hpp"

namespace wolf::opencode {
namespace {

// The name of the hook, or for the hook "event" that of the event.
std::string name_of_moment(const Json& payload) {
  return (payload["hook"] == "event" ? payload["input"]["event"]["type"] : payload["hook"])
      .string();
}

std::string own_session(const Json& payload) {
  const Json input = payload["input"];
  return (input.has("event") ? input["event"]["properties"] : input)["sessionID"].string();
}

// Empty unless a subagent acts.
std::string parent_session(const Json& payload) {
  const bool from_event = !payload.has("parentID") && name_of_moment(payload) == "session.created";
  const Json holder = from_event ? payload["input"]["event"]["properties"]["info"] : payload;
  return holder["parentID"].string();
}

std::string directory_of(const Json& payload) {
  const std::string directory = payload["directory"].string();
  return directory.empty() ? platform::current_folder() : directory;
}

// Synthetic parts, such as the text of an attached file, are not the user's words.
std::string prompt_in(const Json& parts) {
  std::vector<std::string> texts;
  for (const Json& part : parts.items()) {
    if (part["type"] == "text" && !part["synthetic"].boolean()) {
      texts.push_back(part["text"].string());
    }
  }
  return transcript::without_wrappers(text::join(texts, "\n"));
}

std::optional<OwnedEvent> moment_event(const Json& payload, bool in_subagent) {
  const std::string name = name_of_moment(payload);
  const Source source = payload["cleared"].boolean() ? Source::clear : Source::startup;
  if (name == "session.created" || name == "experimental.chat.system.transform") {
    return OwnedEvent{.kind = in_subagent ? EventKind::subagent_start : EventKind::session_start,
                      .source = source,
                      .can = {.note = true}};
  }
  if (name == "experimental.session.compacting") {
    return OwnedEvent{.kind = EventKind::compaction};
  }
  if (name == "experimental.chat.messages.transform") {
    return request_event(payload["output"]["messages"]);
  }
  // A subagent's task is no prompt of the user's, and its end is no end of the turn.
  if (in_subagent) {
    return std::nullopt;
  }
  if (name == "session.compacted") {
    return OwnedEvent{
        .kind = EventKind::session_start, .source = Source::compact, .can = {.note = true}};
  }
  if (name == "chat.message") {
    return OwnedEvent{.kind = EventKind::prompt,
                      .can = {.note = true},
                      .text = prompt_in(payload["output"]["parts"])};
  }
  if (name == "session.idle") {
    return OwnedEvent{.kind = EventKind::turn_end,
                      .can = {.deny = payload["mayGoOn"].boolean()},
                      .text = payload["lastText"].string()};
  }
  if (name == "dispose") {
    return OwnedEvent{.kind = EventKind::session_end, .source = source};
  }
  return std::nullopt;
}

} // namespace

Origin origin_of(const Json& payload) {
  const std::string parent = parent_session(payload);
  return {.session = parent.empty() ? own_session(payload) : parent, .cwd = directory_of(payload)};
}

std::optional<OwnedEvent> event_of(const Json& payload) {
  const bool in_subagent = !parent_session(payload).empty();
  std::optional<OwnedEvent> event = tool_event(payload, directory_of(payload));
  if (!event) {
    event = moment_event(payload, in_subagent);
  }
  if (event && in_subagent) {
    event->actor = own_session(payload);
  }
  return event;
}

} // namespace wolf::opencode
