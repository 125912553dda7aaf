#include "adapters/claude/events.hpp"

#include "adapters/common/transcript/records.hpp"
#include "contracts/trim.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <map>

namespace wolf::claude {
namespace {

constexpr int64_t five_minutes_ms = 5LL * 60 * 1000;
constexpr int64_t hour_ms = 12 * five_minutes_ms;

// What only the transcript tells.
struct Past {
  std::map<std::string, int64_t> last_sent; // By model.
  std::optional<int64_t> cache_ms;
  // For each call: whether a stub would lose more than the text of its result.
  std::map<std::string, bool> has_attached;
};

// A row that is rebuilt loses all that Claude Code has put after it, such as what the user typed
// while the tool ran. These are said again or were true only then.
bool can_be_lost(std::string_view attachment) {
  return attachment.starts_with("hook_") || attachment.ends_with("_reminder") ||
         text::is_listed(attachment, "diagnostics prompt_snapshot token_usage");
}

bool holds_only_text(const Json& result) {
  return result["type"] == "tool_result" &&
         std::ranges::all_of(result["content"].items(),
                             [](const Json& block) { return block["type"] == "text"; });
}

void note_reply(const Json& record, int64_t time, Past& past) {
  const Json message = record["message"];
  if (record.has("copyOf") || record["isSidechain"].boolean() ||
      message["model"] == "<synthetic>") {
    return;
  }
  // A gateway may answer under another name.
  past.last_sent[message["model"].string()] = time;
  if (record.has("requestedModel")) {
    past.last_sent[record["requestedModel"].string()] = time;
  }
  const Json written = message["usage"]["cache_creation"];
  if (written["ephemeral_1h_input_tokens"].integer() > 0) {
    past.cache_ms = hour_ms;
  } else if (written["ephemeral_5m_input_tokens"].integer() > 0) {
    past.cache_ms = five_minutes_ms;
  }
}

Past past_in(const std::string& path) {
  Past past;
  transcript::Records records(path, {});
  std::vector<std::string> row; // The calls whose results the last row holds.
  while (const std::optional<Json> record = records.next(UINT64_MAX)) {
    const Json type = (*record)["type"];
    bool is_attached =
        (*record)["isMeta"].boolean() ||
        (type == "attachment" && !can_be_lost((*record)["attachment"]["type"].view()));
    if (type == "assistant") {
      row.clear();
      note_reply(*record, records.time_of(*record), past);
    } else if (type == "user" && !is_attached) {
      row.clear();
      for (const Json& block : (*record)["message"]["content"].items()) {
        row.push_back(block["tool_use_id"].string());
        is_attached |= !holds_only_text(block);
      }
    }
    for (const std::string& call : row) {
      past.has_attached[call] |= is_attached;
    }
  }
  return past;
}

// `model` is as /model shows it, which may be an alias or end in "[1m]". Of an alias, any request
// counts, so that no warm cache is taken for another model's.
std::optional<int64_t> last_sent_to(std::string_view model, const Past& past) {
  std::optional<int64_t> last;
  const auto bare = [](std::string_view name) { return name.substr(0, name.find('[')); };
  for (const auto& [name, time] : past.last_sent) {
    if (!text::contains(model, "claude-") || bare(name) == bare(model)) {
      last = std::max(last.value_or(0), time);
    }
  }
  return last;
}

std::string kind_of(const Json& use, const Past& past) {
  const std::string_view tool = use["tool"].view();
  if (tool == "AskUserQuestion" ||
      (use["isError"].boolean() && text::contains(text::lower(use["text"].view()), "user said"))) {
    return "user";
  }
  if (text::is_listed(tool, "EnterPlanMode ExitPlanMode TodoWrite TaskCreate TaskGet TaskList")) {
    return "plan";
  }
  if (text::is_listed(tool, "Agent Task TaskOutput SendMessage Workflow")) {
    return "report";
  }
  const auto found = past.has_attached.find(use["tool_use_id"].string());
  return tool == "Skill"                                     ? "skill"
         : found == past.has_attached.end() || found->second ? "attached"
                                                             : "work";
}

trim::Call call_of(const Json& use, const Past& past) {
  const Json input = use["input"];
  trim::Call call{.id = use["tool_use_id"].string(),
                  .kind = kind_of(use, past),
                  .path = input["file_path"].string(),
                  .texts = {.result = use["text"].string()}};
  if (text::is_listed(use["tool"].view(), "Write Edit NotebookEdit")) {
    for (const char* field : {"content", "old_string", "new_string", "new_source"}) {
      if (input[field].is_string()) {
        call.texts.input[field] = input[field].string();
      }
    }
  }
  return call;
}

} // namespace

OwnedEvent request_event(const Json& payload) {
  const Past past = past_in(payload["transcript_path"].string());
  trim::Conversation conversation{.last_sent = last_sent_to(payload["model"].view(), past),
                                  .cache_ms =
                                      payload["cache_ttl"] == "1h" ? hour_ms : past.cache_ms};
  auto later_replies = static_cast<int64_t>(payload["replies"].size());
  for (const Json& reply : payload["replies"].items()) {
    --later_replies;
    for (const Json& use : reply.items()) {
      conversation.calls.emplace_back(call_of(use, past)).later_replies = later_replies;
    }
  }
  return {.kind = EventKind::before_request,
          .can = {.replace = true, .tell_user = true},
          .text = to_wire(conversation).dump()};
}

} // namespace wolf::claude
