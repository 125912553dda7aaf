#include "engine/dispatch/notices.hpp"

#include "contracts/host_topics.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/paths.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf {
namespace {

constexpr size_t longest_notice = 700;
constexpr size_t most_at_once = 5;
constexpr int64_t keep_logs_for_ms = 7LL * 24 * 60 * 60 * 1000;

void delete_old_logs(const std::string& folder) {
  for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
    const std::string path = platform::join_path(folder, entry.name);
    const auto info = platform::link_info(path);
    if (info && platform::now_ms() - info->modified_ns / 1'000'000 > keep_logs_for_ms) {
      platform::try_remove_file(path);
    }
  }
}

// It may quote the project, and the agent keeps it in its transcript.
std::string fit_to_show(Engine& engine, std::string_view notice) {
  std::string safe;
  try {
    safe = engine.redact(notice, TextKind::output);
  } catch (const Error&) {
    safe = "The privacy filter is not working, so no notes are sent. Run `openwolf status`.";
  }
  std::ranges::replace_if(
      safe, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return "openwolf: " + text::shortened(text::valid_utf8(text::one_line(safe)), longest_notice);
}

std::string gather(Engine& engine, const OwnedEvent& event) {
  const std::vector<Notice> raised = engine.take_notices();
  const std::string folder = engine.project().private_path("notices");
  if (raised.empty() &&
      !platform::is_file(
          SessionLog(folder, event.agent, event.session, SessionLog::Mode::memory_only).path())) {
    return "";
  }
  const bool can_write = engine.can_write_state() && !engine.is_rehearsal();
  SessionLog log(folder, event.agent, event.session,
                 can_write ? SessionLog::Mode::append : SessionLog::Mode::memory_only);
  std::optional<platform::FileLock> lock;
  if (log.is_durable()) {
    lock.emplace(log.path(), 200);
  } else if (event.kind != EventKind::session_start && !engine.is_rehearsal()) {
    return ""; // With no memory of what was said, only a start is sure not to repeat it.
  }
  for (const Notice& notice : raised) {
    const std::string key = text::content_hash(notice.once.empty() ? notice.text : notice.once);
    if (!find_last<host::Raised>(log, {.key = key}, "")) {
      log.append("", key, host::Raised{fit_to_show(engine, notice.text)});
      if (log.is_durable()) {
        delete_old_logs(folder);
      }
    }
  }
  std::vector<std::string> shown;
  for (const auto& notice : find_all<host::Raised>(log, {}, "")) {
    if (event.can.tell_user && shown.size() < most_at_once &&
        !find_last<host::Told>(log, {.key = notice.key}, "")) {
      log.append("", notice.key, host::Told{});
      shown.push_back(notice.data);
    }
  }
  return text::join(shown, "\n");
}

} // namespace

std::string notices_for(Engine& engine, const OwnedEvent& event) {
  try {
    return gather(engine, event);
  } catch (const Error&) {
    return event.can.tell_user && event.kind == EventKind::session_start
               ? "openwolf: This session cannot be recorded. Run `openwolf status`."
               : "";
  }
}

} // namespace wolf
