#include "modules/recall/recall/note_sources.hpp"

#include "contracts/host.hpp"
#include "formats/names.hpp"
#include "formats/salvage.hpp"
#include "modules/recall/recall/note_entries.hpp"
#include "util/git/folders.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/line_ends.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <map>

namespace wolf::recall {
namespace {

using knowledge::Origin;

constexpr std::string_view note_prefix = "note:";
// About half a second's work, well within a hook's deadline.
constexpr uint64_t largest_in_hook = 2U << 20U;

struct NoteFile {
  std::string name;
  std::string agent{}; // With `path`, only for native memory.
  std::string path{};
  std::string stamp{};

  std::string key() const { return text::format("{}{}:{}", note_prefix, agent, name); }
};

bool is_bug_log(std::string_view name) {
  return name.ends_with(".json") && text::contains(name, "buglog");
}

// An archived entry keeps the id that it had in the file that it came from.
Origin origin_of(const NoteFile& file) {
  if (!file.agent.empty()) {
    return Origin::native;
  }
  const std::string name = text::lower(file.name);
  for (const auto& [part, origin] : {std::pair{"cerebrum", Origin::cerebrum},
                                     {"memory", Origin::memory},
                                     {"status", Origin::status}}) {
    if (text::contains(name, part)) {
      return origin;
    }
  }
  return Origin::other;
}

// It lists files that may be long gone, and says nothing that anyone learned.
bool is_old_index(std::string_view name) { return name.starts_with("anatomy-"); }

void add_archives(const std::string& wolf, std::vector<NoteFile>& files) {
  for (std::vector<std::string> folders = {""}; !folders.empty();) {
    const std::string folder = std::move(folders.back());
    folders.pop_back();
    for (const auto& [name, type] : platform::list_folder(platform::join_path(wolf, folder))) {
      const std::string path = folder + name;
      const bool is_archived = path == knowledge::archive_folder || !folder.empty();
      if (type == platform::FileType::folder) {
        if (is_archived) {
          folders.push_back(path + "/");
        }
      } else if ((is_archived || text::contains(name, "-archive.")) && !is_old_index(name) &&
                 (platform::extension_of(name) == "md" || is_bug_log(path))) {
        files.push_back({path});
      }
    }
  }
}

// Git ignores a worktree's journal, so once the worktree is removed only this copy is left.
void add_worktrees_journals(const Host& host, std::vector<NoteFile>& files) {
  for (const platform::FolderEntry& tree :
       platform::list_folder(host.notes().locate("state/private") + "/trees")) {
    const std::string top = git::tree_holding(host.project_root()).value_or("");
    if (platform::is_folder(git::folders_of(top).common + "/worktrees/" + tree.name)) {
      continue;
    }
    for (const std::string_view name : {"memory.md", "state/memory-waiting.md"}) {
      files.push_back({text::format("state/private/trees/{}/notes/{}", tree.name, name)});
    }
  }
}

std::vector<NoteFile> note_files(const Host& host) {
  std::vector<NoteFile> files;
  for (const std::string_view name :
       {knowledge::status_file, knowledge::cerebrum_file, knowledge::buglog_file,
        knowledge::memory_file, knowledge::waiting_memory_file}) {
    files.push_back({std::string(name)});
  }
  add_archives(host.notes().locate(), files);
  add_worktrees_journals(host, files);
  for (NoteFile& file : files) {
    file.stamp = host.notes().stamp(file.name);
  }
  for (const NativeMemory& memory : native_memories(host)) {
    for (const std::string& name : memory.files) {
      const std::string path = platform::join_path(memory.folder, name);
      files.push_back(
          {std::string(native_prefix) + name, memory.agent, path, platform::file_stamp(path)});
    }
  }
  std::erase_if(files, [](const NoteFile& file) { return file.stamp.empty(); });
  return files;
}

std::string path_of(const Host& host, const NoteFile& file) {
  return file.path.empty() ? host.notes().locate(file.name) : file.path;
}

platform::FileInfo info_of(const Host& host, const NoteFile& file) {
  return platform::file_info(path_of(host, file)).value_or(platform::FileInfo());
}

struct Reading {
  std::vector<Entry> entries;
  std::string damage{};
  std::string stamp{};
};

Reading read_entries(const Host& host, const NoteFile& file) {
  const std::string bytes = platform::read_text(path_of(host, file)).value_or("");
  const auto redact = [&](std::string_view text) { return host.redact(text); };
  if (is_bug_log(file.name)) {
    const auto [json, damage] = knowledge::sound_buglog(bytes, file.name);
    return {entries_of_bugs(knowledge::read_buglog(json, redact)), damage};
  }
  text::require_line_feeds(bytes, file.path.empty() ? ".wolf/" + file.name : file.path);
  return {entries_of_markdown(redact(text::valid_utf8(text::normalised(bytes))), origin_of(file)),
          "", authored_stamp(bytes)};
}

// A source's stamp has up to three parts: that of its file, that of what people wrote in it, and a
// later one of the file at which that was still the same.
bool is_current(const Host& host, const Index& index, const NoteFile& file, const Source& known,
                const Pace& pace) {
  const std::vector<std::string_view> stamps = text::split(known.stamp, '|');
  if (stamps.size() < 2 || stamps[0] == file.stamp) {
    return stamps.size() >= 2;
  }
  // Hooks add rows to memory.md at every turn, and a prompt is never told those.
  if (!pace.is_hurried() || origin_of(file) != Origin::memory) {
    return false;
  }
  if (stamps.back() == file.stamp) {
    return true;
  }
  if (stamps[1] != authored_stamp(platform::read_text(path_of(host, file)).value_or(""))) {
    return false;
  }
  if (call<host::Later>(host)) {
    index.store().run("UPDATE sources SET stamp = ? WHERE id = ? AND stamp = ?",
                      {Verbatim{text::format("{}|{}|{}", stamps[0], stamps[1], file.stamp)},
                       known.id, Verbatim{known.stamp}});
  }
  return true;
}

bool can_wait(const Host& host, const NoteFile& file, const Pace& pace) {
  return pace.is_hurried() && (!pace.has_time() || info_of(host, file).size > largest_in_hook);
}

void store_entries(const Host& host, Index& index, const NoteFile& file, Reading& reading) {
  const int64_t written = info_of(host, file).modified_ns / 1'000'000;
  for (Entry& entry : reading.entries) {
    entry.time = written;
  }
  index.store().transaction([&] {
    Source source{.id = index.source(file.key()).id,
                  .key = file.key(),
                  .file = file.name,
                  .agent = file.agent,
                  .stamp = file.stamp + "|" + reading.stamp,
                  .damage = reading.damage};
    index.save(source);
    index.replace(source, reading.entries);
  });
}

} // namespace

NotesState index_notes(const Host& host, Index& index, const Pace& pace) {
  std::map<std::string, Source> unseen;
  for (Source& source : index.sources_starting(note_prefix)) {
    unseen.emplace(source.key, std::move(source));
  }
  NotesState state;
  for (const NoteFile& file : note_files(host)) {
    const Source known = unseen[file.key()];
    std::optional<Reading> reading;
    try {
      const bool has_changed = !is_current(host, index, file, known, pace);
      if (has_changed && can_wait(host, file, pace)) {
        state.stale.push_back(known.id);
      } else if (has_changed) {
        reading = read_entries(host, file);
      }
      if (const std::string& damage = reading ? reading->damage : known.damage; !damage.empty()) {
        state.problems.push_back(damage);
      }
      unseen.erase(file.key());
    } catch (const Error& error) {
      state.problems.emplace_back(error.what());
    }
    if (reading) {
      store_entries(host, index, file, *reading);
    }
  }
  for (const auto& gone : unseen) {
    if (gone.second.id != 0) {
      index.store().transaction([&] { index.remove(index.source(gone.first)); });
    }
  }
  return state;
}

std::vector<NativeMemory> native_memories(const Host& host) {
  std::vector<NativeMemory> memories;
  for (const auto& [agent, facts] :
       call_all<agent::NativeMemory>(host, {.root = host.project_root()})) {
    const std::string folder = facts.folder.value_or("");
    if (!platform::is_folder(folder)) {
      continue;
    }
    NativeMemory& memory = memories.emplace_back(NativeMemory{agent, folder, facts, {}});
    for (const auto& [name, type] : platform::list_folder(folder)) {
      if (type != platform::FileType::folder && platform::extension_of(name) == "md" &&
          !text::contains(name, ".bak")) {
        memory.files.push_back(name);
      }
    }
  }
  return memories;
}

} // namespace wolf::recall
