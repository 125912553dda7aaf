#include "engine/dispatch/later.hpp"

#include "engine/dispatch/delivery.hpp"
#include "engine/dispatch/dispatch.hpp"
#include "engine/dispatch/notices.hpp"
#include "engine/host/keeping.hpp"
#include "engine/project/leftovers.hpp"
#include "engine/project/locations.hpp"
#include "engine/project/settling.hpp"
#include "engine/supervision/streams.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/launch.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/self.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"

#include <algorithm>

namespace wolf {
namespace {

constexpr std::string_view handed_on = "handed-on";
constexpr int64_t later_deadline_ms = 30'000;
// A module that never finishes is asked no longer than this.
constexpr int64_t longest_run_ms = 600'000;

// Projects share a few files, so that none has to be cleaned up. Worktrees of one project share
// one.
std::string hold_path(const Project& project) {
  const std::string name = text::content_hash(project.notes_private_path()).substr(0, 2);
  return user_path("later/" + name + ".lock");
}

template <class Names> size_t place_in(const Names& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw Error(text::format("'{}' is no part of an event", name));
  }
  return static_cast<size_t>(found - names.begin());
}

// It can carry no answer, so notes and notices wait for the session's next event.
OwnedEvent event_of(const LaterWork& work, const LaterEvent& later) {
  return {.kind = static_cast<EventKind>(place_in(event_names, later.kind) + 1),
          .source = static_cast<Source>(place_in(source_names, later.source)),
          .agent = work.agent,
          .session = work.session,
          .actor = later.actor,
          .cwd = later.cwd,
          .transcript = later.transcript,
          .text = later.text};
}

// The project may be moved or deleted at any moment, and a write would bring its folders back.
bool is_still_there(Engine& engine) {
  return platform::is_folder(engine.project().root()) &&
         (!engine.session().is_durable() || platform::is_file(engine.session().path()));
}

bool needs_housekeeping(const OwnedEvent& event) {
  return event.kind == EventKind::session_start || event.kind == EventKind::turn_end;
}

void keep_house(Engine& engine, const OwnedEvent& event) {
  if (event.kind == EventKind::session_start && engine.session().is_durable()) {
    try_to_record(engine, [&] { sweep_leftovers(engine.project()); });
    try_to_record(engine, [&] { sweep_removed_worktrees(engine.project()); });
    try_to_record(engine, [&] { sweep_records_of_removed_trees(engine.project()); });
  }
  if (needs_housekeeping(event)) {
    keep_private_folder(engine);
  }
}

ModuleReplies tell(Engine& engine, const OwnedEvent& event, const std::vector<std::string>& names) {
  ModuleReplies replies;
  engine.actor = event.actor;
  for (const std::string& name : names) {
    if (const Manifest* module = engine.catalog().find(name);
        module != nullptr && engine.is_active(*module) && is_still_there(engine)) {
      replies.push_back(ask(engine, *module, event));
    }
  }
  if (is_still_there(engine)) {
    try_to_record(engine, [&] { Delivery(engine, event, replies).book(); });
    notices_for(engine, event);
  }
  return replies;
}

std::vector<std::string> unfinished_in(const ModuleReplies& replies, EventKind kind) {
  std::vector<std::string> names;
  for (const ModuleReply& reply : replies) {
    if (reply.is_unfinished && reply.event == kind) {
      names.push_back(reply.module);
    }
  }
  return names;
}

// `finished` is what an earlier, interrupted run has been through.
ModuleReplies tell_each_once(Engine& engine, const LaterWork& work,
                             const std::vector<std::string>& finished) {
  engine.is_later = true;
  ModuleReplies all;
  for (const LaterEvent& later : work.events) {
    const OwnedEvent event = event_of(work, later);
    for (const std::string& name : later.modules) {
      if (const std::string step = text::format("{}@later-{}", name, later.kind);
          std::ranges::count(finished, step) == 0) {
        std::ranges::move(tell(engine, event, {name}), std::back_inserter(all));
        supervisor::mark_finished(step);
      }
    }
    if (is_still_there(engine)) {
      keep_house(engine, event);
      notices_for(engine, event);
    }
  }
  return all;
}

bool start_process(Engine& engine, const LaterWork& work) {
  const std::string path = hold_path(engine.project());
  if (!engine.hook_config()["background"].boolean() || engine.is_rehearsal() ||
      !engine.session().is_durable() || path.empty() || !platform::is_folder(user_path(""))) {
    return false;
  }
  try {
    // As its standard output, the hold is the new process's from its first moment.
    platform::start_detached({.command = {executable_path(), "hook", std::string(later_flag)}},
                             to_wire(work).dump(), platform::hold(path));
    return true;
  } catch (const Error&) {
    return false;
  }
}

} // namespace

