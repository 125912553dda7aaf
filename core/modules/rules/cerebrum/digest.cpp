#include "modules/rules/cerebrum/services.hpp"

#include "formats/names.hpp"
#include "modules/rules/cerebrum/doubts.hpp"
#include "modules/rules/cerebrum/mentions.hpp"
#include "modules/rules/cerebrum/reach.hpp"
#include "modules/rules/cerebrum/rulebook.hpp"
#include "modules/rules/cerebrum/sources.hpp"
#include "modules/rules/cerebrum/status_notes.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/line_ends.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf16.hpp"
#include "util/text/utf8.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace wolf::cerebrum {
namespace {

using knowledge::Entry;
using knowledge::Section;
using Entries = std::vector<const Entry*>;
using Reasons = std::map<std::string, std::string>;

// No agent passes on more than this.
constexpr size_t digest_bytes = 10'000;
// Long entries are shortened once the entries hold more than a digest of the usual size can show.
constexpr size_t whole_entries_bytes = 4500;
constexpr size_t entry_characters = 220;
constexpr size_t newest_notes = 5;
constexpr size_t ranked_notes = 500;
constexpr size_t checks_characters = 100;
constexpr size_t status_characters = 400;

struct Wording {
  std::string_view status;
  std::string_view rules;
  std::string_view preferences;
  std::string_view notes;
  std::string_view bugs;
  std::string_view enforced;
  std::string_view identity;
};

constexpr Wording english{"Status",
                          "Do-Not-Repeat",
                          "User Preferences",
                          "Learnings and decisions",
                          "Past bugs",
                          "enforced",
                          "how the user wants you to work"};
constexpr Wording german{"Projektstand",
                         "Nicht wiederholen",
                         "Vorlieben",
                         "Erkenntnisse und Entscheidungen",
                         "Frühere Fehler",
                         "erzwungen",
                         "wie der Nutzer mit dir arbeiten will"};

void add_section(open::Digest::Section section, const std::vector<std::string>& lines,
                 open::Digest::Reply& reply) {
  section.total = lines.size();
  size_t bytes = 0;
  for (const std::string& line : lines) {
    bytes += line.size() + 1;
    if (bytes > digest_bytes) {
      break;
    }
    section.lines.push_back(line);
  }
  if (!lines.empty()) {
    reply.sections.push_back(std::move(section));
  }
}

// The user is told of a note that cannot be read, and it must not cost the digest its rules.
std::string readable(const Host& host, std::string_view name) {
  try {
    return host.notes().read(name).value_or("");
  } catch (const Error&) {
    const std::string bytes = platform::read_text(host.notes().locate(name)).value_or("");
    if (!text::is_utf16(bytes) && !text::ends_lines_with_cr(bytes)) {
      throw;
    }
    return "";
  }
}

std::vector<std::string> lines_of_status(const Host& host) {
  const std::string markdown = readable(host, knowledge::status_file);
  std::vector<std::string> lines = status_lines(markdown);
  if (knowledge::read_cerebrum(markdown).conflict) {
    lines.insert(lines.begin(),
                 "(.wolf/STATUS.md has an unresolved merge conflict; both sides follow.)");
  }
  for (std::string& line : lines) {
    line = text::shortened(line, status_characters);
  }
  return lines;
}

std::vector<std::string> lines_of_entries(const Host& host, const Entries& entries,
                                          const Reasons& doubts, bool shortens,
                                          const Wording& wording) {
  std::vector<std::string> lines;
  for (const Entry* entry : entries) {
    lines.push_back(
        text::format("- [{}] {}", entry->id,
                     text::shortened(entry->text, shortens ? entry_characters : digest_bytes)));
    if (is_in_force(host, *entry)) {
      lines.back() += text::format(" ({}; {})", wording.enforced,
                                   text::shortened(written(entry->checks), checks_characters));
    } else if (const auto globs = places_in(entry->checks, knowledge::CheckKind::glob);
               !globs.empty()) {
      lines.back() +=
          text::format(" (in {})", text::shortened(text::join(globs, ", "), checks_characters));
    }
    lines.back() += doubts.contains(entry->id) ? open::doubt_mark(doubts.at(entry->id)) : "";
  }
  return lines;
}

// 0 for what tells the agent how to act, 1 for a fact, and 2 for what its file will bring up.
int rank_of(const Host& host, const Entry& note) {
  const auto is_there = [&](const std::string& path) {
    return path.size() < 256 && !platform::is_absolute(path) &&
           platform::is_file(platform::join_path(host.project_root(), path));
  };
  if (!places_in(note.checks, knowledge::CheckKind::glob).empty() ||
      std::ranges::any_of(mentioned_paths(note.text), is_there)) {
    return 2;
  }
  return text::contains_any(" " + text::lower(note.text),
                            " never | always | don't | don’t | do not | must | avoid | instead | "
                            "prefer | we use |, not ")
             ? 0
             : 1;
}

// For when not all fit. The newest few stay first, since they may have been meant for this session.
void put_useful_first(const Host& host, Entries& notes) {
  std::multimap<int, const Entry*> ranked;
  for (size_t at = 0; at < std::min(notes.size(), ranked_notes); ++at) {
    ranked.emplace(at < newest_notes ? -1 : rank_of(host, *notes[at]), notes[at]);
  }
  std::ranges::copy(std::views::values(ranked), notes.begin());
}

// From the rulebook, since reading a full bug log would double the cost of a session's start.
int64_t count_bugs(const Host& host) {
  Rulebook rulebook(host);
  const int64_t count = rulebook.bug_count();
  rulebook.save();
  return count;
}

std::vector<std::string> index_of(const Host& host, const Wording& wording) {
  std::vector<std::string> index;
  if (const int64_t bugs = count_bugs(host); bugs > 0) {
    index.push_back(text::format("{}: {} in .wolf/{}", wording.bugs, bugs, knowledge::buglog_file));
  }
  if (!status_lines(readable(host, knowledge::identity_file)).empty()) {
    index.push_back(text::format(".wolf/identity.md: {}", wording.identity));
  }
  return index;
}

} // namespace

