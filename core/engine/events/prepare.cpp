#include "engine/events/prepare.hpp"

#include "util/ignore/patterns.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/text_files.hpp"
#include "util/shell/commands.hpp"
#include "util/shell/effects.hpp"
#include "util/shell/plain_read.hpp"
#include "util/shell/plain_writes.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <ranges>

namespace wolf {
namespace {

// Empty for a path outside the project.
std::string project_path(const Project& project, std::string_view cwd, std::string_view path) {
  if (path.empty() || path.find('\0') != std::string_view::npos) {
    return "";
  }
  const std::string absolute =
      platform::join_path(platform::is_absolute(cwd) ? cwd : project.root(), path);
  if (auto inside = platform::relative_to(project.root(), platform::real_path(absolute))) {
    return std::move(*inside);
  }
  // The notes are the project's even if .wolf is a link to a folder elsewhere.
  const auto note = platform::relative_to(platform::real_path(project.wolf_path()),
                                          platform::real_path(absolute));
  return note ? ".wolf/" + *note : "";
}

// A shell's working folder is not always known, and its output may be cut, so a whole read counts
// only as far as the output is the file.
bool confirm_shell_read(const std::string& path, OwnedEvent& read) {
  const auto content = platform::read_file_start(path, read.output.size() + 4096);
  const std::string file = text::normalised(text::trim(content.value_or("")));
  const std::string shown = text::normalised(text::trim(read.output));
  if (!read.files.front().is_whole() || file == shown) {
    return true;
  }
  constexpr size_t telling_start = 64;
  read.truncated = true;
  // A note may have been piped through the filter, which takes out its private text.
  const size_t tag = text::contains(path, "/.wolf/") ? file.find('<') : file.npos;
  return text::contains(shown,
                        text::trim(std::string_view(file).substr(0, std::min(telling_start, tag))));
}

std::optional<OwnedEvent> read_through_shell(const Project& project, const OwnedEvent& event) {
  const bool before = event.kind == EventKind::before_shell;
  if (!before && (event.kind != EventKind::after_shell || event.failed)) {
    return std::nullopt;
  }
  const std::optional<shell::PlainRead> plain = shell::plain_read(event.command);
  const std::string path = plain ? project_path(project, event.cwd, plain->path) : "";
  const std::string absolute = project.absolute_path(path);
  if (!plain || path.empty() || !platform::is_file(absolute)) {
    return std::nullopt;
  }
  OwnedEvent read = event;
  read.kind = before ? EventKind::before_read : EventKind::after_read;
  read.files = {{.path = path, .first_line = plain->first_line, .last_line = plain->last_line}};
  return before || confirm_shell_read(absolute, read) ? std::optional(std::move(read))
                                                      : std::nullopt;
}

// A glob is followed in the last part of a path.
std::vector<std::string> files_matching(const std::string& path) {
  if (platform::is_file(path)) {
    return {path};
  }
  const std::string folder(platform::parent_of(path));
  const std::string glob(platform::file_name_of(path));
  std::vector<std::string> files;
  if (glob.find_first_of("*?[") == glob.npos) {
    return files;
  }
  try {
    const ignore::Patterns pattern("/" + glob);
    for (const auto& [name, type] : platform::list_folder(folder)) {
      if (type == platform::FileType::regular && (glob[0] == '.' || name[0] != '.') &&
          pattern.match(name, false) == ignore::Match::ignored) {
        files.push_back(platform::join_path(folder, name));
      }
    }
  } catch (const Error&) {
    // The shell cannot list that folder either.
  }
  return files;
}

// What a pipe, a list or a search shows of a file is not known, so nothing may stand in for it.
std::optional<OwnedEvent> reads_within(const Project& project, const OwnedEvent& event) {
  constexpr size_t most_operands = 32;
  constexpr size_t most_files = 8;
  if (event.kind != EventKind::before_shell) {
    return std::nullopt;
  }
  const std::string& folder = platform::is_absolute(event.cwd) ? event.cwd : project.root();
  const std::vector<std::string> words = shell::printed_paths(event.command);
  std::vector<OwnedFile> files;
  for (const std::string& word : words | std::views::take(most_operands)) {
    for (const std::string& file : files_matching(platform::join_path(folder, word))) {
      const std::string path = files.size() < most_files ? project_path(project, "", file) : "";
      if (!path.empty() && std::ranges::count(files, path, &OwnedFile::path) == 0) {
        files.push_back({.path = path});
      }
    }
  }
  if (files.empty()) {
    return std::nullopt;
  }
  OwnedEvent read = event;
  read.kind = EventKind::before_read;
  read.truncated = true;
  read.can.withhold = false;
  read.files = std::move(files);
  return read;
}

void place_files(const Project& project, OwnedEvent& event) {
  for (OwnedFile& file : event.files) {
    file.path = project_path(project, event.cwd, file.path);
    file.previous_path = project_path(project, event.cwd, file.previous_path);
    if (file.path.empty() && !file.previous_path.empty()) {
      file = {.path = file.previous_path, .change = Change::remove}; // Moved out of the project.
    }
  }
  std::erase_if(event.files, [](const OwnedFile& file) { return file.path.empty(); });
}

void widen_fragment(std::string_view content, OwnedFile& file) {
  const std::string old_text = text::normalised(file.removed);
  size_t at = old_text.empty() ? text::npos : text::find(content, old_text);
  if (at == text::npos) {
    return;
  }
  std::string removed;
  std::string added;
  while (at != text::npos && added.size() <= platform::default_size_limit) {
    const size_t start = at == 0 ? 0 : content.rfind('\n', at - 1) + 1;
    size_t copied = start;
    size_t end = at;
    // Further occurrences on the lines of this one belong to the same piece.
    while (at <= end && added.size() <= platform::default_size_limit) {
      added.append(content.substr(copied, at - copied)).append(file.added);
      copied = at + old_text.size();
      end = copied <= end ? end : std::min(content.find('\n', copied), content.size());
      at = file.edit == Edit::every_fragment ? text::find(content, old_text, copied) : text::npos;
    }
    added.append(content.substr(copied, end - copied)).append("\n");
    removed.append(content.substr(start, end - start)).append("\n");
  }
  file.removed = std::move(removed);
  file.added = std::move(added);
  file.edit = Edit::lines;
}

// Completes `added` and `removed` from the file as it stands. Replacing "debug" with "log" can add
// `console.log(`, and only the whole line shows that.
void complete_edit(const Project& project, OwnedFile& file) {
  if (file.edit == Edit::lines) {
    return;
  }
  const std::string path = project.absolute_path(file.path);
  std::optional<std::string> content;
  try {
    content = platform::read_text(path);
  } catch (const Error&) {
    return; // Too large or unreadable: modules judge the edit as the agent gave it.
  }
  if (file.edit == Edit::whole_file) {
    file.change = file.change == Change::remove ? Change::remove
                  : content                     ? Change::modify
                                                : Change::create;
    file.removed = std::move(content).value_or("");
  } else if (content) {
    widen_fragment(text::normalised(*content), file);
  }
}

void complete_edits(const Project& project, OwnedEvent& write) {
  for (OwnedFile& file : write.files) {
    complete_edit(project, file);
  }
}

// Only before the call, for the guards: afterwards nothing tells which of its commands ran.
std::optional<OwnedEvent> write_through_shell(const Project& project, const OwnedEvent& event) {
  if (event.kind != EventKind::before_shell) {
    return std::nullopt;
  }
  OwnedEvent write = event;
  write.kind = EventKind::before_write;
  for (shell::PlainWrite& each : shell::plain_writes(event.command)) {
    write.files.push_back({.path = std::move(each.path),
                           .change = Change::modify,
                           .edit = each.appends ? Edit::lines : Edit::whole_file,
                           .added = std::move(each.text)});
  }
  place_files(project, write);
  complete_edits(project, write);
  return write.files.empty() ? std::nullopt : std::optional(std::move(write));
}

// Whatever a command printed may be the text of a file that it names, as with `tail` or a pipe.
std::vector<OwnedFile> files_named_by(const Project& project, const OwnedEvent& event) {
  constexpr size_t longest_command = 4096;
  std::vector<OwnedFile> files;
  for (const shell::Command& command :
       shell::parse(std::string_view(event.command).substr(0, longest_command))) {
    for (const std::string& word : command.words) {
      const bool exists = platform::is_file(platform::join_path(event.cwd, word));
      const std::string path = exists ? project_path(project, event.cwd, word) : "";
      if (!path.empty() && std::ranges::count(files, path, &OwnedFile::path) == 0) {
        files.push_back({.path = path});
      }
    }
  }
  return files;
}

} // namespace

bool is_about_files(EventKind kind) {
  return kind == EventKind::before_read || kind == EventKind::after_read ||
         kind == EventKind::before_write || kind == EventKind::after_write;
}

std::vector<OwnedEvent> prepare_events(const Project& project, std::vector<OwnedEvent> events) {
  std::vector<OwnedEvent> prepared;
  for (OwnedEvent& event : events) {
    place_files(project, event);
    if (event.files.empty() && is_about_files(event.kind)) {
      continue;
    }
    if (event.kind == EventKind::before_write) {
      complete_edits(project, event);
    }
    std::optional<OwnedEvent> implied = read_through_shell(project, event);
    std::optional<OwnedEvent> reads = implied ? std::nullopt : reads_within(project, event);
    if (!implied) {
      implied = write_through_shell(project, event);
    }
    if (!implied && event.kind == EventKind::after_shell) {
      event.files = files_named_by(project, event);
    }
    prepared.push_back(std::move(event));
    if (reads) {
      prepared.push_back(std::move(*reads));
    }
    if (implied) {
      prepared.push_back(std::move(*implied));
    }
  }
  return prepared;
}

} // namespace wolf
