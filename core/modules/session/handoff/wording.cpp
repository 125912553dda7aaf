#include "modules/session/handoff/wording.hpp"

#include "util/git/folders.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::handoff {
namespace {

constexpr size_t abridged_characters = 160;

constexpr Wording english{
    .handoff = "Handoff",
    .goal = "Goal",
    .earlier_goal = "Goal before that, for which the files were changed",
    .first = "First prompt",
    .latest = "Latest prompt",
    .later = "Asked since, with no change",
    .moved = "The branch has moved since",
    .failing = "Still failing",
    .changed = "Changed",
    .answer = "Last answer",
    .compacted = "Carried over from before the compaction",
    .cleared = "Carried over from the cleared conversation, in case the user goes on with it",
    .recall = " (`openwolf recall WORDS` finds what was dropped)",
    .wishes = "What the user asked of you along the way, newest first",
    .prompts = "Other earlier prompts, newest first",
    .changed_files = "Files changed, latest first",
    .read_files = "Files read, latest first"};
constexpr Wording german{.handoff = "Übergabe",
                         .goal = "Ziel",
                         .earlier_goal = "Ziel davor, für das die Dateien geändert wurden",
                         .first = "Erste Eingabe",
                         .latest = "Letzte Eingabe",
                         .later = "Seitdem gefragt, ohne Änderung",
                         .moved = "Der Branch hat sich seitdem bewegt",
                         .failing = "Schlägt noch fehl",
                         .changed = "Geändert",
                         .answer = "Letzte Antwort",
                         .compacted = "Übernommen aus der Zeit vor der Verdichtung",
                         .cleared =
                             "Übernommen aus dem geleerten Gespräch, falls der Nutzer es fortsetzt",
                         .recall = " (`openwolf recall WÖRTER` findet, was entfallen ist)",
                         .wishes = "Worum der Nutzer unterwegs bat, Neuestes zuerst",
                         .prompts = "Andere frühere Eingaben, neueste zuerst",
                         .changed_files = "Geänderte Dateien, neueste zuerst",
                         .read_files = "Gelesene Dateien, neueste zuerst"};

std::string age_of(int64_t time, bool is_german) {
  const int64_t minutes = (platform::now_ms() - time) / 60'000;
  if (minutes < 1) {
    return is_german ? "gerade eben" : "just now";
  }
  const auto ago = [&](int64_t count, std::string_view unit, std::string_view german_unit) {
    return is_german ? text::format("vor {} {}", count, german_unit)
                     : text::counted(count, unit) + " ago";
  };
  return minutes < 120       ? ago(minutes, "minute", "Min.")
         : minutes < 48 * 60 ? ago(minutes / 60, "hour", "Std.")
                             : ago(minutes / (24 * 60), "day", "Tagen");
}

std::string place_of(std::string_view branch, std::string_view commit) {
  return text::format("{}{}{}", branch, branch.empty() || commit.empty() ? "" : "@",
                      commit.substr(0, 7));
}

// Empty unless both places are known, and differ.
std::string move_since(const Checkpoint& checkpoint, const std::string& root) {
  const git::Head head = git::head_of(root).value_or(git::Head{});
  const std::string then = place_of(checkpoint.branch, checkpoint.commit);
  const std::string now = place_of(head.branch, head.commit);
  return then == now || then.empty() || now.empty() ? "" : text::format("{} → {}.", then, now);
}

} // namespace

const Wording& wording_for(std::string_view lang) { return lang == "de" ? german : english; }

void add_line(std::vector<std::string>& lines, std::string_view label, std::string_view value) {
  if (!value.empty()) {
    lines.push_back(text::format("{}: {}", label, value));
  }
}

std::string origin_of(const Checkpoint& checkpoint, std::string_view lang) {
  return checkpoint.agent + ", " + age_of(checkpoint.time, lang == "de") +
         (!checkpoint.committed ? ""
          : lang == "de"        ? ", committet"
                                : ", committed");
}

std::vector<std::string> lines_of(const Checkpoint& checkpoint, const std::string& root,
                                  std::string_view lang) {
  const Wording& wording = wording_for(lang);
  std::vector<std::string> lines;
  add_line(lines, wording.goal, checkpoint.goal);
  add_line(lines, wording.earlier_goal, checkpoint.earlier_goal);
  add_line(lines, wording.moved, move_since(checkpoint, root));
  for (const std::string& command : checkpoint.failing) {
    add_line(lines, wording.failing, command);
  }
  add_line(lines, wording.changed,
           text::join(checkpoint.files, ", ") +
               (checkpoint.more_files > 0 ? text::format(" (+{})", checkpoint.more_files) : ""));
  add_line(lines, wording.answer, checkpoint.answer);
  return lines;
}

Checkpoint abridged(Checkpoint checkpoint) {
  checkpoint.goal = text::shortened(checkpoint.goal, abridged_characters);
  checkpoint.earlier_goal = text::shortened(checkpoint.earlier_goal, abridged_characters);
  checkpoint.answer = text::shortened(checkpoint.answer, abridged_characters);
  while (checkpoint.files.size() > 1 &&
         text::join(checkpoint.files, ", ").size() > abridged_characters) {
    checkpoint.files.pop_back();
    ++checkpoint.more_files;
  }
  // Git tells the rest.
  return checkpoint.committed ? Checkpoint{.goal = checkpoint.goal, .failing = checkpoint.failing}
                              : checkpoint;
}

} // namespace wolf::handoff
