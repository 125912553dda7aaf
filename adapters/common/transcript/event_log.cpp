#include "adapters/common/transcript/event_log.hpp"

#include "adapters/common/agent/payload.hpp"
#include "adapters/common/patch/patch.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/tail.hpp"
#include "adapters/common/transcript/typed.hpp"
#include "util/text/word_list.hpp"

namespace wolf::transcript::event_log {
namespace {

void add_call(const Json& call, Entry& entry) {
  const std::string_view tool = call["name"].view();
  const Json input = arguments_of(call);
  if (text::is_listed(tool, "bash powershell run_in_terminal")) {
    entry.add_command(input["command"].view());
  } else if (tool == "apply_patch") {
    for (const OwnedFile& file :
         patch::files_of((input.is_string() ? input : input["input"]).view())) {
      entry.add_file(file.path);
    }
  } else if (!call.has("mcpServerName") && !tool.starts_with("mcp_")) {
    const bool names_file = text::is_listed(tool, "view create edit str_replace_editor");
    entry.add_file(input[names_file ? "path" : "filePath"].view());
  }
}

Entry entry_in(const Json& record, Json& /*state*/) {
  Entry entry;
  const Json data = record["data"];
  if (record.has("agentId")) {
    return entry;
  }
  if (record["type"] == "user.message") {
    entry.role = "user";
    entry.add_text(prompt_in(record));
  } else if (record["type"] == "assistant.message") {
    entry.add_text(data["content"].view());
    for (const Json& call : data["toolRequests"].items()) {
      add_call(call, entry);
    }
  } else if (record["type"] == "session.compaction_complete" && data["success"].boolean()) {
    entry.compacts = true;
    entry.carried = data["summaryContent"].string();
  }
  return entry;
}

} // namespace

std::string users_words(std::string_view prompt) {
  return agent::is_our_own(prompt)
             ? ""
             : without_wrappers(prompt, {"system_notification", "system_reminder",
                                         "current_datetime", "tagged_files"});
}

std::string prompt_in(const Json& record) {
  const Json data = record["data"];
  // A skill, another agent or a schedule names itself as the source.
  const bool is_users = record["type"] == "user.message" && !record.has("agentId") &&
                        (data["source"].view().empty() || data["source"] == "user") &&
                        !data["isAutopilotContinuation"].boolean();
  return is_users ? users_words(data["content"].view()) : "";
}

Json arguments_of(const Json& call) {
  const Json parsed = object_in(call["arguments"].view());
  return parsed.is_object() ? parsed : call["arguments"];
}

agent::ReadTranscript::Reply read_transcript(const agent::ReadTranscript::Request& request) {
  return read_entries(request, entry_in);
}

std::string last_answer(const std::string& path) {
  std::string answer;
  read_tail(path, {R"("assistant.message")", R"("user.message")"}, [&](const Json& record) {
    const bool is_reply = record["type"] == "assistant.message";
    if (record.has("agentId") || (!is_reply && record["type"] != "user.message")) {
      return false;
    }
    if (is_reply && record["data"]["toolRequests"].empty()) {
      answer = record["data"]["content"].string();
    }
    return true;
  });
  return answer;
}

} // namespace wolf::transcript::event_log
