#include "engine/changes/look.hpp"

#include "contracts/changes.hpp"
#include "contracts/host.hpp"
#include "engine/changes/comparison.hpp"
#include "formats/names.hpp"
#include "util/git/folders.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace wolf {
namespace {

// Beyond this, walking the project after each command would be felt.
constexpr uint64_t most_files_walked_at_once = 20'000;
constexpr uint64_t most_bytes_read_again = 8U << 10U;
// A record of the session's log must stay small.
constexpr size_t most_files_logged = 200;
constexpr size_t most_files_counted = 2000;

enum class Occasion : uint8_t {
  none,
  after_writing, // A command that is likely to write has ended.
  catching_up,   // Only if a command that may have written has not been looked at.
  taking_stock,  // What has changed by now is not the work of the commands to come.
};

Occasion occasion_of(const OwnedEvent& event, Engine& engine) {
  if (event.kind == EventKind::prompt) {
    return Occasion::taking_stock;
  }
  if (event.kind == EventKind::turn_end || event.kind == EventKind::session_end) {
    return Occasion::catching_up;
  }
  if (event.kind != EventKind::before_shell && event.kind != EventKind::after_shell) {
    return Occasion::none;
  }
  const shell::Effects effects = shell::effects_of(event.command);
  const bool writes = effects.writing == shell::Writing::likely;
  if (event.kind == EventKind::after_shell) {
    return writes || effects.restores ? Occasion::after_writing : Occasion::none;
  }
  // The hooks were added in the middle of a turn, so no prompt has taken stock.
  if (writes && !SnapshotFile(engine.project(), engine.session().path()).exists()) {
    return Occasion::taking_stock;
  }
  // Afterwards, the changes would look like git's own.
  return effects.stages || effects.restores ? Occasion::catching_up : Occasion::none;
}

// Has the rules judge `changes`, and count what the files hold of which git has no copy.
void judge_changes(Engine& engine, std::vector<ChangedFile> files, Snapshot& snapshot,
                   ShellChanges& found) {
  using cerebrum::JudgeChanges;
  const std::string stamp =
      "@" + platform::file_stamp(engine.project().wolf_path(knowledge::cerebrum_file));
  const bool has_new_rules = std::exchange(snapshot.rules_stamp, stamp) != stamp;
  if (!call<host::Offers>(engine, {.name = std::string(JudgeChanges::name)})) {
    return;
  }
  const size_t changed = files.size();
  std::vector<std::string> judged;
  judged.reserve(changed);
  for (const ChangedFile& file : files) {
    judged.push_back(file.path);
  }
  std::ranges::sort(judged);
  for (auto& [path, seen] : snapshot.files) {
    seen.tally = has_new_rules ? "" : seen.tally;
    if (seen.tally.empty() && (seen.blob.empty() || seen.hash != seen.blob) &&
        files.size() < changed + most_files_counted && !std::ranges::binary_search(judged, path) &&
        text::valid_utf8(path) == path) {
      files.push_back({.path = path});
    }
  }
  if (files.empty()) {
    return;
  }
  found.module = engine.provider_of(JudgeChanges::name).name;
  auto [tallies, report] = call<JudgeChanges>(engine, {found.write.session, files});
  found.report = std::move(report);
  for (size_t at = 0; at < std::min(files.size(), tallies.size()); ++at) {
    if (const auto seen = snapshot.files.find(files[at].path); seen != snapshot.files.end()) {
      seen->second.tally = std::move(tallies[at]);
    }
  }
}

OwnedEvent write_of(const std::vector<ChangedFile>& changes, const OwnedEvent& event) {
  OwnedEvent write{.kind = EventKind::after_write,
                   .can = {.note = event.can.note},
                   .agent = event.agent,
                   .session = event.session,
                   .actor = event.actor,
                   .call_id = "shell-changes", // No module awaits it as the end of its own call.
                   .cwd = event.cwd,
                   .transcript = event.transcript};
  for (const ChangedFile& file : changes | std::views::take(most_files_logged)) {
    const auto kind = std::ranges::find(change_names, file.change) - change_names.begin();
    write.files.push_back({.path = file.path,
                           .change = static_cast<Change>(kind),
                           .previous_path = file.previous_path});
  }
  return write;
}

bool may_look(Engine& engine) {
  // A folder that `openwolf run` serves can be the whole home folder.
  return engine.session().is_durable() && engine.config().may_record() &&
         (!engine.project().is_borrowing() || git::tree_holding(engine.project().root()));
}

} // namespace

std::optional<ShellChanges> look_for_changes(Engine& engine, const OwnedEvent& event) {
  const Occasion occasion = occasion_of(event, engine);
  if (occasion == Occasion::none || !may_look(engine)) {
    return std::nullopt;
  }
  SessionLog& log = engine.session();
  const host::Looked last =
      find_last<host::Looked>(log, {}, "").value_or(Logged<host::Looked>()).data;
  const bool is_after = occasion == Occasion::after_writing;
  const ShellRuns runs(log, last.position, is_after ? std::string_view(event.command) : "");
  const bool only_named = is_after && (last.gave_up || last.files > most_files_walked_at_once);
  const bool is_given_up = last.gave_up && !is_after;
  if (is_given_up || (occasion != Occasion::taking_stock && !runs.has_ended_any())) {
    // Or the next look would read all these events again.
    if (runs.settled() > last.position + most_bytes_read_again) {
      log.append(
          "", "",
          host::Looked{.position = runs.settled(), .files = last.files, .gave_up = last.gave_up});
    }
    return std::nullopt;
  }
  if (only_named && event.files.empty()) {
    return std::nullopt;
  }

  const SnapshotFile file(engine.project(), log.path());
  Snapshot snapshot = file.exists() || runs.has_ended_any() ? file.read() : file.read_latest();
  Comparison comparison(engine.project().root(), snapshot, runs);
  if (only_named) {
    for (const OwnedFile& named : event.files) {
      comparison.visit(named.path, platform::link_info(engine.project().absolute_path(named.path))
                                       .value_or(platform::FileInfo()));
    }
  } else if (!comparison.walk()) {
    log.append("", "", host::Looked{.position = runs.settled(), .gave_up = true});
    engine.tell_user("This project is too large to search for what shell commands change. In this "
                     "session, only the files that a command names are checked.");
    return std::nullopt;
  }

  ShellChanges found;
  if (occasion != Occasion::catching_up || comparison.differs_by_a_command()) {
    const bool is_last = event.kind != EventKind::before_shell && !is_after && event.actor.empty();
    std::vector<ChangedFile> changes = comparison.take(is_last);
    std::erase_if(changes, [](auto& each) { return text::valid_utf8(each.path) != each.path; });
    found.write = write_of(changes, event);
    const std::string rules_stamp = snapshot.rules_stamp;
    judge_changes(engine, std::move(changes), snapshot, found);
    // If this fails nothing is reported, or the same change would be at every turn's end.
    if (comparison.differs() || !found.module.empty() || rules_stamp != snapshot.rules_stamp ||
        !file.exists()) {
      file.write(snapshot);
    }
  }
  if (!only_named) {
    log.append("", "", host::Looked{.position = runs.settled(), .files = snapshot.files.size()});
  }
  return found.write.files.empty() ? std::nullopt : std::optional(std::move(found));
}

} // namespace wolf
