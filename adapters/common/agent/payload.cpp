#include "adapters/common/agent/payload.hpp"

#include "util/platform/files.hpp"
#include "util/platform/roots.hpp"
#include "util/shell/powershell.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf::agent {
namespace {

struct Moment {
  std::string_view name;
  EventKind kind;
  bool carries_notes = false;
  std::string_view text_field{};
};

// Text at Stop would force another reply, and at PreCompact it would land in the summary.
constexpr std::array<Moment, 6> moments = {{
    {"SessionStart", EventKind::session_start, true},
    {"UserPromptSubmit", EventKind::prompt, true, "prompt"},
    {"SubagentStart", EventKind::subagent_start, true},
    {"PreCompact", EventKind::compaction},
    {"Stop", EventKind::turn_end, false, "last_assistant_message"},
    {"SessionEnd", EventKind::session_end},
}};

// What the cell holds now; empty if that cannot be told.
std::string source_of_cell(const std::string& path, std::string_view id) {
  try {
    const Json notebook = Json::parse(text::without_bom(platform::read_file(path).value_or("{}")));
    size_t number = 0;
    for (const Json& cell : notebook["cells"].items()) {
      // Cells without an id go by their number.
      if (cell["id"].view() == id || id == "cell-" + std::to_string(number++)) {
        const Json source = cell["source"];
        return source.is_array() ? text::join(source.strings(), "") : source.string();
      }
    }
  } catch (const Error&) {
    // The tool will refuse it too.
  }
  return "";
}

} // namespace

uint32_t line_number(const Json& value) {
  return static_cast<uint32_t>(std::clamp<int64_t>(value.integer(), 0, INT32_MAX));
}

OwnedFile edit_of(const Json& path, const Json& removed, const Json& added,
                  const Json& everywhere) {
  const bool creates = removed.view().empty();
  const Edit edit = everywhere.boolean() ? Edit::every_fragment : Edit::fragment;
  return {.path = path.string(),
          .change = creates ? Change::create : Change::modify,
          .edit = creates ? Edit::whole_file : edit,
          .added = added.string(),
          .removed = removed.string()};
}

OwnedFile cell_edit_of(const Json& input, bool before) {
  const std::string path = input["notebook_path"].string();
  const std::string_view mode = input["edit_mode"].view();
  return {.path = path,
          .change = Change::modify,
          .added = mode == "delete" ? "" : input["new_source"].string(),
          .removed =
              before && mode != "insert" ? source_of_cell(path, input["cell_id"].view()) : ""};
}

std::vector<OwnedFile> files_mentioned(std::string_view prompt) {
  constexpr size_t most_files = 100;
  std::vector<OwnedFile> files;
  for (size_t at = prompt.find('@'); at != prompt.npos && files.size() < most_files;
       at = prompt.find('@', at + 1)) {
    if (at > 0 && !text::is_space(prompt[at - 1])) {
      continue;
    }
    std::string_view path = prompt.substr(at + 1, 1024);
    path = path.starts_with('"') ? path.substr(1, path.find_first_of("\"#", 1) - 1)
                                 : path.substr(0, path.find_first_of(" \t\r\n#"));
    path = path.substr(0, path.find_last_not_of(".,;:!?)'`") + 1);
    if (text::contains(path, ".")) {
      files.push_back({.path = std::string(path)});
    }
  }
  return files;
}

void describe_range(const Json& first, const Json& count, OwnedFile& file) {
  const uint32_t lines = line_number(count);
  if (const uint32_t start = std::max(line_number(first), 1U); start > 1 || lines > 0) {
    file.first_line = start;
    file.last_line = lines > 0 ? start + lines - 1 : 0;
  }
}

bool is_our_own(std::string_view prompt) { return prompt.starts_with("[openwolf] "); }

void pass_over() {
  throw Error(ErrorCode::not_offered, "the call is another agent's, which runs these hooks too");
}

bool describe_moment(const Json& payload, OwnedEvent& event) {
  const auto* moment = std::ranges::find(moments, payload["hook_event_name"].view(), &Moment::name);
  if (moment == moments.end()) {
    return false;
  }
  event.kind = moment->kind;
  event.can.note = moment->carries_notes;
  // A denial makes the turn go on, so only its first end takes one.
  event.can.deny = event.kind == EventKind::turn_end && !payload["stop_hook_active"].boolean();
  event.text = payload[moment->text_field].string();
  const Json cause = payload[event.kind == EventKind::session_end ? "reason" : "source"];
  for (const Source source : {Source::resume, Source::clear, Source::compact}) {
    event.source = cause.view() == name_of(source) ? source : event.source;
  }
  // A fork is a new session, but starts with the context of the one that it copies.
  event.source = cause.view() == "fork" ? Source::resume : event.source;
  return true;
}

std::string printed(Json output, const Answer& answer) {
  if (!answer.notice.empty()) {
    output.set("systemMessage", answer.notice);
  }
  return output.empty() ? "" : output.dump() + "\n";
}

std::string in_system_shell(std::string_view command) {
  return platform::is_windows ? shell::in_powershell(command) : std::string(command);
}

std::string printed_for(const Json& hook, std::string_view denial, const Answer& answer) {
  Json output = Json::object({{"hookEventName", hook}});
  if (!denial.empty()) {
    output.set("permissionDecision", "deny").set("permissionDecisionReason", denial);
  } else if (!answer.notes.empty()) {
    output.set("additionalContext", answer.notes);
  }
  return printed(
      output.size() == 1 ? Json::object() : Json::object({{"hookSpecificOutput", output}}), answer);
}

std::vector<OwnedEvent> compaction_then_start(OwnedEvent event) {
  event.kind = EventKind::compaction;
  event.can = {};
  std::vector<OwnedEvent> events = {event, std::move(event)};
  events.back().kind = EventKind::session_start;
  events.back().source = Source::compact;
  return events;
}

} // namespace wolf::agent
