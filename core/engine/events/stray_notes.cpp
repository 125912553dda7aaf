#include "engine/events/stray_notes.hpp"

#include "engine/notes/note_files.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/shell/plain_read.hpp"
#include "util/shell/plain_writes.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf {
namespace {

std::vector<std::string> paths_about_to_be_used(const OwnedEvent& event) {
  std::vector<std::string> paths;
  if (event.kind == EventKind::before_read || event.kind == EventKind::before_write) {
    for (const OwnedFile& file : event.files) {
      paths.push_back(file.path);
    }
  } else if (event.kind == EventKind::before_shell && text::contains(event.command, ".wolf/")) {
    for (shell::PlainWrite& write : shell::plain_writes(event.command)) {
      paths.push_back(std::move(write.path));
    }
    if (std::optional<shell::PlainRead> read = shell::plain_read(event.command)) {
      paths.push_back(std::move(read->path));
    }
  }
  return paths;
}

} // namespace

void refuse_stray_note(const Project& project, const OwnedEvent& event, ModuleReplies& replies) {
  if (!project.is_borrowing() || !event.can.deny) {
    return;
  }
  for (const std::string& given : paths_about_to_be_used(event)) {
    const std::string path = platform::real_path(platform::join_path(event.cwd, given));
    const std::string name = platform::relative_to(project.root() + "/.wolf", path).value_or("");
    if (!name.empty() && !platform::is_file(path)) {
      const std::string reason =
          text::format("This worktree shares the main tree's notes, so .wolf/{} is at {}", name,
                       NoteFiles(project, nullptr).locate(name));
      replies.push_back({.module = "hook", .event = event.kind, .denials = {{"hook", reason}}});
      return;
    }
  }
}

} // namespace wolf
