#include "engine/dispatch/hook_run.hpp"

#include "contracts/host_topics.hpp"
#include "contracts/results.hpp"
#include "engine/dispatch/delivery.hpp"
#include "engine/dispatch/dispatch.hpp"
#include "engine/dispatch/heartbeat.hpp"
#include "engine/dispatch/notices.hpp"
#include "engine/dispatch/visits.hpp"
#include "engine/events/history.hpp"
#include "engine/events/other_projects.hpp"
#include "engine/events/prepare.hpp"
#include "engine/events/stray_notes.hpp"
#include "engine/host/adapter_calls.hpp"
#include "engine/host/keeping.hpp"
#include "engine/project/settling.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf {
namespace {

bool is_blank(std::string_view payload) {
  return payload.size() <= 4096 && text::trim(payload).empty();
}

Json parse_payload(std::string_view adapter, std::string_view payload) {
  if (payload.size() > payload_limit) {
    throw Error(text::format("ignored a payload from {} larger than the limit of {} MB", adapter,
                             payload_limit >> 20U));
  }
  try {
    return Json::parse(payload);
  } catch (const Error& error) {
    throw Error(text::format("ignored a payload from {}: {}", adapter, error.what()));
  }
}

// Null if no module has replaced the result.
const std::string* replacement_in(const ModuleReplies& replies) {
  const auto found =
      std::ranges::find_if(replies, [](auto& reply) { return reply.replacement.has_value(); });
  return found == replies.end() ? nullptr : &*found->replacement;
}

bool only_withholds(const ModuleReplies& replies) {
  return is_denied(replies) && std::ranges::all_of(replies, [](const ModuleReply& reply) {
           return std::ranges::count(reply.denials, "", &Denial::withheld_path) == 0;
         });
}

// A digest quotes what the last turn left. And whatever runs the agent may end every process with
// it.
bool needs_earlier_work(const OwnedEvent& event) {
  return event.kind == EventKind::session_start || event.kind == EventKind::session_end;
}

std::string notice_alone(Plugin& adapter, const Call& call, std::string_view notice) {
  return encode(adapter, call, {.notes = {}, .denial = {}, .replacement = {}, .notice = notice});
}

} // namespace

HookRun::HookRun(Engine& engine, std::string adapter, std::vector<std::string> arguments,
                 supervisor::History history)
    : engine_(engine), adapter_(std::move(adapter)), arguments_(std::move(arguments)),
      history_(std::move(history)) {}

HookOutcome HookRun::run(std::string_view payload) {
  try {
    process(payload);
  } catch (const std::exception& error) {
    enter_project({});
    outcome_.idle_because = error.what();
    engine_.report(blamed_, FaultKind::error, error.what());
  }
  return std::move(outcome_);
}

// False if the call is another agent's, which runs this one's wiring. Then no project is opened, so
// nothing is recorded. Some agents take silence for a failed hook, and none objects to {}.
bool HookRun::find_origin(Plugin& adapter, const Call& call) {
  try {
    origin_ = locate(adapter, call);
    return true;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::not_offered) {
      throw;
    }
    outcome_.idle_because = error.what();
    outcome_.answer = "{}\n";
    return false;
  }
}

void HookRun::enter_project(const Origin& origin) {
  if (std::exchange(entered_, true)) {
    return;
  }
  std::optional<Project> project;
  for (const std::string& start : {origin.launch_folder, origin.cwd}) {
    project = project || start.empty() ? project : find_project(start);
  }
  if (origin.launch_folder.empty() && origin.cwd.empty()) {
    project = find_project(".");
  }
  engine_.open(std::move(project));
  engine_.take_history(history_);
}

// Null if it stopped an earlier run of this call.
const Manifest* HookRun::usable_adapter() {
  const Manifest& adapter = engine_.catalog().get(PluginKind::adapter, adapter_);
  const auto faults =
      std::ranges::count(history_.casualties, adapter.name, &supervisor::Casualty::plugin);
  return faults > 0 ? nullptr : &adapter;
}

bool HookRun::is_switched_on(const Manifest& adapter) {
  if (!engine_.shared_config()["enabled"].boolean()) {
    outcome_.idle_because = "the config says enabled = false";
  } else if (!engine_.is_active(adapter)) {
    outcome_.idle_because = "the adapter is disabled, or skipped because it failed before";
  }
  return outcome_.idle_because.empty();
}

void HookRun::offer_first_use(const Manifest& adapter) {
  if (engine_.has_project() || !on_first_use || !engine_.shared_config()["auto_init"].boolean() ||
      !engine_.shared_config()["enabled"].boolean() || !engine_.is_active(adapter)) {
    return;
  }
  if (const auto project =
          find_git_project(origin_.launch_folder.empty() ? origin_.cwd : origin_.launch_folder)) {
    on_first_use(*project);
  }
}

