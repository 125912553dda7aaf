// What Copilot's log tells of each request: its tokens, and the steps that led to it.
#include "adapters/copilot/services.hpp"

#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/event_log.hpp"
#include "adapters/common/transcript/steps.hpp"
#include "adapters/common/transcript/tail.hpp"
#include "adapters/common/transcript/usage.hpp"

#include <algorithm>

namespace wolf::copilot {
namespace {

namespace kind = steps::kind;
namespace subject = steps::subject;
using transcript::characters_in;
using transcript::count_in;
using transcript::tokens_in;

constexpr std::string_view usage_type = "session.usage_record";

// The input includes what was read from the cache and written to it.
std::optional<usage::Usage> usage_in(const Json& record, transcript::Records& /*records*/) {
  const Json used = record["data"]["usage"];
  if (record["type"] != usage_type || !used.is_object()) {
    return std::nullopt;
  }
  const int64_t cached = count_in(used["cacheReadTokens"]) + count_in(used["cacheWriteTokens"]);
  return usage::Usage{.id = record["id"].string(),
                      .model = used["model"].string(),
                      .input = tokens_in(used["inputTokens"], -cached),
                      .cache_read = tokens_in(used["cacheReadTokens"]),
                      .cache_write = tokens_in(used["cacheWriteTokens"]),
                      .output = tokens_in(used["outputTokens"]),
                      .actor = record["agentId"].string()};
}

const char* subject_of(const Json& call) {
  return call.has("mcpServerName")
             ? subject::server
             : transcript::subject_among(call["name"].view(),
                                         {{subject::read, "view"},
                                          {subject::search, "grep rg glob"},
                                          {subject::shell, "bash read_bash powershell"},
                                          {subject::write, "create"},
                                          {subject::edit, "edit apply_patch"},
                                          {subject::subagent, "task read_agent"},
                                          {subject::guidance, "skill ask_user exit_plan_mode"}});
}

void add_reply_text(const Json& data, transcript::StepPage& page) {
  page.add_text(subject::answer, characters_in(data["content"].view()));
  for (const Json& call : data["toolRequests"].items()) {
    const Json input = transcript::event_log::arguments_of(call);
    page.add({.kind = kind::call,
              .subject = subject_of(call),
              .id = call["toolCallId"].string(),
              .name = input["path"].string(),
              .characters = transcript::characters_within(input)});
  }
}

bool take_event(const Json& record, transcript::Records& records, transcript::StepPage& page) {
  const std::string_view type = record["type"].view();
  const Json data = record["data"];
  page.context = record["agentId"].string();
  if (std::optional<usage::Usage> usage = usage_in(record, records)) {
    usage->time = records.time_of(record);
    return page.add_reply(std::move(usage));
  }
  if (type == "assistant.message") {
    add_reply_text(data, page);
  } else if (type == "user.message") {
    const int64_t typed = characters_in(data["content"].view());
    page.add_text(subject::prompt, typed);
    page.add_text(subject::notice, characters_in(data["transformedContent"].view()) - typed);
  } else if (type == "tool.execution_complete") {
    page.add({.kind = kind::result,
              .id = data["toolCallId"].string(),
              .characters = std::max(characters_in(data["result"]["content"].view()),
                                     characters_in(data["error"]["message"].view()))});
  } else if (type == "session.compaction_complete" && data["success"].boolean()) {
    page.add({.kind = kind::compaction});
  }
  return !type.empty();
}

bool is_own_event(const Json& record) {
  return record["type"] == "session.start" && record["data"].has("copilotVersion");
}

} // namespace

usage::Read::Reply read_usage(const usage::Read::Request& request) {
  transcript::UsageReader reader(request, {usage_type}, usage_in);
  reader.read(transcript::required(request.path, "path"));
  return reader.answer();
}

steps::Read::Reply read_steps(const steps::Read::Request& request) {
  return transcript::read_step_page(request, {is_own_event, take_event});
}

context::Size measure_context(const context::Measure::Request& request) {
  context::Size size;
  transcript::read_tail(request.path, {usage_type, "compaction_complete"}, [&](const Json& record) {
    if (record.has("agentId")) {
      return false;
    }
    const Json used = record["data"]["usage"];
    size = transcript::size_after(record,
                                  count_in(used["inputTokens"]) + count_in(used["outputTokens"]));
    return size.tokens > 0 ||
           (record["type"] == "session.compaction_complete" && record["data"]["success"].boolean());
  });
  size.clear_command = "/clear";
  return size;
}

} // namespace wolf::copilot
