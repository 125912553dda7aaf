#include "engine/notes/note_files.hpp"

#include "engine/notes/git_guard.hpp"
#include "engine/project/dry_run.hpp"
#include "engine/project/note_copies.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/replacing.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/secrets.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/line_ends.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <cstdlib>
#include <unordered_set>

namespace wolf {
namespace {

constexpr int most_tries = 20;

// The older tools lock with a file beside the note, and count it as stale after five seconds.
void wait_for_older_tools(const std::string& path) {
  for (int waited_ms = 0; waited_ms < 1000; waited_ms += 10) {
    const auto lock = platform::link_info(path + ".lock");
    if (!lock || std::abs(platform::now_ms() - lock->modified_ns / 1'000'000) > 5000) {
      return;
    }
    platform::sleep_ms(10);
  }
}

std::string_view first_line(std::string_view text) {
  const size_t end = text.find('\n');
  return text.substr(0, end == std::string_view::npos ? end : end + 1);
}

// Adding a line may give the one before it a line end, or take its BOM.
std::string_view bare(std::string_view line) { return text::trim_end(text::without_bom(line)); }

void require_readable(std::string_view name, std::string_view bytes) {
  if (name.ends_with(".md")) {
    text::require_line_feeds(bytes, text::format(".wolf/{}", name));
  }
}

// A link there may lead to a note or a document, which a cache would then replace.
void require_no_link_in_state(const Project& project, const std::string& path) {
  const auto inside = platform::relative_to(project.state_path(), path);
  if (inside && platform::real_path(path) !=
                    platform::join_path(platform::real_path(project.state_path()), *inside)) {
    throw Error(text::format(
        "{} is behind a link, and openwolf does not write through links; delete the link", path));
  }
}

// The names under "state/private/" stand for the files of the project's private folder.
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

// Locks it for all worktrees, and leaves it to the user alone.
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

} // namespace

std::string NoteFiles::shared_path(std::string_view name) const {
  const std::string relative = platform::normal_path(name);
  if (relative.empty() || platform::is_absolute(relative) || relative.starts_with("..")) {
    throw Error(text::format("'{}' is not the name of a file under .wolf/", name));
  }
  // A clone controls the links in .wolf/, so they may lead only to the project's own documents.
  std::string path = project_.wolf_path(relative);
  const std::string real = platform::real_path(path);
  if (real != path && !platform::relative_to(platform::real_path(project_.wolf_path()), real) &&
      !(platform::relative_to(project_.root(), real) && real.ends_with(".md"))) {
    throw Error(text::format(".wolf/{} is a link to {}, which is not a document of this project; "
                             "replace the link with a file",
                             relative, real));
  }
  return path;
}

std::string NoteFiles::own_copy_path(std::string_view name) const {
  return project_.local_path("views/" + platform::normal_path(name));
}

std::string NoteFiles::locate(std::string_view name) const {
  if (name.empty()) {
    return platform::normal_path(project_.wolf_path());
  }
  if (std::optional<std::string> path = private_path_of(project_, name)) {
    return std::move(*path);
  }
  std::string shared = shared_path(name);
  return project_.is_borrowing() && platform::is_file(own_copy_path(name)) ? own_copy_path(name)
                                                                           : shared;
}

std::optional<std::string> NoteFiles::read(std::string_view name) const {
  const std::optional<std::string> bytes = platform::read_text(locate(name));
  if (bytes) {
    require_readable(name, *bytes);
  }
  return bytes ? std::optional(redact_(text::normalised(*bytes))) : std::nullopt;
}

std::string NoteFiles::stamp(std::string_view name) const {
  return platform::file_stamp(project_.is_borrowing() || name.starts_with("state/private")
                                  ? locate(name)
                                  : project_.wolf_path(name));
}

std::string NoteFiles::with_new_lines_redacted(std::string_view before,
                                               std::string_view after) const {
  // Most edits add a few lines to a long file.
  const auto same = static_cast<size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  const size_t kept = before.substr(0, same).rfind('\n') + 1;
  std::string result(after.substr(0, kept));
  before.remove_prefix(kept);
  after.remove_prefix(kept);
  std::unordered_set<std::string_view> known;
  for (const std::string_view line : text::lines(before)) {
    known.insert(bare(line));
  }
  // From the first new line to the last of a run, so that a block of several lines stays whole.
  std::string fresh;
  while (!after.empty()) {
    const std::string_view line = first_line(after);
    after.remove_prefix(line.size());
    if (!known.contains(bare(line)) || (bare(line).empty() && !fresh.empty())) {
      fresh += line;
    } else {
      result.append(redact_(std::exchange(fresh, ""))).append(line);
    }
  }
  return result.append(redact_(fresh));
}

void NoteFiles::edit(std::string_view name, const NoteEditor& editor, EditOptions options,
                     int64_t patience_ms) const {
  const NoteEditor filtered = [&](std::optional<std::string_view> before) {
    std::optional<std::string> after = editor(before);
    return after && after != before && !options.verbatim
               ? with_new_lines_redacted(before.value_or(""), *after)
               : after;
  };
  if (const std::optional<std::string> path = private_path_of(project_, name)) {
    return edit_private_file(project_, *path, filtered, options, patience_ms);
  }
  const std::string path = shared_path(name);
  const bool would_show = !GitGuard::allows(project_, name, options.derived);
  if (would_show && (options.derived || GitGuard::mode() == GitGuard::Mode::pass_over)) {
    return;
  }
  std::optional<platform::FileLock> lock;
  if (project_.prepare_state()) {
    lock.emplace(project_.state_path(text::format("locks/{}.lock", platform::file_name_of(path))),
                 patience_ms);
  } else if (!is_dry_run() && platform::is_on_read_only_mount(project_.state_path())) {
    throw Error(text::format(
        "cannot change .wolf/{}: it is read-only here, as in the sandbox of an agent that was "
        "started below {}. Use openwolf's MCP tools, which run outside the sandbox, or start the "
        "agent in that folder",
        name, project_.root()));
  } else if (!is_dry_run()) {
    throw Error(text::format("cannot change .wolf/{}: {} cannot be written; check its permissions",
                             name, project_.state_path()));
  }
  if (lock && !*lock) {
    throw Error(ErrorCode::busy,
                text::format(".wolf/{} is being changed by another openwolf; try again", name));
  }
  wait_for_older_tools(path);

  // An editor knows none of our locks, so we start over on its text.
  for (int tries = 0; tries < most_tries; ++tries) {
    const std::string source = project_.is_borrowing() ? locate(name) : path;
    const std::optional<std::string> bytes = platform::read_file(source);
    const std::optional<std::string> before = platform::decoded(bytes);
    const std::optional<std::string> after = filtered(before);
    if (after && after != before && would_show) {
      throw Error(text::format("a hook may not change .wolf/{}, since git would show it", name));
    }
    if (!lock || !after || after == before) {
      return;
    }
    require_readable(name, platform::decoded(after).value_or(""));
    const std::string written = platform::encoded_like(bytes.value_or(""), *after);
    const std::string target =
        options.derived && project_.is_borrowing() ? own_copy_path(name) : path;
    require_no_link_in_state(project_, target);
    if (target != source || platform::relative_to(project_.state_path(), target)) {
      platform::write_file(target, written,
                           options.derived ? platform::Durability::cached
                                           : platform::Durability::synced);
      return renew_copy(project_, name);
    }
    if (platform::replace_unless_changed(target, bytes, written,
                                         name.ends_with(".json") ? platform::Appended::is_a_change
                                                                 : platform::Appended::is_kept,
                                         !options.derived)) {
      return renew_copy(project_, name);
    }
  }
  throw Error(text::format(".wolf/{} keeps being changed by another program; try again", name));
}

} // namespace wolf