// Each restart gets less time, so that several hanging plugins stay within the agent's timeout.
void HookRun::set_deadline(size_t payload_size) const {
  const int64_t deadline = engine_.hook_config()["deadline_ms"].integer();
  const auto hangs = std::ranges::count(history_.casualties, true, &supervisor::Casualty::hung);
  supervisor::set_deadline(deadline / (1 + hangs) + static_cast<int64_t>(payload_size >> 14U));
}

void HookRun::open_session(const Manifest& adapter) {
  engine_.open_session(adapter.name, origin_.session);
  if (!engine_.session().is_durable() && engine_.config().may_record() && !engine_.is_rehearsal()) {
    engine_.report("hook", FaultKind::error,
                   "cannot write " + engine_.session().path() +
                       ", so that session is not recorded");
  }
}

std::vector<OwnedEvent> HookRun::events_in(Plugin& adapter, const Call& call) {
  std::vector<OwnedEvent> events = decode(adapter, call);
  for (OwnedEvent& event : events) {
    event.agent = adapter.manifest().name;
    event.session = origin_.session;
    event.cwd = event.cwd.empty() ? origin_.cwd : event.cwd;
  }
  return events;
}

// A session that was started outside any project can still work on one's files.
void HookRun::enter_project_of_files(Plugin& adapter, const Call& call) {
  if (engine_.has_project() || !engine_.shared_config()["enabled"].boolean() ||
      !platform::environment("OPENWOLF_PROJECT_DIR").empty()) {
    return;
  }
  engine_.open_session_in_memory(adapter_, origin_.session);
  const std::vector<OtherProject> owners = other_projects(nullptr, events_in(adapter, call));
  const auto entered = std::ranges::find_if(owners, &OtherProject::runs_there);
  if (!owners.empty()) {
    engine_.open((entered == owners.end() ? owners.front() : *entered).project);
  }
}

void HookRun::handle_all(const std::vector<OwnedEvent>& events) {
  ModuleReplies& replies = outcome_.replies;
  const Visits visits(engine_, events, history_);
  replies = visits.advice();
  for (const OwnedEvent& event : events) {
    refuse_stray_note(engine_.project(), event, replies);
  }
  outcome_.events = prepare_events(engine_.project(), events);
  visits.drop_judged_writes(outcome_.events);
  std::vector<ShellChanges> found;
  for (OwnedEvent& event : outcome_.events) {
    if (visits.filtered()) {
      event.output = *visits.filtered()->replacement;
      event.truncated |= event.kind == EventKind::after_read;
    }
    handle_with_changes(event, found);
  }
  for (const ShellChanges& changes : found) {
    tell_of(changes);
    outcome_.events.insert(outcome_.events.begin(), changes.write);
  }
  // Last, since any other replacement was made from it.
  if (visits.filtered()) {
    replies.push_back(*visits.filtered());
  }
  if (outcome_.events.empty() && visits.has_visited()) {
    outcome_.events.push_back(events.back());
    outcome_.events.back().files.clear();
  }
}

void HookRun::handle_with_changes(OwnedEvent& event, std::vector<ShellChanges>& found) {
  const bool ends_command = event.kind == EventKind::after_shell;
  if (ends_command) {
    handle(event);
  }
  engine_.actor = event.actor;
  try_to_record(engine_, [&] {
    if (std::optional<ShellChanges> changes = look_for_changes(engine_, event)) {
      handle(found.emplace_back(std::move(*changes)).write);
    }
  });
  if (!ends_command) {
    handle(event);
  }
}

// A note would be dropped beside a denial, and would come too late after a turn's end.
void HookRun::tell_of(const ShellChanges& changes) {
  if (changes.report.empty()) {
    return;
  }
  const OwnedEvent& event = outcome_.events.back();
  ModuleReply reply{.module = changes.module, .event = changes.write.kind};
  if (is_denied(outcome_.replies) || (event.kind == EventKind::turn_end && event.can.deny)) {
    reply.denials.push_back({.module = changes.module, .reason = changes.report});
  } else {
    reply.notes.push_back({changes.module, changes.report, 90, ""});
  }
  outcome_.replies.push_back(std::move(reply));
}

