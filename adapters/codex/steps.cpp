#include "adapters/common/transcript/steps.hpp"
#include "adapters/codex/services.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::codex {
namespace {

namespace kind = steps::kind;
namespace subject = steps::subject;
using transcript::characters_in;
using transcript::StepPage;

// In code mode there is one tool, whose script calls the others.
const char* subject_of(std::string_view tool, std::string_view script) {
  if (tool == "apply_patch" || text::contains(script, "*** Begin Patch")) {
    return subject::write;
  }
  if (tool.starts_with("mcp__") || text::contains(script, "tools.mcp__")) {
    return subject::server;
  }
  if (tool.ends_with("_agent")) {
    return subject::subagent;
  }
  return text::is_listed(tool, "exec wait exec_command write_stdin shell shell_command")
             ? subject::shell
             : "";
}

void add_call(const Json& item, StepPage& page) {
  const std::string_view input = item[item.has("input") ? "input" : "arguments"].view();
  const std::string_view space = item["namespace"].view();
  const std::string_view tool = space.starts_with("mcp__") ? space : item["name"].view();
  page.add({.kind = kind::call,
            .subject = subject_of(tool, input),
            .id = item["call_id"].string(),
            .characters = characters_in(input)});
  for (const std::string_view part : {tool, input}) {
    for (size_t at = text::find(part, "mcp__"); at != text::npos;
         at = text::find(part, "mcp__", at + 1)) {
      page.add({.kind = kind::use,
                .subject = subject::server,
                .name = transcript::server_in(part.substr(at))});
    }
  }
  page.add_skills_read(input);
}

// Each is a line "- NAME: ...", among lines of other kinds.
void add_listing(std::string_view listing, StepPage& page) {
  for (const std::string_view line : text::lines(listing)) {
    steps::Step offer{.kind = kind::offer, .characters = characters_in(line) + 1};
    if (line.starts_with("- mcp__")) {
      offer.subject = subject::server;
      offer.name = transcript::server_in(line.substr(2));
    } else if (line.starts_with("- ") && line.ends_with("/SKILL.md)")) {
      // By its folder, which is all that a use shows.
      const std::string_view folder = line.substr(0, line.rfind('/'));
      offer.subject = subject::skill;
      offer.name = folder.substr(folder.find_last_of("/ ") + 1);
    }
    page.add(std::move(offer));
  }
}

void add_message_part(std::string_view role, std::string_view part, StepPage& page) {
  constexpr std::string_view heading = "# AGENTS.md instructions for ";
  if (role == "assistant") {
    page.add_text(subject::answer, characters_in(part));
  } else if (part.starts_with(heading)) {
    const std::string_view line = part.substr(0, part.find('\n'));
    page.add({.kind = kind::offer,
              .subject = subject::instructions,
              .name = text::format("{}/AGENTS.md", line.substr(heading.size())),
              .characters = characters_in(part)});
  } else if (text::starts_with_any(part, "<skills_instructions>|<tools>")) {
    add_listing(part, page);
  } else if (role == "user") {
    page.add_skills_read(part.starts_with("<skill>") ? part : "");
    page.add_text(part.starts_with('<') ? subject::notice : subject::prompt, characters_in(part));
  }
}

void add_item(const Json& item, StepPage& page) {
  const std::string_view type = item["type"].view();
  if (type.ends_with("_call")) {
    add_call(item, page);
  } else if (type.ends_with("_call_output")) {
    page.add({.kind = kind::result,
              .id = item["call_id"].string(),
              .characters = transcript::characters_of_content(item["output"])});
  } else if (type == "message") {
    for (const Json& part : item["content"].items()) {
      add_message_part(item["role"].view(), part["text"].view(), page);
    }
  }
}

// A reply's usage is written after its text and its calls.
bool add_late_reply(usage::Usage usage, int64_t time, StepPage& page) {
  usage.time = time;
  const auto is_of_reply = [](const steps::Step& step) {
    return step.kind == kind::call || step.kind == kind::use || step.subject == subject::answer;
  };
  if (!page.add_reply(std::move(usage))) {
    return false;
  }
  const auto last = page.steps.rbegin();
  std::rotate(last, last + 1, std::find_if_not(last + 1, page.steps.rend(), is_of_reply));
  return true;
}

// Earlier versions wrote no `token_usage_record`, only these events, and some of them twice.
bool take_token_count(const Json& info, transcript::Records& records, int64_t time,
                      StepPage& page) {
  if (info.is_null() || records.state.has("recorded")) {
    return true;
  }
  usage::Usage usage = figures_of(info["last_token_usage"]);
  usage.id = text::format("{} {}", records.state["thread"].view(),
                          info["total_token_usage"]["total_tokens"].integer());
  usage.model = records.state["model"].string();
  return add_late_reply(std::move(usage), time, page);
}

bool take_record(const Json& record, transcript::Records& records, StepPage& page) {
  const std::string_view type = record["type"].view();
  const Json payload = record["payload"];
  if (type == "session_meta" && !records.state.has("thread")) {
    records.state.set("thread", payload["id"].view()).set("subagent", is_subagent(payload));
  }
  page.context = records.state["subagent"].boolean() ? "subagent" : "";
  if (type == "token_usage_record") {
    records.state.set("recorded", true);
    return add_late_reply(usage_of(payload), records.time_of(record), page);
  }
  if (payload["type"].view() == "token_count") {
    return take_token_count(payload["info"], records, records.time_of(record), page);
  }
  if (type == "response_item") {
    add_item(payload, page);
  } else if (type == "compacted") {
    page.add({.kind = kind::compaction});
  } else if (type == "turn_context") {
    records.state.set("model", payload["model"].view());
  }
  for (const std::string& thread : threads_named(record)) {
    if (const auto path = file_of_thread(thread, records.time_of(record), records.path())) {
      page.related.push_back({.path = *path});
    }
  }
  return !type.empty() && payload.is_object();
}

bool is_own_record(const Json& record) {
  return record["payload"].is_object() &&
         text::is_listed(record["type"].view(),
                         "session_meta response_item event_msg turn_context token_usage_record");
}

} // namespace

steps::Read::Reply read_steps(const steps::Read::Request& request) {
  return transcript::read_step_page(request, {is_own_record, take_record});
}

} // namespace wolf::codex
