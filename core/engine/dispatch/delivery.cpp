#include "engine/dispatch/delivery.hpp"

#include "contracts/trim.hpp"
#include "formats/shown_tokens.hpp"
#include "util/text/format.hpp"
#include "util/text/shown.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <functional>

namespace wolf {
namespace {

// Some agents pass hook text on unlabelled.
constexpr std::string_view sender = "[openwolf] ";
constexpr size_t longest_denial = 4000;
// What stands in for a file, such as an outline, may need more room than a reason.
constexpr size_t longest_stand_in = 9000;
// Each hook reads its session's log, which must stay small.
constexpr size_t longest_logged_replacement = 16'000;

// `text`, cut to about `tokens` tokens.
std::string within_tokens(const std::string& text, int64_t tokens) {
  const int64_t size = text::estimate_tokens(text);
  return size <= tokens
             ? text
             : std::string(text::prefix_within(text, text.size() * static_cast<size_t>(tokens) /
                                                         static_cast<size_t>(size))) +
                   "…";
}

std::string redacted_or(Engine& engine, std::string_view text, TextKind kind,
                        std::string_view fallback) {
  try {
    const std::string safe = text::valid_utf8(text::trim(engine.redact(text, kind)));
    return safe.empty() ? std::string(fallback) : safe;
  } catch (const Error&) {
    return std::string(fallback);
  }
}

} // namespace

Delivery::Delivery(Engine& engine, const OwnedEvent& event, const ModuleReplies& replies)
    : engine_(engine), event_(event) {
  merge_denials(replies);
  if (denial_.empty()) {
    merge_replacements(replies);
    merge_notes(replies);
    return;
  }
  // An adapter may learn of a fresh context only from the call that is now denied.
  ModuleReplies openings;
  std::ranges::copy_if(replies, std::back_inserter(openings), [](const ModuleReply& reply) {
    return reply.event == EventKind::session_start;
  });
  if (!openings.empty()) {
    hold(fresh_notes(openings, held_notes()));
  }
}

host::DeliveryRecord& Delivery::add_entry(std::string_view channel, const std::string& module,
                                          std::string key, std::string_view sent) {
  entries_.push_back(
      {std::move(key), host::DeliveryRecord{.module = module,
                                            .channel = std::string(channel),
                                            .event = std::string(name_of(event_.kind)),
                                            .text = std::string(sent),
                                            .tokens = text::estimate_tokens(sent)}});
  return std::get<host::DeliveryRecord>(entries_.back().data);
}

void Delivery::merge_denials(const ModuleReplies& replies) {
  std::vector<Denial> denials;
  for (const ModuleReply& reply : replies) {
    denials.insert(denials.end(), reply.denials.begin(), reply.denials.end());
  }
  for (const Denial& denial : denials) {
    const bool withheld = !denial.withheld_path.empty();
    // A rule holds even when its text cannot be shown.
    const std::string reason = redacted_or(
        engine_, denial.reason, denial.kind,
        withheld ? "Not sent this time; ask again to get it."
                 : text::format("Denied by the {} module; `openwolf status` may say more.",
                                denial.module));
    std::string sent = std::string(denial_.empty() ? sender : "\n") +
                       text::shortened(reason, withheld ? longest_stand_in : longest_denial / 2);
    if (withheld && event_.note_limit != 0) {
      sent.resize(text::prefix_within(sent, event_.note_limit).size());
    }
    if (!denial_.empty() && denial_.size() + sent.size() > longest_denial) {
      break;
    }
    denial_ += sent;
    host::DeliveryRecord& entry =
        add_entry(withheld ? "withheld" : "denial", denial.module, denial.withheld_path, sent);
    if (withheld) {
      // A read that is refused anyway, or withheld twice over, is saved once at most.
      entry.saved = denials.size() == 1 ? denial.saved_tokens : 0;
    }
  }
}

void Delivery::merge_replacements(const ModuleReplies& replies) {
  for (const ModuleReply& reply : replies) {
    if (!reply.replacement) {
      continue;
    }
    try {
      replacement_ = engine_.redact(*reply.replacement, reply.replacement_kind);
    } catch (const Error&) {
      return;
    }
    // Stubs are no tool's result. They take the old results, and the notes on them, out of sight.
    if (event_.kind == EventKind::before_request) {
      entries_.push_back({std::string(trim::reset_key), host::Reset{}});
      return;
    }
    // It stands for what the agent would have shown, so only the difference is a cost or a saving.
    const int64_t original = shown_tokens(event_, event_.output);
    const int64_t growth = text::estimate_tokens(*replacement_) +
                           event_.framing_per_line * text::count_lines(*replacement_) - original;
    const std::string_view logged = text::prefix_within(*replacement_, longest_logged_replacement);
    // A note that is shown to be edited keeps its secrets; the log does not.
    const bool keeps_secrets = reply.replacement_kind == TextKind::editable_note ||
                               reply.replacement_kind == TextKind::filtered;
    host::DeliveryRecord& entry =
        add_entry("replacement", reply.module, event_.call_id,
                  keeps_secrets ? redacted_or(engine_, logged, TextKind::output, "") : logged);
    entry.cut = logged.size() < replacement_->size();
    entry.tokens = std::max<int64_t>(growth, 0);
    entry.saved = std::max<int64_t>(-growth, 0);
    entry.original = original;
    return;
  }
}

std::vector<Note> Delivery::held_notes() {
  SessionLog& log = engine_.session();
  const auto released = find_last<host::Released>(log, {.scope = Scope::context}, event_.actor);
  std::vector<Note> held;
  for (const auto& record : find_all<host::Held>(
           log, {.scope = Scope::context, .after = released ? released->position : 0},
           event_.actor)) {
    held.push_back({record.data.module, record.data.text, record.data.priority, record.key});
  }
  return held;
}

// The notes that have not been said, filtered, most important first, as far as the budget goes.
std::vector<Note> Delivery::fresh_notes(const ModuleReplies& replies,
                                        const std::vector<Note>& held) {
  std::vector<Note> offered;
  for (const ModuleReply& reply : replies) {
    offered.insert(offered.end(), reply.notes.begin(), reply.notes.end());
  }
  std::ranges::stable_sort(offered, std::greater(), &Note::priority);

  int64_t budget = engine_.hook_config()["note_budget_tokens"].integer();
  std::vector<Note> fresh;
  for (Note& note : offered) {
    note.once = host::key_of_note(note.module, note.once);
    const auto is_among = [&](const std::vector<Note>& notes) {
      return std::ranges::find(notes, note.once, &Note::once) != notes.end();
    };
    if ((budget <= 0 && !note.opens_context) ||
        (!note.once.empty() &&
         (is_among(held) || is_among(fresh) ||
          find_last<host::DeliveryRecord>(
              engine_.session(), {.key = note.once, .scope = Scope::context}, event_.actor)))) {
      continue;
    }
    note.text = redacted_or(engine_, note.text, note.kind, "");
    const int64_t tokens = text::estimate_tokens(note.text);
    if (note.text.empty()) {
      continue;
    }
    if (note.opens_context) {
      fresh.push_back(std::move(note));
    } else if (tokens <= budget || std::ranges::all_of(fresh, &Note::opens_context)) {
      note.text = within_tokens(note.text, budget);
      budget -= tokens;
      fresh.push_back(std::move(note));
    }
  }
  return fresh;
}

void Delivery::hold(const std::vector<Note>& notes) {
  for (const Note& note : notes) {
    entries_.push_back(
        {note.once,
         host::Held{.module = note.module, .text = note.text, .priority = note.priority}});
  }
}

void Delivery::send(const Note& note) {
  std::string sent = std::string(notes_.empty() ? sender : "\n") + note.text;
  if (event_.note_limit != 0 && notes_.size() + sent.size() > event_.note_limit) {
    if (!notes_.empty()) {
      return;
    }
    sent.resize(text::prefix_within(sent, event_.note_limit).size());
  }
  notes_ += sent;
  add_entry("note", note.module, note.once, sent);
}

void Delivery::merge_notes(const ModuleReplies& replies) {
  const bool any_offered =
      std::ranges::any_of(replies, [](const ModuleReply& reply) { return !reply.notes.empty(); });
  if (!any_offered && (!event_.can.note || held_notes().empty())) {
    return;
  }
  // Keeps parallel hooks from saying one note twice. Without the lock, that is the worst case.
  if (engine_.session().is_durable()) {
    lock_.emplace(engine_.session().path(), 200);
  }
  std::vector<Note> notes = held_notes();
  const std::vector<Note> fresh = fresh_notes(replies, notes);
  if (!event_.can.note) {
    return hold(fresh);
  }
  if (!notes.empty()) {
    entries_.push_back({"", host::Released{}});
  }
  notes.insert(notes.end(), fresh.begin(), fresh.end());
  std::ranges::stable_sort(notes, std::greater(), &Note::priority);
  for (const Note& note : notes) {
    send(note);
  }
}

void Delivery::book() {
  for (const Entry& entry : entries_) {
    std::visit([&](const auto& data) { engine_.session().append(event_.actor, entry.key, data); },
               entry.data);
  }
  lock_.reset();
}

} // namespace wolf