void HookRun::process(std::string_view payload) {
  if (is_blank(payload)) {
    outcome_.idle_because = "there is no payload on standard input";
    return;
  }
  const Manifest* manifest = usable_adapter();
  if (manifest == nullptr) {
    enter_project({});
    outcome_.idle_because = "the adapter crashed or hung";
    return;
  }
  const Call call{parse_payload(adapter_, payload), Json::array_of(arguments_)};
  blamed_ = manifest->name;
  Plugin& adapter = engine_.plugin(*manifest);
  if (!find_origin(adapter, call)) {
    return;
  }
  enter_project(origin_);
  offer_first_use(*manifest);
  if (std::ranges::count(history_.finished, "answer") > 0) {
    return;
  }
  enter_project_of_files(adapter, call);
  if (!engine_.has_project()) {
    outcome_.idle_because = "no .wolf/ folder here or above";
    for (const Notice& refusal : engine_.take_notices()) {
      outcome_.idle_because = refusal.text;
      // With no log of what was said, only a start is sure not to repeat it.
      if (const std::vector<OwnedEvent> events = decode(adapter, call);
          !events.empty() && events.back().kind == EventKind::session_start &&
          events.back().can.tell_user) {
        outcome_.answer = notice_alone(adapter, call, "openwolf: " + text::one_line(refusal.text));
      }
    }
    return;
  }
  for (std::string& notice : engine_.config().notices()) {
    engine_.tell_user(std::move(notice));
  }
  if (!is_switched_on(*manifest)) {
    return only_tell_user(adapter, call);
  }
  set_deadline(payload.size());
  open_session(*manifest);
  const std::vector<OwnedEvent> events = events_in(adapter, call);
  if (std::ranges::any_of(events, needs_earlier_work)) {
    wait_for_later_work(engine_.project(), engine_.patience_ms());
  }
  handle_all(events);
  if (outcome_.events.empty()) {
    outcome_.idle_because = "the payload holds no event of this project";
    return;
  }
  if (std::ranges::any_of(outcome_.events, is_time_to_keep)) {
    keep_private_folder(engine_);
  }
  answer(adapter, call);
  outcome_.later = later_work_of(engine_, outcome_.events, outcome_.replies);
}

// A switch that is off may be so by a fault in the config.
void HookRun::only_tell_user(Plugin& adapter, const Call& call) {
  if (engine_.config().notices().empty()) {
    return;
  }
  engine_.open_session_in_memory(adapter_, origin_.session);
  if (std::vector<OwnedEvent> events = decode(adapter, call); !events.empty()) {
    events.back().agent = adapter_;
    events.back().session = origin_.session;
    outcome_.answer = notice_alone(adapter, call, notices_for(engine_, events.back()));
  }
}

void HookRun::handle(OwnedEvent& event) {
  SessionLog& log = engine_.session();
  // Withholding promises that asking again works, and that takes a memory of this session.
  event.can.withhold &=
      event.can.deny && (log.is_durable() || engine_.is_rehearsal()) && !event.session.empty();
  engine_.actor = event.actor;
  if (empties_context(event)) {
    try_to_record(engine_, [&] { log.append(event.actor, "", host::Reset{}); });
  }
  if (event.kind == EventKind::session_start && log.is_durable()) {
    try_to_record(engine_, [&] {
      if (std::string notice = unused_records_notice(engine_.project()); !notice.empty()) {
        engine_.tell_user(std::move(notice));
      }
    });
  }
  // A read through the shell whose output has been replaced did not show the file.
  event.truncated |= replacement_in(outcome_.replies) != nullptr;
  dispatch(engine_, event, history_.finished, outcome_.replies);

  const std::string work = text::format("@{}", name_of(event.kind));
  // A request is no step of the session, and there is one for each.
  if (event.kind != EventKind::before_request && std::ranges::count(history_.finished, work) == 0) {
    try_to_record(engine_, [&] {
      const auto redact = [&](std::string_view text) { return engine_.redact(text); };
      // A denied command may spell out a private rule. The denial names any other.
      const std::string command = is_denied(outcome_.replies) ? "" : logged_command(event, redact);
      log.append(host::EventRecord::topic, event.actor, name_of(event.kind),
                 history_entry(event, is_denied(outcome_.replies), replacement_in(outcome_.replies),
                               command));
      if (log.is_durable()) {
        record_firing(engine_.project(), event.agent, event.kind);
      }
    });
    supervisor::mark_finished(work);
  }
}

void HookRun::answer(Plugin& adapter, const Call& call) {
  Delivery delivery(engine_, outcome_.events.back(), outcome_.replies);
  const std::string notice = notices_for(engine_, outcome_.events.back());
  if (const OwnedEvent& event = outcome_.events.back();
      !event.command.empty() && only_withholds(outcome_.replies)) {
    try_to_record(engine_, [&] {
      engine_.session().append(event.actor, event.call_id, host::Withholding{});
    });
  }
  outcome_.answer =
      encode(adapter, call, {delivery.notes(), delivery.denial(), delivery.replacement(), notice});
  try_to_record(engine_, [&] { delivery.book(); });
  supervisor::mark_finished("answer");
}

} // namespace wolf
