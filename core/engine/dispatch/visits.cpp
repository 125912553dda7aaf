#include "engine/dispatch/visits.hpp"

#include "contracts/host.hpp"
#include "contracts/protected_paths.hpp"
#include "engine/dispatch/dispatch.hpp"
#include "engine/events/other_projects.hpp"
#include "engine/events/prepare.hpp"
#include "engine/events/stray_notes.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
#include "util/shell/effects.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf {
namespace {

std::string placed(const Project& project, std::string_view text) {
  return text::format("In {}: {}", project.root(), text);
}

bool is_note(const OwnedFile& file) { return file.path.starts_with(".wolf/"); }

// The guards do not hear a command that only names a file there, which it may still change.
ModuleReply judge_paths(Engine& engine, const OwnedEvent& event) {
  using cerebrum::JudgePaths;
  ModuleReply reply{.module = "", .event = event.kind};
  if (event.kind != EventKind::before_shell || !event.can.deny ||
      !platform::is_absolute(event.cwd)) {
    return reply;
  }
  const shell::Effects effects = shell::effects_of(event.command);
  try {
    if ((effects.writing == shell::Writing::likely || effects.restores) &&
        call<host::Offers>(engine, {.name = std::string(JudgePaths::name)})) {
      reply.module = engine.provider_of(JudgePaths::name).name;
      if (auto [denial] = call<JudgePaths>(engine, {event.command, event.cwd}); !denial.empty()) {
        reply.denials.push_back({.module = reply.module, .reason = std::move(denial)});
      }
    }
  } catch (const Error& error) {
    // The home project's guards must still run.
    engine.report("hook", FaultKind::error, error.what());
  }
  return reply;
}

} // namespace

Visits::Visits(Engine& home, const std::vector<OwnedEvent>& events,
               const supervisor::History& history)
    : home_(home), events_(events), history_(history) {
  const Project& own = home.project();
  for (const auto& [project, runs_there] : other_projects(&own, events)) {
    has_visited_ = true;
    visit(project, runs_there, false);
    if (!is_other_tree(own, project)) {
      continue;
    }
    const std::optional<std::string> inside = platform::relative_to(own.root(), project.root());
    if (inside) {
      inner_trees_.push_back(*inside + "/");
    }
    // The session takes the rules that it was told along, although that branch may lack them.
    const std::string notes = platform::normal_path(own.wolf_path());
    if ((inside || platform::relative_to(project.root(), platform::real_path(events.back().cwd))) &&
        platform::normal_path(project.wolf_path()) != notes && !is_denied(advice_)) {
      visit(Project(project.root(), notes), false, true);
    }
  }
}

void Visits::visit(const Project& project, bool runs_there, bool rules_only) {
  if (rules_only && events_.back().kind != EventKind::before_write &&
      events_.back().kind != EventKind::before_shell) {
    return;
  }
  Engine engine(home_.is_rehearsal() ? Purpose::rehearsal : Purpose::hook);
  engine.open(project);
  engine.take_history(history_);
  engine.open_session_in_memory(events_.back().agent, events_.back().session);
  const bool is_on = engine.shared_config()["enabled"].boolean();
  for (const OwnedEvent& event : events_) {
    if (is_on && !rules_only) {
      refuse_stray_note(project, event, advice_);
    }
  }
  for (OwnedEvent& event : is_on ? prepare_events(project, events_) : std::vector<OwnedEvent>()) {
    event.can.withhold = false;
    if (rules_only) {
      std::erase_if(event.files, is_note);
    }
    for (const Manifest* module : engine.catalog().of_kind(PluginKind::module)) {
      // A rule on commands is not for one that merely names a file there.
      const bool is_concerned =
          rules_only ? event.kind == EventKind::before_write
                     : runs_there || is_about_files(event.kind) || module->name == filter_name;
      if (module->phase == Phase::guard && is_concerned && module->hears(event) &&
          engine.is_active(*module)) {
        event.output = filtered_ ? *filtered_->replacement : event.output;
        take(project, ask(engine, *module, event), rules_only);
      }
    }
  }
  if (is_on && !runs_there && !is_denied(advice_)) {
    take(project, judge_paths(engine, events_.back()), rules_only);
  }
  for (std::string& notice : engine.config().notices()) {
    engine.tell_user(std::move(notice));
  }
  for (const Notice& notice : rules_only ? std::vector<Notice>() : engine.take_notices()) {
    home_.tell_user(placed(project, notice.text),
                    notice.once.empty() ? "" : project.root() + notice.once);
  }
}

void Visits::take(const Project& project, ModuleReply reply, bool rules_only) {
  if (rules_only) {
    reply.notes.clear();
  }
  if (reply.replacement) {
    filtered_ = {.module = reply.module,
                 .event = reply.event,
                 .replacement = std::exchange(reply.replacement, std::nullopt),
                 .replacement_kind = reply.replacement_kind};
  }
  for (Denial& denial : reply.denials) {
    denial.reason = rules_only ? denial.reason : placed(project, denial.reason);
  }
  for (Note& note : reply.notes) {
    note.text = placed(project, note.text);
    note.once = note.once.empty() ? "" : note.once + " " + project.root();
  }
  if (!reply.denials.empty() || !reply.notes.empty()) {
    advice_.push_back(std::move(reply));
  }
}

void Visits::drop_judged_writes(std::vector<OwnedEvent>& prepared) const {
  for (OwnedEvent& event : prepared) {
    std::erase_if(event.files, [&](const OwnedFile& file) {
      return event.kind == EventKind::before_write &&
             std::ranges::any_of(inner_trees_,
                                 [&](auto& tree) { return file.path.starts_with(tree); });
    });
  }
  std::erase_if(prepared, [](const OwnedEvent& event) {
    return event.kind == EventKind::before_write && event.files.empty();
  });
}

} // namespace wolf
