// What Qwen's transcripts tell of each request: its tokens, and the steps that led to it.
#include "adapters/qwen/services.hpp"

#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/steps.hpp"
#include "adapters/common/transcript/tail.hpp"
#include "adapters/common/transcript/usage.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

namespace wolf::qwen {
namespace {

namespace kind = steps::kind;
namespace subject = steps::subject;
using transcript::count_in;
using transcript::tokens_in;

// Providers differ in whether the candidates include the thoughts, but the total holds both.
std::optional<usage::Usage> usage_in(const Json& record, transcript::Records& /*records*/) {
  const Json used = record["usageMetadata"];
  if (record["type"] != "assistant" || !used.is_object()) {
    return std::nullopt;
  }
  const int64_t prompt = count_in(used["promptTokenCount"]);
  return usage::Usage{
      .id = record["uuid"].string(),
      .model = record["model"].string(),
      .input = tokens_in(used["promptTokenCount"], -count_in(used["cachedContentTokenCount"])),
      .cache_read = tokens_in(used["cachedContentTokenCount"]),
      .output = count_in(used["totalTokenCount"]) > prompt
                    ? tokens_in(used["totalTokenCount"], -prompt)
                    : tokens_in(used["candidatesTokenCount"]),
      .actor = record["agentId"].string()};
}

// PROJECT/chats/SESSION.jsonl has them in PROJECT/subagents/SESSION/.
std::vector<std::string> subagent_files(std::string_view transcript) {
  const std::string_view name = platform::file_name_of(transcript);
  return transcript::files_in(text::format("{}/subagents/{}",
                                           platform::parent_of(platform::parent_of(transcript)),
                                           name.substr(0, name.rfind(".jsonl"))));
}

void add_part(const Json& part, const char* author, transcript::StepPage& page) {
  if (const Json call = part["functionCall"]; call.is_object()) {
    page.add(
        {.kind = kind::call,
         .subject = transcript::subject_among(
             call["name"].view(), {{subject::read, "read_file"},
                                   {subject::search, "grep_search glob list_directory"},
                                   {subject::shell, "run_shell_command monitor"},
                                   {subject::write, "write_file"},
                                   {subject::edit, "edit notebook_edit"},
                                   {subject::subagent, "agent"},
                                   {subject::guidance, "skill ask_user_question exit_plan_mode"}}),
         .id = call["id"].string(),
         .name = call["args"]["file_path"].string(),
         .characters = transcript::characters_within(call["args"])});
  } else if (const Json result = part["functionResponse"]; result.is_object()) {
    page.add({.kind = kind::result,
              .id = result["id"].string(),
              .characters = transcript::characters_within(result["response"])});
  } else {
    const std::string_view words = part["text"].view();
    page.add_text(words.starts_with("<qwen:") ? subject::notice : author,
                  transcript::characters_in(words));
  }
}

bool take_record(const Json& record, transcript::Records& records, transcript::StepPage& page) {
  page.context = record["agentId"].string();
  if (page.context.empty() && !records.state["has_begun"].boolean()) {
    records.state.set("has_begun", true);
    for (std::string& path : subagent_files(records.path())) {
      page.related.push_back({.path = std::move(path)});
    }
  }
  if (std::optional<usage::Usage> usage = usage_in(record, records)) {
    usage->time = records.time_of(record);
    if (!page.add_reply(std::move(usage))) {
      return false;
    }
  } else if (record["subtype"] == "chat_compression") {
    page.add({.kind = kind::compaction});
  }
  for (const Json& part : record["message"]["parts"].items()) {
    add_part(part, record["type"] == "assistant" ? subject::answer : subject::prompt, page);
  }
  return record["type"].is_string();
}

bool is_own_record(const Json& record) {
  return record["sessionId"].is_string() && record["message"]["parts"].is_array();
}

} // namespace

usage::Read::Reply read_usage(const usage::Read::Request& request) {
  const std::string path = transcript::required(request.path, "path");
  transcript::UsageReader reader(request, {R"("usageMetadata")"}, usage_in);
  reader.read(path);
  for (const std::string& subagent : subagent_files(path)) {
    reader.read(subagent);
  }
  return reader.answer();
}

steps::Read::Reply read_steps(const steps::Read::Request& request) {
  return transcript::read_step_page(request, {is_own_record, take_record});
}

context::Size measure_context(const context::Measure::Request& request) {
  context::Size size;
  transcript::read_tail(
      request.path, {R"("usageMetadata")", "chat_compression"}, [&](const Json& record) {
        size = transcript::size_after(record, count_in(record["usageMetadata"]["totalTokenCount"]));
        return size.tokens > 0 || record["subtype"] == "chat_compression";
      });
  size.clear_command = "/clear";
  return size;
}

} // namespace wolf::qwen
