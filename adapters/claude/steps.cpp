#include "adapters/common/transcript/steps.hpp"
#include "adapters/claude/services.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::claude {
namespace {

namespace kind = steps::kind;
namespace subject = steps::subject;
using transcript::characters_in;
using transcript::StepPage;

const char* subject_of(std::string_view tool) {
  return transcript::subject_among(tool,
                                   {{subject::read, "Read"},
                                    {subject::search, "Grep Glob LS"},
                                    {subject::shell, "Bash PowerShell BashOutput"},
                                    {subject::write, "Write NotebookEdit"},
                                    {subject::edit, "Edit MultiEdit"},
                                    {subject::subagent, "Agent Task"},
                                    {subject::guidance, "AskUserQuestion ExitPlanMode Skill"}});
}

// As it is spelled in the names of its tools.
std::string server_name(std::string name) {
  std::ranges::replace_if(
      name, [](char letter) { return !text::is_word(letter) && letter != '-'; }, '_');
  return name;
}

void add_use(StepPage& page, const char* of, std::string_view name) {
  if (!name.empty()) {
    page.add({.kind = kind::use,
              .subject = of,
              .name = std::string(name.substr(name.starts_with('/') ? 1 : 0))});
  }
}

void add_offer(StepPage& page, const char* of, std::string name, int64_t characters) {
  page.add({.kind = kind::offer,
            .subject = name.empty() ? "" : of,
            .name = std::move(name),
            .characters = characters});
}

void add_call(StepPage& page, const Json& block) {
  const std::string_view tool = block["name"].view();
  const Json input = block["input"];
  page.add({.kind = kind::call,
            .subject = subject_of(tool),
            .id = block["id"].string(),
            .name = input["file_path"].string(),
            .characters = transcript::characters_within(input)});
  add_use(page, subject::server, transcript::server_in(tool));
  add_use(page, subject::server,
          text::contains(tool, "McpResource") ? server_name(input["server"].string()) : "");
  add_use(page, subject::skill, tool == "Skill" ? input["skill"].view() : "");
  page.add_skills_read(input[tool == "Read" ? "file_path" : "command"].view());
}

bool take_reply(const Json& record, transcript::Records& records, int64_t time, StepPage& page) {
  const Json message = record["message"];
  if (message["model"].view() == "<synthetic>") {
    return true;
  }
  std::optional<usage::Usage> usage = usage_in(record, records);
  if (usage) {
    usage->time = time;
    usage->id = message["id"].string(); // A subagent's line in its parent's file may lack the rest.
  }
  if (!page.add_reply(std::move(usage))) {
    return false;
  }
  int64_t characters = characters_in(message["content"].view());
  for (const Json& block : message["content"].items()) {
    if (block["type"].view() == "tool_use") {
      add_call(page, block);
    } else {
      characters += characters_in(block["text"].view()) + characters_in(block["thinking"].view());
    }
  }
  page.add_text(subject::answer, characters, record["uuid"].string());
  return true;
}

bool take_users_turn(const Json& record, StepPage& page) {
  const Json content = record["message"]["content"];
  for (const Json& block : content.items()) {
    if (block["type"].view() == "tool_result") {
      page.add({.kind = kind::result,
                .id = block["tool_use_id"].string(),
                .characters = transcript::characters_of_content(block["content"])});
    }
  }
  const std::string_view start = (content.is_array() ? content.at(0)["text"] : content).view();
  constexpr std::string_view command = "<command-name>";
  if (const size_t at = text::find(start, command); at != text::npos) {
    const std::string_view rest = start.substr(at + command.size());
    add_use(page, subject::skill, rest.substr(0, rest.find('<')));
  }
  // A summary is part of what its context begins with.
  if (!record["isCompactSummary"].boolean()) {
    const bool is_typed = !record["isMeta"].boolean() &&
                          !text::starts_with_any(start, "<local-command|<task-notification|<bash-");
    page.add_text(is_typed ? subject::prompt : subject::notice,
                  transcript::characters_of_content(content), record["uuid"].string());
  }
  return content.is_string() || content.is_array();
}

// "- NAME: DESCRIPTION", and a description may go on over several lines.
void add_skills(const Json& listing, StepPage& page) {
  const std::vector<std::string> names = listing["names"].strings();
  std::string skill;
  for (const std::string_view line : text::lines(listing["content"].view())) {
    if (line.starts_with("- ")) {
      const std::string_view name = line.substr(2, line.find(": ") - 2);
      if (names.empty() ? !text::contains(name, " ") : std::ranges::count(names, name) > 0) {
        skill = name;
      }
    }
    add_offer(page, subject::skill, skill, characters_in(line) + 1);
  }
}

void add_attachment(const Json& record, StepPage& page) {
  const Json attachment = record["attachment"];
  const std::string_view type = attachment["type"].view();
  if (type == "skill_listing") {
    add_skills(attachment, page);
  } else if (type == "deferred_tools_delta" || type == "agent_listing_delta") {
    for (const Json& line : attachment["addedLines"].items()) {
      add_offer(page, subject::server, transcript::server_in(line.view()),
                characters_in(line.view()) + 1);
    }
  } else if (type == "mcp_instructions_delta") {
    for (size_t index = 0; index < attachment["addedNames"].size(); ++index) {
      add_offer(page, subject::server, server_name(attachment["addedNames"].at(index).string()),
                characters_in(attachment["addedBlocks"].at(index).view()));
    }
  } else if (type == "instructions" || type == "nested_memory") {
    for (const Json& file : type == "instructions" ? attachment["files"].items()
                                                   : std::vector{attachment["content"]}) {
      add_offer(page, subject::instructions, file["path"].string(),
                characters_in(file["content"].view()));
    }
  } else if (record.has("rendered")) {
    page.add_text(subject::notice, transcript::characters_within(record["rendered"]));
  } else if (!text::is_listed(type,
                              "hook_success hook_system_message hook_cancelled "
                              "hook_non_blocking_error command_permissions prompt_snapshot")) {
    page.add_text(subject::notice, transcript::characters_within(attachment));
  }
}

// The tools of a server that is not deferred are sent whole. Each change lists them all again.
void add_declared_tools(const Json& shape, StepPage& page) {
  for (const Json& tool : shape["tools"].items()) {
    if (std::string server = transcript::server_in(tool["name"].view());
        !server.empty() && !tool["defer_loading"].boolean()) {
      page.add({.kind = kind::offer,
                .subject = subject::server,
                .id = tool["name"].string(),
                .name = std::move(server),
                .characters = characters_in(tool.dump())});
    }
  }
}

std::string_view type_of(const Json& record) {
  return (record.has("type") ? record["type"] : record["message"]["role"]).view();
}

bool take_record(const Json& line, transcript::Records& records, StepPage& page) {
  // Some versions put a subagent's records into its parent's file, as progress.
  const bool is_progress = line["data"]["type"].view() == "agent_progress";
  const Json record = is_progress ? line["data"]["message"] : line;
  const std::string_view agent = (is_progress ? line["data"] : line)["agentId"].view();
  const bool in_subagent = is_progress || line["isSidechain"].boolean();
  page.context = !in_subagent ? "" : agent.empty() ? "subagent" : agent;
  const std::string_view type = type_of(record);
  // What a trim keeps is part of what its context begins with.
  if (record.has("copyOf")) {
    return true;
  }
  if (type == "assistant") {
    return take_reply(record, records, records.time_of(line), page);
  }
  if (type == "user") {
    return take_users_turn(record, page);
  }
  if (type == "attachment") {
    add_attachment(record, page);
    return record["attachment"].is_object();
  }
  if (type == "api-request-shape") {
    add_declared_tools(record["shape"], page);
  } else if (record["subtype"].view() == "compact_boundary") {
    page.add({.kind = kind::compaction, .id = record["uuid"].string()});
  }
  return !type.empty() && (type != "progress" || record["data"].is_object());
}

bool is_own_record(const Json& record) {
  const std::string_view type = type_of(record);
  return (!type.empty() && record["sessionId"].is_string()) ||
         ((type == "user" || type == "assistant") && record["message"].is_object());
}

} // namespace

steps::Read::Reply read_steps(const steps::Read::Request& request) {
  steps::Read::Reply page = transcript::read_step_page(request, {is_own_record, take_record});
  page.can_trim = true;
  if (page.recognised && request.cursor.is_null()) {
    for (std::string& path : subagent_files(request.path)) {
      page.related.push_back({.path = std::move(path)});
    }
  }
  return page;
}

} // namespace wolf::claude
