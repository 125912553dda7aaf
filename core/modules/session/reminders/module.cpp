// Speaks with the user's next prompt: at a turn's end, text would cost another model reply.
#include "contracts/host_topics.hpp"
#include "contracts/open.hpp"
#include "contracts/reminders.hpp"
#include "formats/names.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"

#include <openwolf/module.hpp>

#include <map>

namespace wolf::reminders {
namespace {

void add(Writes& writes, int64_t time) { writes.since = writes.count++ == 0 ? time : writes.since; }

Due work_of(const Session& log, int64_t least_edits) {
  Due work;
  for (const auto& write :
       find_all<host::EventRecord>(log, {.key = name_of(EventKind::after_write)})) {
    for (const auto& file : write.data.files) {
      if (!write.data.failed && !file.path.starts_with(".wolf/")) {
        add(work.all, write.time);
        if (file.change == name_of(Change::modify)) {
          add(work.edits[file.path], write.time);
        }
      }
    }
  }
  std::erase_if(work.edits, [&](const auto& each) { return each.second.count < least_edits; });
  return work;
}

class Reminders final : public Module {
public:
  explicit Reminders(Host host) : host_(host), least_(host.config()["after_writes"].integer()) {}

  // Looking takes the whole session log, so a prompt goes by what the last turn's end found.
  void on_event(const Event& event, Reply& reply) override {
    if (has_reminded()) {
      return;
    }
    const auto last = find_last<Due>(host_.session());
    const bool was_due = last && last->data.is_due;
    if (event.kind == EventKind::turn_end) {
      Due work = work_of(host_.session(), least_);
      work.is_due = !reminder(work).empty();
      if (work.is_due || was_due) {
        append(host_.session(), "", work.is_due ? work : Due());
      }
    } else if (const std::string note = was_due ? reminder(last->data) : ""; !note.empty()) {
      reply.note(note, {.priority = 35, .once = "reminder"});
    }
  }

private:
  std::string reminder(const Due& work) const {
    if (work.all.count < least_) {
      return "";
    }
    std::string note = of_unlogged_bug(work);
    note = note.empty() ? of_stale_status(work) : note;
    return note.empty() ? of_missing_summary() : note;
  }

  // In the whole session, where a note's own `once` lasts only until a compaction.
  bool has_reminded() const {
    return find_last<host::DeliveryRecord>(host_.session(),
                                           {.key = host::key_of_note("reminders", "reminder")})
        .has_value();
  }

  bool is_untouched_since(std::string_view note, int64_t time) const {
    // A file's time comes from a coarser clock than a record's.
    constexpr int64_t tick_ms = 10;
    const auto info = platform::file_info(host_.notes().locate(note));
    return info && info->modified_ns / 1'000'000 + tick_ms < time;
  }

  std::string of_unlogged_bug(const Due& work) const {
    for (const auto& [path, edits] : work.edits) {
      if (is_untouched_since(knowledge::buglog_file, edits.since)) {
        return text::format("You edited {} {} times. If that fixed a bug: `openwolf bug log "
                            "\"ERROR\" --root-cause \"...\" --fix \"...\"`.",
                            path, edits.count);
      }
    }
    return "";
  }

  std::string of_stale_status(const Due& work) const {
    return is_untouched_since(knowledge::status_file, work.all.since)
               ? ".wolf/STATUS.md is older than this session's changes; update it when the work "
                 "is done."
               : "";
  }

  std::string of_missing_summary() const {
    for (const auto& [plugin, summary] : call_all<open::SessionSummary>(host_)) {
      if (summary.missing) {
        return text::format("This session has no summary in .wolf/{}; replace its summary comment "
                            "when the work is done.",
                            summary.note);
      }
    }
    return "";
  }

  Host host_;
  int64_t least_;
};

} // namespace
} // namespace wolf::reminders

WOLF_EXPORT_MODULE(wolf::reminders::Reminders)
