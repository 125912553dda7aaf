#include "engine/dispatch/dispatch.hpp"

#include "contracts/awaited.hpp"
#include "engine/host/plugin.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf {
namespace {

// The `wolf_reply` that a module fills.
struct Collector : wolf_reply {
  Abilities can;
  ModuleReply* reply;
  mutable std::optional<TextKind> kind{};
};

const Collector& collector(const wolf_reply* handle) {
  return *static_cast<const Collector*>(handle);
}

std::string trimmed(wolf_str text) { return std::string(text::trim(abi::view(text))); }

void note(const wolf_reply* handle, wolf_str text, int32_t priority, wolf_str once) {
  ModuleReply& reply = *collector(handle).reply;
  reply.notes.push_back(
      {reply.module, trimmed(text), priority, std::string(abi::view(once)),
       reply.event == EventKind::session_start || reply.event == EventKind::subagent_start,
       collector(handle).kind.value_or(TextKind::prose)});
}

void deny(const wolf_reply* handle, wolf_str reason) {
  if (const Collector& self = collector(handle); self.can.deny) {
    self.reply->denials.push_back({.module = self.reply->module,
                                   .reason = trimmed(reason),
                                   .kind = self.kind.value_or(TextKind::prose)});
  }
}

void withhold(const wolf_reply* handle, wolf_str path, wolf_str notice, uint64_t tokens) {
  if (const Collector& self = collector(handle); self.can.withhold) {
    self.reply->denials.push_back({self.reply->module, trimmed(notice),
                                   std::string(abi::view(path)), tokens,
                                   self.kind.value_or(TextKind::prose)});
  }
}

void replace(const wolf_reply* handle, wolf_str output) {
  if (const Collector& self = collector(handle); self.can.replace) {
    self.reply->replacement = abi::view(output);
    self.reply->replacement_kind = self.kind.value_or(TextKind::output);
  }
}

void set_text_kind(const wolf_reply* handle, uint32_t kind) {
  collector(handle).kind = static_cast<TextKind>(kind);
}

bool wants_start(const Manifest& module, const OwnedEvent& event) {
  if (event.kind != EventKind::session_start) {
    return true;
  }
  const std::vector<std::string> sources = module.table()["start_sources"].strings();
  return (sources.empty() || std::ranges::count(sources, name_of(event.source)) > 0) &&
         !module.is_idle();
}

bool is_wanted(const Manifest& module, const OwnedEvent& event) {
  const bool is_success = !event.failed && name_of(event.kind).starts_with("after_");
  // A read within a longer command gets its notes, and costs no other module's loading.
  const bool is_glimpse =
      event.kind == EventKind::before_read && event.truncated && !event.command.empty();
  return module.hears(event) && !(is_glimpse && module.phase != Phase::guard) &&
         wants_start(module, event) && !(is_success && module.table()["failures_only"].boolean());
}

bool is_unawaited(Engine& engine, const Manifest& module, const OwnedEvent& event) {
  const std::string topic = module.name + std::string(Awaited::topic.substr(1));
  return name_of(event.kind).starts_with("after_") && module.table()["awaited_only"].boolean() &&
         !engine.session().last({.topic = topic, .key = event.call_id}, event.actor);
}

// Modules of any phase store their work when a turn, a context or a session ends.
bool records(const Manifest& module, const OwnedEvent& event) {
  return module.phase == Phase::record || event.kind == EventKind::turn_end ||
         event.kind == EventKind::compaction || event.kind == EventKind::session_end;
}

bool is_working(Engine& engine, const Manifest& module) {
  if (engine.is_active(module)) {
    return true;
  }
  if (engine.is_enabled(module)) {
    engine.tell_user(text::format("The {0} module is skipped because it crashed or hung. `openwolf "
                                  "modules enable {0}` tries it again.",
                                  module.name),
                     "fault:" + module.name);
  }
  return false;
}

// How the supervisor's history names this call.
std::string work_of(const Manifest& module, const OwnedEvent& event) {
  return text::format("{}@{}", module.name, name_of(event.kind));
}

} // namespace

ModuleReply ask(Engine& engine, const Manifest& module, const OwnedEvent& event) {
  const int64_t started = platform::monotonic_ns();
  ModuleReply reply{.module = module.name, .event = event.kind};
  const Collector handle{
      {sizeof(wolf_reply), note, deny, withhold, replace, set_text_kind}, event.can, &reply};
  engine.is_asked_to_go_on = false;
  try {
    engine.plugin(module).call(WOLF_MODULE_ID, &wolf_module::on_event, abi::LentEvent(event).get(),
                               &handle);
    reply.is_unfinished = engine.is_asked_to_go_on;
  } catch (const Error& error) {
    reply = {.module = module.name, .event = event.kind, .error = error.what()};
    // Finding a note or a store busy is no fault while the module can try again: at a later event,
    // or after a session's end once more where nobody waits.
    const bool is_busy = error.code() == ErrorCode::busy;
    const bool is_end = event.kind == EventKind::session_end;
    reply.is_unfinished = is_busy && is_end && !engine.is_later;
    if (!is_busy || (is_end && engine.is_later)) {
      engine.report(module.name, FaultKind::error,
                    text::format("failed on {}: {}", name_of(event.kind), error.what()));
    }
  }
  reply.duration_ns = platform::monotonic_ns() - started;
  return reply;
}

void dispatch(Engine& engine, const OwnedEvent& event, const std::vector<std::string>& finished,
              ModuleReplies& replies) {
  std::vector<const Manifest*> modules = engine.catalog().of_kind(PluginKind::module);
  std::erase_if(modules, [&](const Manifest* module) {
    return !is_wanted(*module, event) || is_unawaited(engine, *module, event) ||
           !is_working(engine, *module) ||
           (!engine.config().may_record() && records(*module, event)) ||
           std::ranges::count(finished, work_of(*module, event)) > 0;
  });
  // What a guard took out of a command's output, no later module keeps or shows.
  std::optional<OwnedEvent> guarded;
  size_t guard = 0;
  for (const Manifest* module : modules) {
    if (module->phase == Phase::advise && is_denied(replies)) {
      continue;
    }
    const ModuleReply& reply =
        replies.emplace_back(ask(engine, *module, guarded ? *guarded : event));
    if (reply.replacement && guarded) {
      replies[guard].replacement.reset();
    }
    if (reply.replacement && module->phase == Phase::guard &&
        event.kind == EventKind::after_shell) {
      guarded = event;
      guarded->output = *reply.replacement;
      guard = replies.size() - 1;
    }
    // A restart loses the replies so far, so a guard or adviser that said something runs again.
    if (module->phase == Phase::record ||
        (records(*module, event) && reply.notes.empty() && reply.denials.empty())) {
      supervisor::mark_finished(work_of(*module, event));
    }
  }
}

std::vector<std::string> modules_told_later(Engine& engine, const OwnedEvent& event) {
  std::vector<const Manifest*> modules = engine.catalog().of_kind(PluginKind::module);
  // The others prepare for the next events, from the notes as these leave them.
  std::ranges::stable_partition(
      modules, [](const Manifest* module) { return module->phase == Phase::record; });
  std::vector<std::string> names;
  for (const Manifest* module : modules) {
    if (std::ranges::count(module->later, event.kind) > 0 && wants_start(*module, event) &&
        is_working(engine, *module) && (engine.config().may_record() || !records(*module, event))) {
      names.push_back(module->name);
    }
  }
  return names;
}

bool is_denied(const ModuleReplies& replies) {
  return std::ranges::any_of(replies,
                             [](const ModuleReply& reply) { return !reply.denials.empty(); });
}

} // namespace wolf