LaterWork later_work_of(Engine& engine, const std::vector<OwnedEvent>& events,
                        const ModuleReplies& replies) {
  LaterWork work;
  for (const OwnedEvent& event : events) {
    if (!may_come_later(event.kind)) {
      continue;
    }
    LaterEvent later{.kind = std::string(name_of(event.kind)),
                     .source = std::string(name_of(event.source)),
                     .actor = event.actor,
                     .cwd = event.cwd,
                     .transcript = event.transcript,
                     .text = event.text,
                     .modules = modules_told_later(engine, event),
                     .unfinished = unfinished_in(replies, event.kind)};
    if (needs_housekeeping(event) || !later.modules.empty() || !later.unfinished.empty()) {
      work.events.push_back(std::move(later));
    }
  }
  if (!work.events.empty()) {
    work.root = engine.project().root();
    work.agent = events.back().agent;
    work.session = events.back().session;
  }
  return work;
}

ModuleReplies hand_on(Engine& engine, LaterWork work) {
  if (work.events.empty()) {
    return {};
  }
  // Without a session's end to wait for it, the process could be ended along with the agent.
  const Manifest& adapter = engine.catalog().get(PluginKind::adapter, work.agent);
  if (adapter.table()["ends_sessions"].boolean() && start_process(engine, work)) {
    return {};
  }
  if (!engine.is_rehearsal()) {
    supervisor::set_input(to_wire(work).dump());
    supervisor::mark_finished(handed_on);
  }
  ModuleReplies replies = tell_each_once(engine, work, {});
  bool is_unfinished = false;
  for (LaterEvent& later : work.events) {
    later.modules.clear();
    std::ranges::copy(unfinished_in(replies, event_of(work, later).kind),
                      std::back_inserter(later.unfinished));
    is_unfinished |= !later.unfinished.empty();
  }
  if (is_unfinished && !start_process(engine, work)) {
    for (const LaterEvent& later : work.events) {
      tell(engine, event_of(work, later), later.unfinished);
    }
  }
  return replies;
}

bool was_handed_on(const supervisor::History& history) {
  return std::ranges::count(history.finished, handed_on) > 0;
}

void run_later(Engine& engine, const LaterWork& work, const supervisor::History& history) {
  // Where the project has gone, the search ends at one around it.
  std::optional<Project> project = find_project(work.root);
  if (!project || project->root() != work.root) {
    return;
  }
  engine.open(std::move(project));
  engine.take_history(history);
  if (!engine.has_project()) {
    return;
  }
  engine.open_session_in_memory(work.agent, work.session);
  if (!platform::is_file(engine.session().path())) {
    return;
  }
  engine.open_session(work.agent, work.session);
  if (was_handed_on(history)) {
    supervisor::set_deadline(engine.patience_ms());
    tell_each_once(engine, work, history.finished);
    return;
  }
  engine.is_in_background = true;
  platform::set_environment(later_variable, "1");
  supervisor::set_deadline(later_deadline_ms);
  const ModuleReplies replies = tell_each_once(engine, work, history.finished);
  // A hook in the middle of an update may have kept the old manifests for the new program.
  const Catalog renewed(plugin_search_path(), Detail::for_hooks, Trust::nothing);
  streams::close();
  platform::enter_folder(user_path("")); // Windows deletes no folder that a process is in.

  const int64_t end_ns = platform::monotonic_ns() + longest_run_ms * 1'000'000;
  for (const LaterEvent& later : work.events) {
    const OwnedEvent event = event_of(work, later);
    std::vector<std::string> names = unfinished_in(replies, event.kind);
    std::ranges::copy(later.unfinished, std::back_inserter(names));
    while (!names.empty() && platform::monotonic_ns() < end_ns) {
      names = unfinished_in(tell(engine, event, names), event.kind);
    }
  }
}

void wait_for_later_work(const Project& project, int64_t most_ms) {
  // A program that a module runs there would wait for itself.
  const std::string path = platform::environment(later_variable).empty() ? hold_path(project) : "";
  const int64_t end_ns = platform::monotonic_ns() + most_ms * 1'000'000;
  while (!path.empty() && platform::is_held(path) && platform::monotonic_ns() < end_ns) {
    platform::sleep_ms(1);
  }
}

} // namespace wolf
