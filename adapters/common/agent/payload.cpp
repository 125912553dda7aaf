#include "adapters/common/agent/payload.hpp"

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

} // namespace wolf::agent
