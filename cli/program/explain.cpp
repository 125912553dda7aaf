#include "cli/program/explain.hpp"

#include "cli/layout.hpp"
#include "engine/events/history.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

namespace wolf::cli {
namespace {

double milliseconds(int64_t nanoseconds) {
  const int64_t microseconds = nanoseconds / 1000;
  return static_cast<double>(microseconds) / 1000;
}

std::string filtered(Engine& engine, std::string_view text) {
  try {
    return engine.redact(text);
  } catch (const Error& error) {
    return error.what();
  }
}

Json abilities_of(const Abilities& can) {
  Json names = Json::array();
  for (const auto& [name, able] :
       {std::pair("note", can.note), std::pair("deny", can.deny), std::pair("replace", can.replace),
        std::pair("withhold", can.withhold)}) {
    if (able) {
      names.push(name);
    }
  }
  return names;
}

Json reply_entry(Engine& engine, const ModuleReply& reply) {
  Json said = Json::array();
  const auto add = [&](std::string_view kind, std::string_view text) {
    said.push(Json::object({{"kind", kind}, {"text", filtered(engine, text)}}));
  };
  for (const Note& note : reply.notes) {
    add("note", note.text);
  }
  for (const Denial& denial : reply.denials) {
    add(denial.withheld_path.empty() ? "deny" : "withhold", denial.reason);
  }
  if (reply.replacement) {
    add("replace", *reply.replacement);
  }
  if (!reply.error.empty()) {
    add("error", reply.error);
  }
  return Json::object(
      {{"name", reply.module}, {"ms", milliseconds(reply.duration_ns)}, {"replies", said}});
}

Json event_entry(Engine& engine, const OwnedEvent& event, const ModuleReplies& replies) {
  Json entry = Json::object({{"kind", name_of(event.kind)},
                             {"agent", event.agent},
                             {"session", event.session},
                             {"actor", event.actor},
                             {"can", abilities_of(event.can)}});
  for (const auto& [key, value] : history_entry(event, false).members()) {
    entry.set(key, value);
  }
  if (!event.command.empty()) {
    entry.set("command", filtered(engine, event.command));
  }
  Json modules = Json::array();
  for (const ModuleReply& reply : replies) {
    if (reply.event == event.kind) {
      modules.push(reply_entry(engine, reply));
    }
  }
  return entry.set("modules", modules);
}

std::string event_text(const Json& event) {
  std::vector<Row> facts;
  for (const auto& [key, value] : event.members()) {
    if (key != "kind" && key != "modules" && !(value.is_string() && value.view().empty())) {
      facts.push_back({key, value.is_string() ? text::one_line(value.view()) : value.dump()});
    }
  }
  std::vector<Row> modules;
  for (const Json& module : event["modules"].items()) {
    Row row = {module["name"].string(), text::format("{:.2f} ms", module["ms"].number())};
    for (const Json& said : module["replies"].items()) {
      row.push_back(said["kind"].string() + ": " +
                    text::shortened(text::one_line(said["text"].view()), 200));
      modules.push_back(std::exchange(row, {"", ""}));
    }
    if (module["replies"].empty()) {
      row.emplace_back("no reply");
      modules.push_back(row);
    }
  }
  return text::format("Event {}\n{}Modules\n{}\n", event["kind"].view(), table(facts, "  "),
                      modules.empty() ? "  none ran\n" : table(modules, "  "));
}

} // namespace

Result explanation_of(Engine& engine, const HookOutcome& outcome,
                      const supervisor::History& history, int64_t duration_ns) {
  std::string text;
  Json events = Json::array();
  for (const OwnedEvent& event : outcome.events) {
    const Json entry = event_entry(engine, event, outcome.replies);
    text += event_text(entry);
    events.push(entry);
  }
  Json failures = Json::array();
  for (const supervisor::Casualty& casualty : history.casualties) {
    failures.push(Json::object({{"name", casualty.plugin}, {"message", casualty.cause}}));
    text += text::format("{} {}, and was left out.\n", casualty.plugin, casualty.cause);
  }
  const std::string idle = filtered(engine, outcome.idle_because);
  text += idle.empty()
              ? text::format("Answer\n  {}\n",
                             outcome.answer.empty() ? "(none)" : text::trim(outcome.answer))
              : text::format("No answer: {}.\n", idle);
  text += text::format(
      "{:.2f} ms in all. This was a rehearsal: the session and the notes are unchanged.\n",
      milliseconds(duration_ns));
  return {Json::object({{"events", events},
                        {"failures", failures},
                        {"answer", outcome.answer},
                        {"idle_because", idle.empty() ? Json() : idle},
                        {"ms", milliseconds(duration_ns)}}),
          text};
}

} // namespace wolf::cli
