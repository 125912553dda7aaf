#include "modules/rules/cerebrum/services.hpp"

#include "formats/names.hpp"
#include "modules/rules/cerebrum/reach.hpp"
#include "modules/rules/cerebrum/rulebook.hpp"
#include "modules/rules/cerebrum/sources.hpp"
#include "modules/rules/cerebrum/status_notes.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/line_ends.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf16.hpp"
#include "util/text/utf8.hpp"

namespace wolf::cerebrum {
namespace {

using knowledge::Entry;
using knowledge::Section;
using Entries = std::vector<const Entry*>;

// No agent passes on more than this.
constexpr size_t digest_bytes = 10'000;
constexpr size_t entry_characters = 220;
constexpr size_t checks_characters = 100;
constexpr size_t status_characters = 400;

struct Wording {
  std::string_view status;
  std::string_view rules;
  std::string_view preferences;
  std::string_view learnings;
  std::string_view decisions;
  std::string_view bugs;
  std::string_view enforced;
  std::string_view tokens;
  std::string_view identity;
};

constexpr Wording english{"Status",        "Do-Not-Repeat", "User Preferences",
                          "Key Learnings", "Decision Log",  "Past bugs",
                          "enforced",      "tokens",        "how the user wants you to work"};
constexpr Wording german{"Projektstand",
                         "Nicht wiederholen",
                         "Vorlieben",
                         "Erkenntnisse",
                         "Entscheidungen",
                         "Frühere Fehler",
                         "erzwungen",
                         "Tokens",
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

std::vector<std::string> section_lines(const Host& host, const Entries& entries, Section section,
                                       const Wording& wording) {
  std::vector<std::string> lines;
  for (const Entry* entry : entries) {
    if (entry->section != section ||
        !holds_in_project(host, places_in(entry->checks, knowledge::CheckKind::folder))) {
      continue;
    }
    lines.push_back(
        text::format("- [{}] {}", entry->id, text::shortened(entry->text, entry_characters)));
    if (is_in_force(host, *entry)) {
      lines.back() += text::format(" ({}; {})", wording.enforced,
                                   text::shortened(written(entry->checks), checks_characters));
    }
  }
  return lines;
}

// What fetching one kind of knowledge would bring.
struct Size {
  int64_t count = 0;
  uint64_t tokens = 0;
};

Size size_of(const Host& host, const Entries& entries, Section section) {
  Size size;
  for (const Entry* entry : entries) {
    if (entry->section == section) {
      size = {size.count + 1, size.tokens + host.estimate_tokens(entry->text)};
    }
  }
  return size;
}

// From the rulebook, since reading a full bug log would double the cost of a session's start.
Size size_of_bugs(const Host& host) {
  Rulebook rulebook(host);
  const Json totals = rulebook.bug_totals();
  rulebook.save();
  return {totals.at(0).integer(), static_cast<uint64_t>(totals.at(1).integer())};
}

std::vector<std::string> index_of(const Host& host, const Entries& entries,
                                  const Wording& wording) {
  std::vector<std::string> index;
  const auto add = [&](std::string_view title, Size size, std::string_view file) {
    if (size.count > 0) {
      index.push_back(text::format("{}: {} (~{} {}) in .wolf/{}", title, size.count, size.tokens,
                                   wording.tokens, file));
    }
  };
  add(wording.learnings, size_of(host, entries, Section::learnings), knowledge::cerebrum_file);
  add(wording.decisions, size_of(host, entries, Section::decisions), knowledge::cerebrum_file);
  add(wording.bugs, size_of_bugs(host), knowledge::buglog_file);
  if (!status_lines(readable(host, knowledge::identity_file)).empty()) {
    index.push_back(text::format(".wolf/identity.md: {}", wording.identity));
  }
  return index;
}

} // namespace

open::Digest::Reply digest(const Host& host, std::string_view lang) {
  const Wording& wording = lang == "de" ? german : english;
  const knowledge::Cerebrum cerebrum = load_cerebrum(host);
  const Entries entries = knowledge::newest_first(cerebrum.entries);
  open::Digest::Reply reply;
  add_section({.title = std::string(wording.status),
               .priority = 90,
               .share = 0.45,
               .more = knowledge::in_wolf(knowledge::status_file)},
              lines_of_status(host), reply);
  add_section({.title = std::string(wording.rules),
               .priority = 80,
               .share = 0.35,
               .more = knowledge::in_wolf(knowledge::cerebrum_file)},
              section_lines(host, entries, Section::do_not_repeat, wording), reply);
  add_section({.title = std::string(wording.preferences),
               .priority = 60,
               .share = 0.1,
               .more = knowledge::in_wolf(knowledge::cerebrum_file)},
              section_lines(host, entries, Section::preferences, wording), reply);
  reply.index = index_of(host, entries, wording);
  return reply;
}

} // namespace wolf::cerebrum
