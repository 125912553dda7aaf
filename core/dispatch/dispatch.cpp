#include "dispatch/dispatch.hpp"

#include "host/plugin.hpp"
#include "lib/platform/clock.hpp"
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"
#include "notes/note_files.hpp"

#include <algorithm>

namespace wolf {
namespace {

// The `wolf_reply` that a module fills.
struct Collector : wolf_reply {
  Abilities can;
  ModuleReply* reply;
};

const Collector& collector(const wolf_reply* handle) {
  return *static_cast<const Collector*>(handle);
}

std::string trimmed(wolf_str text) { return std::string(text::trim(abi::view(text))); }

void note(const wolf_reply* handle, wolf_str text, int32_t priority, wolf_str once) {
  ModuleReply& reply = *collector(handle).reply;
  reply.notes.push_back({reply.module, trimmed(text), priority, std::string(abi::view(once)),
                         reply.event == EventKind::session_start});
}

void deny(const wolf_reply* handle, wolf_str reason) {
  if (const Collector& self = collector(handle); self.can.deny) {
    self.reply->denials.push_back({self.reply->module, trimmed(reason)});
  }
}

void withhold(const wolf_reply* handle, wolf_str path, wolf_str notice, uint64_t tokens) {
  if (const Collector& self = collector(handle); self.can.withhold) {
    self.reply->denials.push_back(
        {self.reply->module, trimmed(notice), std::string(abi::view(path)), tokens});
  }
}

void replace(const wolf_reply* handle, wolf_str output) {
  if (const Collector& self = collector(handle); self.can.replace) {
    self.reply->replacement = abi::view(output);
  }
}

} // namespace

ModuleReply ask(Engine& engine, const Manifest& module, const OwnedEvent& event) {
  const int64_t started = platform::monotonic_ns();
  ModuleReply reply{.module = module.name, .event = event.kind};
  const Collector handle{{sizeof(wolf_reply), note, deny, withhold, replace}, event.can, &reply};
  try {
    engine.plugin(module).call(WOLF_MODULE_ID, &wolf_module::on_event, abi::LentEvent(event).get(),
                               &handle);
  } catch (const Error& error) {
    reply = {.module = module.name, .event = event.kind, .error = error.what()};
    // Finding a note busy is no fault while the module has a later event to try again at.
    if (!is_busy_note(error.what()) || event.kind == EventKind::session_end) {
      engine.report(module.name, FaultKind::error,
                    text::format("failed on {}: {}", name_of(event.kind), error.what()));
    }
  }
  reply.duration_ns = platform::monotonic_ns() - started;
  return reply;
}

void dispatch(Engine& engine, const OwnedEvent& event, const std::vector<std::string>& finished,
              Replies& replies) {
  for (const Manifest* module : engine.catalog().of_kind(PluginKind::module)) {
    if (!module->hears(event) || !engine.is_active(*module) ||
        (module->phase == Phase::advise && is_denied(replies))) {
      continue;
    }
    const std::string work = text::format("{}@{}", module->name, name_of(event.kind));
    if (std::ranges::find(finished, work) == finished.end()) {
      replies.push_back(ask(engine, *module, event));
    }
    if (module->phase == Phase::record) {
      supervisor::mark_finished(work);
    }
  }
}

bool is_denied(const Replies& replies) {
  return std::ranges::any_of(replies,
                             [](const ModuleReply& reply) { return !reply.denials.empty(); });
}

} // namespace wolf
