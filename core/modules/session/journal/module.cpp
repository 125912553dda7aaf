#include "formats/names.hpp"
#include "modules/session/journal/ageing.hpp"
#include "modules/session/journal/journal.hpp"
#include "modules/session/journal/memory_writer.hpp"

#include <openwolf/module.hpp>

namespace wolf::journal {
namespace {

class Journal final : public Module {
public:
  explicit Journal(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& /*reply*/) override { write_rows(host_, event); }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<open::Digest>(name, arguments)) {
      return answer<open::Digest>(digest_part(host_, *request));
    }
    if (asked<open::SessionSummary>(name, arguments)) {
      const std::string note(note_lacking_summary(host_));
      return answer<open::SessionSummary>({.missing = !note.empty(), .note = note});
    }
    if (asked<open::NotesCatchUp>(name, arguments)) {
      return answer<open::NotesCatchUp>(
          {.text = enter_waiting(host_) ? "Added the latest sessions to .wolf/memory.md.\n" : ""});
    }
    if (const auto request = asked<retention::Trim>(name, arguments)) {
      return answer<retention::Trim>(trim_memory(host_, *request));
    }
    if (const auto row = asked<AddRow>(name, arguments)) {
      add_row(host_, *row);
      return {};
    }
    if (asked<open::Init>(name, arguments)) {
      return host_.notes().create(knowledge::memory_file, new_memory)
                 ? answer<open::Init>({.created = {std::string(knowledge::memory_file)}})
                 : answer<open::Init>();
    }
    return Module::invoke(name, arguments);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::journal

WOLF_EXPORT_MODULE(wolf::journal::Journal)
