// Claude Code watches each file that it has written. Once the file's time of modification is later
// than the one it remembers, it quotes the changed lines and their neighbours to the model, and no
// hook sees that message. So for a note with private text, that time must never seem later.
#include "adapters/claude/events.hpp"

#include "adapters/common/agent/private_text.hpp"
#include "contracts/adapter_topics.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

#include <map>

namespace wolf::claude {
namespace {

constexpr int64_t ns_per_ms = 1'000'000;
// Longer than any session.
constexpr int64_t lead_ns = int64_t{400} * 86'400'000 * ns_per_ms;

int64_t modified_ns(const std::string& path) {
  return platform::file_info(path).value_or(platform::FileInfo()).modified_ns;
}

bool is_dated_ahead(int64_t time_ns) {
  return time_ns > platform::now_ms() * ns_per_ms + lead_ns / 2;
}

// Claude Code takes the time anew after the hooks of a write, and after those of a resumption.
void date_ahead(const std::string& path) {
  if (const int64_t time = modified_ns(path); !is_dated_ahead(time)) {
    platform::set_modified(path, time + lead_ns);
  }
}

void note_writes(const Host& host, const OwnedEvent& event) {
  for (const OwnedFile& file : event.files) {
    const std::string path = platform::join_path(event.cwd, file.path);
    if (!text::contains(path, "/.wolf/")) {
      continue;
    }
    const bool is_private = agent::ask_privacy<privacy::Holds>(host, {path});
    try {
      append(host.session(), path,
             NoteWritten{.is_private = is_private, .modified = modified_ns(path) / ns_per_ms});
    } catch (const Error&) {
      // The note then keeps the later time until it is written again.
    }
    if (is_private) {
      date_ahead(path);
    }
  }
}

} // namespace

void keep_private_changes_unseen(const Host& host, OwnedEvent& event) {
  std::map<std::string, NoteWritten> written;
  for (const auto& record : find_all<NoteWritten>(host.session())) {
    written[record.key] = record.data;
  }
  for (const auto& [path, write] : written) {
    const int64_t time = modified_ns(path);
    const int64_t seen_ms = write.modified;
    if (!write.is_private) {
      // Claude Code remembers the true time of a note that has got its private text since.
      if (time / ns_per_ms > seen_ms && agent::ask_privacy<privacy::Holds>(host, {path})) {
        if (platform::set_modified(path, seen_ms * ns_per_ms) && event.kind == EventKind::prompt) {
          event.files.push_back({.path = path, .change = Change::modify});
          event.can.deny = true;
        }
      }
    } else if (event.kind == EventKind::session_start && event.source == Source::resume) {
      date_ahead(path);
    } else if (event.kind != EventKind::prompt && is_dated_ahead(time)) {
      platform::set_modified(path, time - lead_ns);
    }
  }
  if (event.kind == EventKind::after_write) {
    note_writes(host, event);
  }
}

} // namespace wolf::claude