open::Digest::Reply digest(const Host& host, std::string_view lang) {
  const Wording& wording = lang == "de" ? german : english;
  const knowledge::Cerebrum cerebrum = load_cerebrum(host);
  Entries rules;
  Entries preferences;
  Entries notes;
  size_t bytes = 0;
  for (const Entry* entry : knowledge::newest_first(cerebrum.entries)) {
    if (holds_in_project(host, places_in(entry->checks, knowledge::CheckKind::folder))) {
      (entry->section == Section::do_not_repeat ? rules
       : entry->section == Section::preferences ? preferences
                                                : notes)
          .push_back(entry);
      bytes += entry->text.size();
    }
  }
  put_useful_first(host, notes);
  const Reasons doubts =
      doubts_about(host, cerebrum.entries, {.time_limit_ms = open::Doubts::in_hook_ms});
  for (Entries* entries : {&rules, &preferences, &notes}) {
    std::ranges::stable_partition(*entries,
                                  [&](const Entry* entry) { return !doubts.contains(entry->id); });
  }

  open::Digest::Reply reply{.index = index_of(host, wording)};
  add_section({.title = std::string(wording.status),
               .priority = 90,
               .share = 0.35,
               .more = knowledge::in_wolf(knowledge::status_file)},
              lines_of_status(host), reply);
  const auto add_entries = [&](std::string_view title, int64_t priority, double share,
                               const Entries& entries) {
    add_section({.title = std::string(title),
                 .priority = priority,
                 .share = share,
                 .more = knowledge::in_wolf(knowledge::cerebrum_file),
                 .for_subagents = true},
                lines_of_entries(host, entries, doubts, bytes > whole_entries_bytes, wording),
                reply);
  };
  add_entries(wording.rules, 80, 0.35, rules);
  add_entries(wording.preferences, 60, 0.15, preferences);
  add_entries(wording.notes, 55, 0.2, notes);
  return reply;
}

} // namespace wolf::cerebrum
