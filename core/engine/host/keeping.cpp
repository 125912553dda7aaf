#include "engine/host/keeping.hpp"

#include "engine/project/dry_run.hpp"
#include "engine/project/locations.hpp"
#include "engine/project/note_copies.hpp"
#include "engine/project/settling.hpp"
#include "util/platform/entries.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf {
namespace {

void close_home_to_others() {
  const auto info = platform::file_info(user_path(""));
  if (!info || (info->mode & 077U) == 0) {
    return;
  }
  platform::make_folder_private(user_path(""));
  for (const platform::FolderEntry& entry : platform::list_folder(user_path("state"))) {
    if (entry.type == platform::FileType::regular) {
      platform::make_file_private(user_path("state/" + entry.name));
    }
  }
}

} // namespace

void keep_private_folder(Engine& engine) {
  if (is_dry_run() || engine.is_rehearsal()) {
    return;
  }
  try {
    close_home_to_others();
    if (engine.has_project() && engine.can_write_state() && engine.project().can_write_private() &&
        engine.project().state_folders().is_settled) {
      copy_ignored_notes(engine.project());
      leave_trail(engine.project());
      take_in_backups(engine.project());
    }
  } catch (const Error& error) {
    engine.report("hook", FaultKind::error, error.what());
  }
}

bool is_time_to_keep(const OwnedEvent& event) {
  switch (event.kind) {
  case EventKind::prompt:
  case EventKind::session_end:
    return true;
  case EventKind::before_shell:
    return text::contains(event.command, "clean") || text::contains(event.command, "worktree");
  case EventKind::after_shell:
    return text::contains(event.command, "openwolf") || text::contains(event.command, ".wolf");
  case EventKind::after_write:
    return std::ranges::any_of(
        event.files, [](const OwnedFile& file) { return file.path.starts_with(".wolf/"); });
  default:
    return false;
  }
}

} // namespace wolf
