#include "modules/session/journal/journal.hpp"

#include "contracts/host.hpp"
#include "formats/wolfignore.hpp"
#include "modules/session/journal/last_session.hpp"
#include "modules/session/journal/memory_writer.hpp"
#include "util/ignore/rules.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <utility>

namespace wolf::journal {
namespace {

constexpr size_t files_in_digest = 15;

// Our record in the session log. Its key is the session's name in memory.md.
constexpr Query marker_query{.topic = "journal.written"};

std::string short_hash(std::string_view bytes) { return text::content_hash(bytes).substr(0, 10); }

std::string name_of_event(const Record& event) {
  return short_hash(text::format("{} {}", event.position, event.time));
}

std::span<const Record> events_after(std::span<const Record> events, std::string_view name) {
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

Json section(const std::string& title, int priority, const std::vector<std::string>& lines) {
  return Json::object({{"title", title},
                       {"priority", priority},
                       {"share", 0.15},
                       {"lines", Json::array_of(lines)},
                       {"more", ".wolf/memory.md"}});
}

Json past_section(PastSession past, bool german) {
  const std::string title =
      text::format("{} ({})", german ? "Letzte Sitzung" : "Last session", past.began);
  if (!past.summary.empty()) {
    return section(title, 50, {past.summary});
  }
  const size_t rest = past.files.size() - std::min(past.files.size(), files_in_digest);
  past.files.resize(past.files.size() - rest);
  return section(title, 50,
                 {(german ? "Geändert: " : "Changed: ") + text::join(past.files, ", ") +
                  (rest > 0 ? text::format(" (+{})", rest) : "")});
}

// The files changed before the context was last emptied. A resumed session gets the same list as
// then, so that its digest is not sent again.
std::vector<std::string> forgotten_files(const Session& log, bool resumed) {
  std::vector<Record> writes = log.find({.topic = "event", .key = "after_write"});
  if (resumed) {
    uint64_t emptied = 0;
    for (const Record& start : log.find({.topic = "event", .key = "session_start"})) {
      emptied = start.data["source"].view() == "resume" ? emptied : start.position;
    }
    std::erase_if(writes, [&](const Record& write) { return write.position > emptied; });
  }
  return latest_files(writes, files_in_digest);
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

} // namespace

bool enter_waiting(const Host& host) {
  if (platform::read_file_start(host.notes().locate(waiting_name), 1).value_or("").empty()) {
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
    host.notes().edit(memory_name, add, {.verbatim = true});
    return std::optional(std::string());
  };
  host.notes().edit(waiting_name, move, {.verbatim = true});
  return true;
}

void write_rows(const Host& host, const Event& event) {
  const Session log = host.session();
  const std::optional<Record> marker = log.last(marker_query);
  const auto done = static_cast<uint64_t>(marker ? marker->data["position"].integer() : 0);
  if (changes_by_turn(log.find({.topic = "event", .key = "after_write", .after = done})).empty()) {
    return;
  }
  const std::string session = short_hash(text::format("{} {}", event.agent, event.session));
  std::vector<Record> events;
  const bool must_wait = !may_write(host, memory_name);
  if (!must_wait) {
    enter_waiting(host);
  }
  const std::string_view name = must_wait ? waiting_name : memory_name;
  host.notes().edit(name, [&](std::optional<std::string_view> current) {
    const std::string_view memory = current.value_or(must_wait ? "" : new_memory);
    // Read under the lock, so that it includes whatever a parallel hook has bookmarked.
    events = log.find({.topic = "event", .after = done});
    const std::vector<FileChange> changes = without_ignored(
        host, changes_by_turn(events_after(events, bookmarked_event(memory, session))));
    return changes.empty()
               ? std::nullopt
               : std::optional(with_rows(memory, hidden_from(host, memory),
                                         {session, name_of_event(events.back())}, changes));
  });
  if (!events.empty()) {
    log.append("written", session, Json::object({{"position", events.back().position}}));
  }
}

std::string_view note_lacking_summary(const Host& host) {
  const std::optional<Record> marker = host.session().last(marker_query);
  for (const std::string_view name : {waiting_name, memory_name}) {
    if (marker && awaits_summary(host.notes().read(name).value_or(""), marker->key)) {
      return name;
    }
  }
  return "";
}

Json digest_part(const Host& host, const Json& arguments) {
  const bool german = arguments["lang"].view() == "de";
  const std::string source = arguments["source"].string();
  Json sections = Json::array();
  std::string session;
  if (source != "startup") {
    const Session log = host.session();
    session = log.last(marker_query).value_or(Record{}).key;
    if (const auto files = forgotten_files(log, source == "resume"); !files.empty()) {
      sections.push(section(german ? "In dieser Sitzung geändert" : "Changed in this session", 70,
                            {text::join(files, ", ")}));
    }
  }
  Json index = Json::array();
  const std::string waiting = memory_for_digest(host, waiting_name).value_or("");
  const std::optional<PastSession> latest = last_session(waiting, session);
  if (latest) {
    sections.push(past_section(*latest, german).set("more", ".wolf/" + std::string(waiting_name)));
  }
  if (const std::optional<std::string> memory = memory_for_digest(host, memory_name)) {
    if (std::optional<PastSession> past = latest ? std::nullopt : last_session(*memory, session)) {
      sections.push(past_section(std::move(*past), german));
    }
    if (text::contains(*memory, "\n## ") || !sections.empty()) {
      index.push(german ? ".wolf/memory.md: was jede Sitzung geändert hat"
                        : ".wolf/memory.md: what each session changed");
    }
  }
  return Json::object({{"sections", sections}, {"index", index}});
}

} // namespace wolf::journal
