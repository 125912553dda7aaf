#include "engine/notes/private_notes.hpp"

#include "engine/project/dry_run.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/secrets.hpp"
#include "util/text/format.hpp"

namespace wolf {

std::optional<std::string> private_path_of(const Project& project, std::string_view name) {
  const auto inside = name.starts_with("state/")
                          ? platform::relative_to("state/private", platform::normal_path(name))
                          : std::nullopt;
  if (!inside) {
    return std::nullopt;
  }
  std::string path = project.private_path(*inside);
  if (platform::real_path(path) !=
      platform::join_path(platform::real_path(project.private_path()), *inside)) {
    throw Error(text::format("{} is behind a link, which is not followed; delete the link", path));
  }
  return path;
}

void edit_private_file(const Project& project, const std::string& path, const NoteEditor& editor,
                       EditOptions options, int64_t patience_ms) {
  if (is_dry_run()) {
    editor(platform::read_file(path));
    return;
  }
  if (!project.can_write_private()) {
    throw Error(
        path +
        " cannot be written; run this outside the agent's sandbox, or see `openwolf status`");
  }
  const std::string lock_path =
      project.private_path(text::format("locks/{}.lock", platform::file_name_of(path)));
  platform::try_make_private_folders(project.private_path("locks"));
  platform::try_make_private_file(lock_path);
  const platform::FileLock lock(lock_path, patience_ms);
  if (!lock) {
    throw Error(ErrorCode::busy, path + " is being changed by another openwolf; try again");
  }
  const std::optional<std::string> before = platform::read_file(path);
  if (const std::optional<std::string> after = editor(before); after && after != before) {
    platform::write_secret(path, *after,
                           options.derived ? platform::Durability::cached
                                           : platform::Durability::synced);
  }
}

} // namespace wolf
