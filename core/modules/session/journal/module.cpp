#include "contracts/handoff.hpp"
#include "contracts/host.hpp"
#include "contracts/journal.hpp"
#include "contracts/open.hpp"
#include "formats/names.hpp"
#include "formats/wolfignore.hpp"
#include "modules/session/journal/ageing.hpp"
#include "modules/session/journal/last_session.hpp"
#include "modules/session/journal/memory_writer.hpp"
#include "util/ignore/rules.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

#include <algorithm>
#include <utility>

namespace wolf::journal {
namespace {

constexpr size_t files_in_digest = 15;

std::string short_hash(std::string_view bytes) { return text::content_hash(bytes).substr(0, 10); }

std::string name_of_event(const LoggedEvent& event) {
  return short_hash(text::format("{} {}", event.position, event.time));
}

std::span<const LoggedEvent> events_after(std::span<const LoggedEvent> events,
                                          std::string_view name) {
  const auto last = std::ranges::find(events, name, name_of_event);
  return last == events.end() ? events : std::span(last + 1, events.end());
}

// By its rarest letter, so that a long file is neither copied nor compared byte by byte.
bool mentions_private(std::string_view text) {
  for (const char letter : {'v', 'V'}) {
    for (size_t at = 3; (at = text.find(letter, at)) != std::string_view::npos; ++at) {
      if (text::starts_with_ignoring_case(text.substr(at - 3), "private")) {
        return true;
      }
    }
  }
  return false;
}

// Filtering all of a long memory.md would cost each session's start more than the rest of it. What
// is quoted from it is filtered on its way out.
std::optional<std::string> memory_for_digest(const Host& host, std::string_view name) {
  std::optional<std::string> bytes = platform::read_text(host.notes().locate(name));
  return bytes && mentions_private(*bytes) ? host.notes().read(name) : bytes;
}

// Where a private block without an end begins. Only the privacy filter knows what opens one, so ask
// it: it keeps line numbers, and the tag is on the last line that it shows, or soon after.
size_t hidden_from(const Host& host, std::string_view memory) {
  constexpr std::string_view probe = "\nend";
  const auto shown = [&](size_t size) {
    return host.redact(std::string(memory.substr(0, size)).append(probe));
  };
  const std::string visible = mentions_private(memory) ? shown(memory.size()) : std::string(probe);
  if (visible.ends_with(probe)) {
    return memory.size();
  }
  const std::vector<std::string_view> lines = text::lines(text::without_bom(memory));
  auto line = static_cast<size_t>(std::ranges::count(text::trim_end(visible), '\n'));
  for (int tries = 2; line < lines.size() && tries > 0; ++line) {
    if (mentions_private(lines[line])) {
      const auto start = static_cast<size_t>(lines[line].data() - memory.data());
      if (shown(start).ends_with(probe) && !shown(start + lines[line].size()).ends_with(probe)) {
        return start;
      }
      --tries;
    }
  }
  return memory.size();
}

open::Digest::Section section(const std::string& title, int priority, const std::string& line) {
  return {.title = title,
          .priority = priority,
          .share = 0.15,
          .lines = {line},
          .more = knowledge::in_wolf(knowledge::memory_file),
          .subject = std::string(handoff::work_subject)};
}

std::string without_files(std::string summary) {
  const size_t files = std::min(summary.find(" · **Files:**"), summary.size());
  return summary.erase(files, summary.find(" · **", files + 1) - files);
}

open::Digest::Section past_section(PastSession past, bool german) {
  const std::string title =
      text::format("{} ({})", german ? "Letzte Sitzung" : "Last session", past.began);
  if (!past.summary.empty()) {
    // The handoff lists the files.
    open::Digest::Section summary = section(title, 50, without_files(past.summary));
    summary.subject.clear();
    return summary;
  }
  const size_t rest = past.files.size() - std::min(past.files.size(), files_in_digest);
  past.files.resize(past.files.size() - rest);
  return section(title, 50,
                 (german ? "Geändert: " : "Changed: ") + text::join(past.files, ", ") +
                     (rest > 0 ? text::format(" (+{})", rest) : ""));
}

// The files changed before the context was last emptied. A resumed session gets the same list as
// then, so that its digest is not sent again.
std::vector<std::string> forgotten_files(const Session& log, bool resumed) {
  const auto listed = find_last<Listed>(log).value_or(Logged<Listed>{});
  if (resumed) {
    return listed.data;
  }
  const Query since{.key = name_of(EventKind::after_write), .after = listed.position};
  Listed files{latest_files(find_all<host::EventRecord>(log, since), files_in_digest)};
  for (const std::string& earlier : listed.data) {
    if (files.size() < files_in_digest && std::ranges::count(files, earlier) == 0) {
      files.push_back(earlier);
    }
  }
  if (!files.empty()) {
    append(log, "", files, TextKind::filtered); // The paths come from the log.
  }
  return files;
}

// The name of a file that is kept out of git stays out of a note that may get there.
std::vector<FileChange> without_ignored(const Host& host, std::vector<FileChange> changes) {
  const std::string root = host.project_root();
  ignore::Rules rules(root, knowledge::with_wolfignore(root));
  const auto is_hidden = [&](const std::string& path) {
    return rules.judge(path) != ignore::Verdict::kept && !ignore::is_tracked(root + "/" + path);
  };
  for (FileChange& change : changes) {
    if (change.action == Action::renamed && is_hidden(change.previous_path)) {
      change.action = Action::created;
      change.previous_path.clear();
    } else if (change.action == Action::renamed && is_hidden(change.path)) {
      change.action = Action::deleted;
      change.path = std::exchange(change.previous_path, "");
    }
  }
  std::erase_if(changes, [&](const FileChange& change) { return is_hidden(change.path); });
  return changes;
}

// Moves the waiting sessions to memory.md, and says whether there were any.
bool enter_waiting(const Host& host) {
  if (platform::read_file_start(host.notes().locate(knowledge::waiting_memory_file), 1)
          .value_or("")
          .empty()) {
    return false;
  }
  const auto move = [&](std::optional<std::string_view> waiting) {
    const std::string sessions(text::trim(text::normalised(waiting.value_or(""))));
    // They are there already if a crash came between the two writes.
    const auto add = [&](std::optional<std::string_view> current) {
      const std::string_view memory = current.value_or(new_memory);
      return text::contains(text::normalised(memory), sessions)
                 ? std::nullopt
                 : std::optional(with_sessions(memory, hidden_from(host, memory), sessions + "\n"));
    };
    host.notes().edit(knowledge::memory_file, add, {.verbatim = true});
    return std::optional(std::string());
  };
  host.notes().edit(knowledge::waiting_memory_file, move, {.verbatim = true});
  return true;
}

// Gives a row in memory.md to each change of this session that has none yet. If it throws, as when
// the lock stays taken, those changes wait in the session log for the next call.
void write_rows(const Host& host, const Event& event) {
  const Session log = host.session();
  const auto marker = find_last<Written>(log);
  const uint64_t done = marker ? marker->data.position : 0;
  if (changes_by_turn(
          find_all<host::EventRecord>(log, {.key = name_of(EventKind::after_write), .after = done}))
          .empty()) {
    return;
  }
  const std::string session = short_hash(text::format("{} {}", event.agent, event.session));
  std::vector<LoggedEvent> events;
  const bool must_wait = !may_write(host, knowledge::memory_file);
  if (!must_wait) {
    enter_waiting(host);
  }
  const std::string_view name = must_wait ? knowledge::waiting_memory_file : knowledge::memory_file;
  host.notes().edit(name, [&](std::optional<std::string_view> current) {
    const std::string_view memory = current.value_or(must_wait ? "" : new_memory);
    // Read under the lock, so that it includes whatever a parallel hook has bookmarked.
    events = find_all<host::EventRecord>(log, {.after = done});
    const std::vector<FileChange> changes = without_ignored(
        host, changes_by_turn(events_after(events, bookmarked_event(memory, session))));
    return changes.empty()
               ? std::nullopt
               : std::optional(with_rows(memory, hidden_from(host, memory),
                                         {session, name_of_event(events.back())}, changes));
  });
  if (!events.empty()) {
    append(log, session, Written{.position = events.back().position});
  }
}

void add_row(const Host& host, const AddRow::Request& row) {
  host.notes().edit(knowledge::memory_file, [&](std::optional<std::string_view> current) {
    const std::string_view memory = current.value_or(new_memory);
    return std::optional(with_row(memory, hidden_from(host, memory), row));
  });
}

// The note in which the present session has a section without a summary, or empty.
std::string_view note_lacking_summary(const Host& host) {
  const auto marker = find_last<Written>(host.session());
  for (const std::string_view name : {knowledge::waiting_memory_file, knowledge::memory_file}) {
    if (marker && awaits_summary(host.notes().read(name).value_or(""), marker->key)) {
      return name;
    }
  }
  return "";
}

open::Digest::Reply digest_part(const Host& host, const open::Digest::Request& request) {
  const bool german = request.lang == "de";
  open::Digest::Reply part;
  if (request.source == "subagent") {
    return part;
  }
  std::string session;
  if (request.source != name_of(Source::startup)) {
    const Session log = host.session();
    session = find_last<Written>(log).value_or(Logged<Written>{}).key;
    if (const auto files = forgotten_files(log, request.source == name_of(Source::resume));
        !files.empty()) {
      part.sections.push_back(
          section(german ? "In dieser Sitzung geändert" : "Changed in this session", 70,
                  text::join(files, ", ")));
    }
  }
  const std::string waiting = memory_for_digest(host, knowledge::waiting_memory_file).value_or("");
  const std::optional<PastSession> latest = last_session(waiting, session);
  if (latest) {
    part.sections.emplace_back(past_section(*latest, german)).more =
        knowledge::in_wolf(knowledge::waiting_memory_file);
  } else if (const std::optional<PastSession> past = last_session(
                 memory_for_digest(host, knowledge::memory_file).value_or(""), session)) {
    part.sections.push_back(past_section(*past, german));
  }
  return part;
}

class Journal final : public Module {
public:
  explicit Journal(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& /*reply*/) override { write_rows(host_, event); }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<open::Digest>(name, arguments)) {
      return answer<open::Digest>(digest_part(host_, *request));
    }
    if (asked<open::SessionSummary>(name, arguments)) {
      const std::string note(note_lacking_summary(host_));
      return answer<open::SessionSummary>({.missing = !note.empty(), .note = note});
    }
    if (asked<open::NotesCatchUp>(name, arguments)) {
      return answer<open::NotesCatchUp>(
          {.text = enter_waiting(host_) ? "Added the latest sessions to .wolf/memory.md.\n" : ""});
    }
    if (const auto request = asked<retention::Trim>(name, arguments)) {
      return answer<retention::Trim>(trim_memory(host_, *request));
    }
    if (const auto row = asked<AddRow>(name, arguments)) {
      add_row(host_, *row);
      return {};
    }
    if (asked<open::Init>(name, arguments)) {
      return host_.notes().create(knowledge::memory_file, new_memory)
                 ? answer<open::Init>({.created = {std::string(knowledge::memory_file)}})
                 : answer<open::Init>();
    }
    return Module::invoke(name, arguments);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::journal

WOLF_EXPORT_MODULE(wolf::journal::Journal)
