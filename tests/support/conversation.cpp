#include "support/conversation.hpp"

#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::test {
namespace {

Told both(const Told& before, Told after) {
  after.notes =
      before.notes + (before.notes.empty() || after.notes.empty() ? "" : "\n") + after.notes;
  after.notice = before.notice + after.notice;
  return after;
}

} // namespace

Conversation::Conversation(const Project& project, std::string session, std::string subagent)
    : project_(project), session_(std::move(session)), subagent_(std::move(subagent)) {}

Json Conversation::payload(const std::string& event, const Json& fields) const {
  Json whole = fields;
  whole.set("session_id", session_).set("cwd", project_.root()).set("hook_event_name", event);
  whole.set("transcript_path", project_.home() + "/" + session_ + ".jsonl");
  if (!subagent_.empty()) {
    whole.set("agent_id", subagent_);
  }
  return whole;
}

Json Conversation::tool_payload(const std::string& event, const std::string& tool,
                                const Json& input, const Json& response) const {
  Json fields =
      Json::object({{"tool_name", tool}, {"tool_input", input}, {"tool_use_id", "toolu_1"}});
  if (!response.is_null()) {
    fields.set("tool_response", response);
  }
  return payload(event, fields);
}

Told Conversation::send(const Json& payload) const {
  const Run run = project_.run({"hook", "claude"}, payload.dump());
  const Json answer = run.out.empty() ? Json() : run.json()["hookSpecificOutput"];
  if (run.exit_code != 0 || !run.err.empty() ||
      (answer.has("permissionDecision") && answer["permissionDecision"] != "deny")) {
    throw Error("the hook misbehaved: exit " + std::to_string(run.exit_code) + ", " + run.out +
                run.err);
  }
  Told told{answer["additionalContext"].string(), answer["permissionDecisionReason"].string(), {}};
  if (const Json output = answer["updatedToolOutput"]; !output.is_null()) {
    told.replacement = (output.has("file") ? output["file"]["content"] : output["stdout"]).string();
  }
  if (!run.out.empty() && run.json()["decision"] == "block") {
    told.denial = run.json()["reason"].string();
  }
  told.notice = run.out.empty() ? "" : run.json()["systemMessage"].string();
  return told;
}

Told Conversation::start(const std::string& source) const {
  return send(payload("SessionStart", Json::object({{"source", source}})));
}

Told Conversation::prompt(const std::string& text) const {
  return send(payload("UserPromptSubmit", Json::object({{"prompt", text}})));
}

Told Conversation::read(const std::string& path, int offset, int limit) const {
  Json input = Json::object({{"file_path", project_.path(path)}});
  if (offset > 0) {
    input.set("offset", offset);
  }
  if (limit > 0) {
    input.set("limit", limit);
  }
  Told before = send(tool_payload("PreToolUse", "Read", input));
  if (before.denied()) {
    return before;
  }
  if (!project_.exists(path)) {
    return both(before, send(tool_payload("PostToolUseFailure", "Read", input)
                                 .set("error", "File does not exist.")));
  }
  const std::string content = project_.read(path);
  const std::vector<std::string_view> all = text::split(content, '\n');
  const int total = static_cast<int>(all.size());
  const int first = std::clamp(offset, 1, total);
  const int count = std::min(limit > 0 ? limit : total, total - first + 1);
  const std::vector shown(all.begin() + first - 1, all.begin() + first - 1 + count);
  const Json file = Json::object({{"filePath", project_.path(path)},
                                  {"content", text::join(shown, "\n")},
                                  {"numLines", count},
                                  {"startLine", first},
                                  {"totalLines", total}});
  return both(before, send(tool_payload("PostToolUse", "Read", input,
                                        Json::object({{"type", "text"}, {"file", file}}))));
}

Told Conversation::change(const std::string& tool, const Json& input,
                          const std::string& content) const {
  Told before = send(tool_payload("PreToolUse", tool, input));
  if (before.denied()) {
    return before;
  }
  const std::string path = input["file_path"].string();
  const bool existed = project_.exists(path);
  const Json response = Json::object({{"type", existed ? "update" : "create"},
                                      {"filePath", path},
                                      {"originalFile", existed ? project_.read(path) : Json()}});
  project_.write(path, content);
  return both(before, send(tool_payload("PostToolUse", tool, input, response)));
}

Told Conversation::write(const std::string& path, const std::string& content) const {
  return change("Write", Json::object({{"file_path", project_.path(path)}, {"content", content}}),
                content);
}

Told Conversation::edit(const std::string& path, const std::string& old_text,
                        const std::string& new_text) const {
  std::string content = project_.read(path);
  content.replace(content.find(old_text), old_text.size(), new_text);
  return change("Edit",
                Json::object({{"file_path", project_.path(path)},
                              {"old_string", old_text},
                              {"new_string", new_text},
                              {"replace_all", false}}),
                content);
}

Told Conversation::shell(const std::string& command, const std::string& output,
                         int exit_code) const {
  const Json input = Json::object({{"command", command}});
  Told before = send(tool_payload("PreToolUse", "Bash", input));
  if (before.denied()) {
    return before;
  }
  const Json after =
      exit_code == 0
          ? tool_payload("PostToolUse", "Bash", input,
                         Json::object({{"stdout", output}, {"stderr", ""}, {"interrupted", false}}))
          : tool_payload("PostToolUseFailure", "Bash", input)
                .set("error", "Exit code " + std::to_string(exit_code) + "\n" + output);
  return both(before, send(after));
}

Told Conversation::compact() const {
  const Told before = send(payload("PreCompact", Json::object({{"trigger", "manual"}})));
  return both(before, start("compact"));
}

Told Conversation::stop() const {
  return send(payload(
      "Stop", Json::object({{"stop_hook_active", false}, {"last_assistant_message", "Done."}})));
}

Told Conversation::end() const {
  return send(payload("SessionEnd", Json::object({{"reason", "other"}})));
}

} // namespace wolf::test
