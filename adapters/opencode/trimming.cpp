#include "adapters/opencode/events.hpp"

#include "adapters/common/transcript/tail.hpp"
#include "contracts/trim.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::opencode {
namespace {

std::string kind_of(std::string_view tool, const Json& state) {
  if (tool == "question" || text::contains(state["error"].view(), "The user rejected")) {
    return "user";
  }
  if (text::is_listed(tool, "todowrite todoread plan_enter plan_exit")) {
    return "plan";
  }
  // A read brings the instructions of its folder along, once in a session.
  return tool == "task"                         ? "report"
         : tool == "skill"                      ? "skill"
         : !state["metadata"]["loaded"].empty() ? "attached"
                                                : "work";
}

// It goes by the part's id, since some providers number the calls of each reply anew.
trim::Call call_in(const Json& part) {
  const Json state = part["state"];
  const Json input = state["input"];
  trim::Call call{.id = part["id"].string(),
                  .kind = kind_of(part["tool"].view(), state),
                  .path = input["filePath"].string()};
  if (const Json result = state[state["status"] == "error" ? "error" : "output"];
      result.is_string() && !state["time"].has("compacted")) {
    call.texts.result = result.string();
  }
  if (text::is_listed(part["tool"].view(), "write edit apply_patch")) {
    for (const char* field : {"content", "oldString", "newString", "patchText"}) {
      if (input[field].is_string()) {
        call.texts.input[field] = input[field].string();
      }
    }
  }
  return call;
}

} // namespace

OwnedEvent request_event(const Json& messages) {
  Json model; // The last prompt names it.
  int64_t later_replies = 0;
  for (const Json& message : messages.items()) {
    const Json info = message["info"];
    model = info["role"] == "user" ? info["model"] : model;
    later_replies += info["role"] == "assistant" ? 1 : 0;
  }
  trim::Conversation conversation;
  // These may keep a prompt for hours, and do not say how long.
  if (text::is_listed(model["providerID"].view(), "openai azure deepseek")) {
    conversation.cache_ms = transcript::longest_cache_ms;
  }
  for (const Json& message : messages.items()) {
    const Json info = message["info"];
    if (info["role"] != "assistant") {
      continue;
    }
    --later_replies;
    if (model.is_null() ||
        (info["providerID"] == model["providerID"] && info["modelID"] == model["modelID"])) {
      conversation.last_sent =
          std::max(conversation.last_sent.value_or(0), info["time"]["created"].integer());
    }
    for (const Json& part : message["parts"].items()) {
      conversation.calls.emplace_back(call_in(part)).later_replies = later_replies;
    }
  }
  return {.kind = EventKind::before_request,
          .can = {.replace = true},
          .text = to_wire(conversation).dump()};
}

} // namespace wolf::opencode
