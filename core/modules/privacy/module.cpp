#include "lib/platform/paths.hpp"
#include "lib/platform/text_files.hpp"
#include "modules/privacy/note_access.hpp"
#include "modules/privacy/redact.hpp"

#include <openwolf/module.hpp>

namespace wolf::privacy {
namespace {

class Privacy final : public Module, public Filter {
public:
  explicit Privacy(Host host) : host_(host) {}

  std::string redact(std::string_view text) override { return privacy::redact(text); }

  std::string redact_as(std::string_view text, TextKind kind) override {
    return privacy::redact_as(text, kind);
  }

  void on_event(const Event& event, Reply& reply) override {
    for (const File& file : event.files) {
      if (!is_note(file.path)) {
        continue;
      }
      if (event.kind == EventKind::before_write) {
        guard_write(file, reply);
      } else if (event.can.replace && !event.failed && event.files.size() == 1) {
        filter_read(file, reply);
      }
    }
  }

private:
  // Unfiltered, which the host's notes service never is.
  std::string bytes_of(const File& note) const {
    // A worktree's notes may lie in the main tree.
    const std::string_view name = note.path.substr(note.path.find('/') + 1);
    return platform::read_text(platform::join_path(host_.notes().locate(), name)).value_or("");
  }

  // The result alone will not do: a range can lie inside a block and show neither tag.
  void filter_read(const File& note, Reply& reply) const {
    if (const auto lines = filtered_lines(bytes_of(note), note.first_line, note.last_line)) {
      reply.set_text_kind(TextKind::prose);
      reply.replace(*lines);
    }
  }

  void guard_write(const File& note, Reply& reply) const {
    const bool replaces = note.edit == Edit::whole_file || note.change == Change::create;
    if (replaces && note.change != Change::remove &&
        drops_private_block(bytes_of(note), note.added)) {
      reply.deny(std::string(note.path) +
                 " holds private text that is hidden from you, and writing the whole file would "
                 "delete it. Edit the lines that you want to change instead.");
    }
  }

  Host host_;
};

} // namespace
} // namespace wolf::privacy

WOLF_EXPORT_MODULE(wolf::privacy::Privacy)
