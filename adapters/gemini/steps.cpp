#include "adapters/common/transcript/steps.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/gemini/services.hpp"
#include "util/platform/paths.hpp"

namespace wolf::gemini {
namespace {

namespace kind = steps::kind;
namespace subject = steps::subject;
using transcript::StepPage;

const char* subject_of(std::string_view tool) {
  return transcript::subject_among(tool,
                                   {{subject::read, "read_file read_many_files"},
                                    {subject::search, "grep_search search_file_content glob"},
                                    {subject::shell, "run_shell_command"},
                                    {subject::write, "write_file"},
                                    {subject::edit, "replace"},
                                    {subject::subagent, "invoke_agent"},
                                    {subject::guidance, "activate_skill ask_user exit_plan_mode"}},
                                   "mcp_");
}

// A reply is written again whenever one of its calls changes.
void add_calls(const Json& reply, StepPage& page) {
  for (const Json& call : reply["toolCalls"].items()) {
    page.add({.kind = kind::call,
              .subject = subject_of(call["name"].view()),
              .id = call["id"].string(),
              .name = call["args"]["file_path"].string(),
              .characters = transcript::characters_within(call["args"])});
    if (!call["result"].empty()) {
      page.add({.kind = kind::result,
                .id = call["id"].string(),
                .characters = transcript::characters_within(call["result"])});
    }
  }
}

bool take_record(const Json& record, transcript::Records& records, StepPage& page) {
  if (const std::string_view session = record["sessionId"].view(); !session.empty()) {
    records.state.set("subagent", record["kind"] == "subagent");
    for (std::string& path : transcript::files_in(platform::join_path(
             platform::parent_of(records.path()), platform::file_name_of(session)))) {
      page.related.push_back({.path = std::move(path)});
    }
    return true;
  }
  page.context = records.state["subagent"].boolean() ? "subagent" : "";
  const std::string_view type = record["type"].view();
  const int64_t characters = transcript::characters_of_content(record["content"]);
  // Without tokens, it is a copy that a compression has kept.
  if (type == "gemini" && !record["tokens"].is_null()) {
    std::optional<usage::Usage> usage = usage_in(record, records);
    if (usage) {
      usage->time = records.time_of(record);
    }
    if (!page.add_reply(std::move(usage))) {
      return false;
    }
    page.add_text(subject::answer, characters, record["id"].string());
    add_calls(record, page);
  } else if (type == "user") {
    page.add_text(subject::prompt, characters, record["id"].string());
  } else if (!record["$patch"]["removeIds"].empty()) {
    page.add({.kind = kind::compaction});
  }
  return !type.empty() || record.has("$set") || record.has("$patch") || record.has("$rewindTo");
}

bool is_own_record(const Json& record) {
  return record["projectHash"].is_string() || record["type"] == "gemini";
}

} // namespace

steps::Read::Reply read_steps(const steps::Read::Request& request) {
  return transcript::read_step_page(request, {is_own_record, take_record});
}

} // namespace wolf::gemini
