#include "modules/rules/cerebrum/services.hpp"

#include "formats/citation.hpp"
#include "formats/stated_rules.hpp"
#include "modules/rules/cerebrum/doubts.hpp"
#include "modules/rules/cerebrum/reach.hpp"
#include "modules/rules/cerebrum/retirement.hpp"
#include "modules/rules/cerebrum/rewording.hpp"
#include "modules/rules/cerebrum/scope.hpp"
#include "modules/rules/cerebrum/sources.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/shell/quoted.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::cerebrum {
namespace {

using knowledge::Check;
using knowledge::CheckKind;
using knowledge::Entry;
using knowledge::Section;

constexpr size_t most_text_bytes = 16'000;
constexpr size_t most_pattern_bytes = 1'000;

struct Draft {
  Section section = Section::learnings;
  std::string text;
  std::string markdown; // With its line breaks.
  std::vector<Check> checks;
  bool filtered = false; // Private text or a secret was taken out.
  bool joined = false;   // Its lines would not have read as one entry.
};

bool is_control(char c) { return (c >= 0 && c < ' ' && c != '\t') || c == 0x7F; }

std::string refusal_of(const Host& host, const Check& check) {
  if (check.pattern.empty() || check.pattern.size() > most_pattern_bytes) {
    return text::format("a pattern must have 1 to {} bytes", text::grouped(most_pattern_bytes));
  }
  if (std::ranges::any_of(check.pattern, is_control) ||
      text::valid_utf8(check.pattern) != check.pattern) {
    return "a pattern must be one line of UTF-8 text; in --forbid-regex, \\n matches a line break";
  }
  if (const std::string line = knowledge::written(check); host.redact(line) != line) {
    return "it looks like a secret or private text, which is never stored; describe its shape "
           "with --forbid-regex instead";
  }
  return fault_of(host, check);
}

// A shell passes on the curly quotes of a command that was copied from a document.
std::string without_curly_quotes(const std::string& typed) {
  for (const auto& [open, close] : {std::array<std::string_view, 2>{"“", "”"}, {"‘", "’"}}) {
    if (typed.starts_with(open) && typed.ends_with(close) &&
        std::ranges::any_of(typed, text::is_alnum)) {
      return typed.substr(open.size(), typed.size() - open.size() - close.size());
    }
  }
  return typed;
}

// Only a command line has a folder that the user is in.
std::string folder_of(const Host& host, const Remember::Request& request) {
  const std::string folder = platform::current_folder();
  return !request.from_root && platform::relative_to(host.project_root(), folder)
             ? folder
             : host.project_root();
}

std::vector<Check> checks_from(const Host& host, const Remember::Request& request) {
  std::vector<Check> checks;
  for (const auto& [kind, patterns] : {std::pair(CheckKind::literal, &request.forbid),
                                       {CheckKind::regex, &request.forbid_regex},
                                       {CheckKind::command, &request.forbid_command},
                                       {CheckKind::glob, &request.in},
                                       {CheckKind::protect, &request.protect},
                                       {CheckKind::after, &request.after},
                                       {CheckKind::run, &request.run}}) {
    for (const std::string& pattern : *patterns) {
      Check check{kind, without_curly_quotes(pattern)};
      if (names_files(kind)) {
        check.pattern =
            typed_in(host.project_root(), folder_of(host, request), check.pattern, key_of(kind));
      }
      if (const std::string why = refusal_of(host, check); !why.empty()) {
        throw Error(text::format("cannot use this --{}: {}", key_of(kind), why));
      }
      if (std::ranges::find(checks, check) == checks.end()) {
        checks.push_back(check);
      }
    }
  }
  if (request.after.empty() != request.run.empty()) {
    throw Error("--after and --run go together, as in --after 'api/**' --run 'make client'");
  }
  if (!request.in.empty() && any_forbids(checks) && request.forbid.empty() &&
      request.forbid_regex.empty()) {
    throw Error(
        "--in limits --forbid and --forbid-regex to some files; add one of them, or drop --in");
  }
  if (const auto folder =
          checks.empty() ? std::nullopt : folder_for_new_rule(host, request.session)) {
    checks.push_back({CheckKind::folder, *folder});
  }
  return checks;
}

Section section_from(const Remember::Request& request, bool has_checks) {
  const std::string_view name = request.section;
  const Section implied = has_checks ? Section::do_not_repeat : Section::learnings;
  const std::optional<Section> section = name.empty() ? implied : knowledge::section_named(name);
  if (!section || section == Section::other) {
    throw Error("--section must be preferences, learnings, do-not-repeat or decisions");
  }
  if (has_checks && section != implied) {
    throw Error(
        text::format("what is forbidden goes under Do-Not-Repeat; drop --section {}", name));
  }
  return *section;
}

std::string with_line_breaks(std::string_view typed) {
  std::string text = text::normalised(typed);
  std::ranges::replace_if(
      text, [](char c) { return c != '\n' && is_control(c); }, ' ');
  return std::string(text::trim(text));
}

std::string on_one_line(std::string_view typed) { return text::one_line(with_line_breaks(typed)); }

Draft draft_from(const Host& host, const Remember::Request& request) {
  const std::string typed = text::valid_utf8(request.text);
  if (typed.size() > most_text_bytes) {
    throw Error(
        text::format("the text has more than {} bytes; put it in a file, and remember where",
                     text::grouped(most_text_bytes)));
  }
  Draft draft;
  // Twice, because joining lines can complete a secret, or end the fence that made a tag a mention.
  const std::string visible = on_one_line(host.redact(on_one_line(host.redact(typed))));
  draft.filtered = visible != on_one_line(typed);
  if (visible.empty()) {
    throw Error(draft.filtered ? "all of the text is private, so there is nothing to remember"
                               : "the text is empty; say what to remember");
  }
  draft.text = knowledge::escaped_prose(visible);
  draft.markdown = visible;
  if (const std::string lines = with_line_breaks(host.redact(typed)); text::contains(lines, "\n")) {
    const std::optional<std::string> words = text_of(lines);
    if (!words && request.replace) {
      throw Error("these lines would not read as one entry; take out any divider or check, "
                  "and close each fence");
    }
    draft.joined = !words;
    draft.markdown = words ? lines : visible;
    draft.text = words.value_or(draft.text);
  }
  draft.checks = checks_from(host, request);
  draft.section = section_from(request, any_forbids(draft.checks));
  return draft;
}

std::string lines_of(const Draft& draft, std::string_view old = "") {
  return entry_lines(draft.markdown, draft.checks,
                     platform::local_time(platform::now_ms(), "%Y-%m-%d"), old);
}

std::optional<std::string> id_in(const EditableFile& file, const Draft& draft) {
  const std::string words = knowledge::folded(draft.text);
  for (const Entry& entry : file.visible().entries) {
    if (entry.section == draft.section && std::ranges::is_permutation(entry.checks, draft.checks) &&
        knowledge::folded(entry.text) == words) {
      return entry.id;
    }
  }
  return std::nullopt;
}

struct Outcome {
  std::string id;
  std::optional<std::string> edited; // None if the file stays as it is.
  bool duplicate = false;
};

// `in_place` is the file with the entry in it, if its place is settled.
Outcome add_to(const Host& host, std::string_view bytes, const Draft& draft,
               std::optional<std::string> in_place = {}) {
  const EditableFile file(filter_of(host), bytes);
  if (const auto id = id_in(file, draft)) {
    return {*id, std::nullopt, true};
  }
  std::string edited =
      in_place ? std::move(*in_place) : file.with_entry(draft.section, lines_of(draft));
  // Reading it back is the proof that the rule will be enforced as it was given.
  const auto id = id_in(EditableFile(filter_of(host), edited), draft);
  if (!id) {
    throw Error(".wolf/cerebrum.md would not read this entry back as given, so nothing was "
                "written. Reword it, or close any private block or fence left open there.");
  }
  return {*id, std::move(edited)};
}

Outcome replace_in(const Host& host, const Retirement& old, const Draft& draft, bool dry_run) {
  const std::string rest = old.remaining_bytes();
  // The heading above an entry and its neighbours are part of what it says.
  std::optional<std::string> in_place;
  if (draft.section == old.entries().front().section) {
    in_place = old.remaining_bytes(
        text::replace_all(lines_of(draft, old.first_bytes()), "\n", text::line_end_of(rest)));
  }
  Outcome outcome = add_to(host, rest, draft, std::move(in_place));
  outcome.edited = outcome.edited.value_or(rest);
  if (!dry_run) {
    old.archive(outcome.id);
  }
  return outcome;
}

std::vector<Check> checks_dropped(const Entry& old, const Draft& draft) {
  std::vector<Check> dropped = old.checks;
  std::erase_if(dropped,
                [&](const Check& check) { return std::ranges::count(draft.checks, check); });
  return dropped;
}

// The commands that would enforce what a plain entry says.
std::vector<std::string> ways_to_enforce(const Draft& draft, const std::string& id) {
  const std::vector<knowledge::StatedRule> rules = knowledge::stated_rules(draft.text);
  const std::vector<std::string> scope = places_in(draft.checks, CheckKind::glob);
  std::vector<std::string> commands;
  for (auto [sentence, checks] : rules) {
    const bool takes_scope =
        (has_kind(checks, CheckKind::literal) || has_kind(checks, CheckKind::regex)) &&
        !has_kind(checks, CheckKind::glob);
    if (!scope.empty() && !takes_scope) {
      continue; // It would forbid more than the note does.
    }
    if (!scope.empty()) {
      checks.push_back({CheckKind::glob, text::join(scope, ",")});
    }
    std::string command = "openwolf remember " + shell::quoted(sentence);
    for (const auto& [kind, pattern] : checks) {
      command += text::format(" --{}{}{}", key_of(kind), pattern.starts_with('-') ? "=" : " ",
                              shell::quoted(pattern));
    }
    commands.push_back(rules.size() == 1 && sentence == draft.text ? command + " --replace " + id
                                                                   : command);
  }
  return commands;
}

// Adds where the rule holds, and whether it does.
Result with_reach(const Host& host, const std::vector<Check>& checks, Remember::Reply reply,
                  std::string report) {
  const auto files = std::ranges::any_of(checks, knowledge::names_files, &Check::kind)
                         ? files_of(host.project_root())
                         : std::nullopt;
  for (const CheckKind kind : {CheckKind::glob, CheckKind::protect, CheckKind::after}) {
    std::vector<Check> scope = checks;
    std::erase_if(scope, [&](const Check& check) { return check.kind != kind; });
    if (!files || scope.empty()) {
      continue;
    }
    const int64_t count = count_in_scope(host, scope, *files, kind);
    reply.files_in_scope = reply.files_in_scope.value_or(count);
    const std::string_view doubt =
        kind == CheckKind::protect
            ? " Correct it, unless git ignores those files or they do not exist yet."
            : " Correct it, unless those files do not exist yet.";
    report += text::format("Its scope ({}) matches {}.{}\n", written(scope),
                           text::counted(count, "file"), count == 0 ? doubt : "");
  }
  for (const std::string& folder : places_in(checks, CheckKind::folder)) {
    report += text::format("It applies only in {}.\n", folder);
  }
  if (any_forbids(checks) && !enforces(host)) {
    report += "It denies nothing until you run `openwolf config set cerebrum.enforce true`.\n";
  }
  return answer<Remember>(reply, std::move(report));
}

} // namespace

Result remember(const Host& host, const Remember::Request& request) {
  Draft draft = draft_from(host, request);
  const bool dry_run = request.dry_run;
  const std::optional<std::string>& replaced = request.replace;
  const bool inherits = request.section.empty() && !any_forbids(draft.checks);
  Outcome outcome;
  std::vector<Check> dropped;
  host.notes().edit(knowledge::cerebrum_file,
                    [&](std::optional<std::string_view> current) {
                      const std::string_view bytes = current.value_or(empty_cerebrum);
                      if (!replaced) {
                        outcome = add_to(host, bytes, draft);
                      } else {
                        const Retirement old(host, bytes, *replaced);
                        draft.section = inherits ? old.entries().front().section : draft.section;
                        outcome = replace_in(host, old, draft, dry_run);
                        dropped = checks_dropped(old.entries().front(), draft);
                      }
                      return dry_run ? std::nullopt : outcome.edited;
                    },
                    {.verbatim = true});

  if (!dry_run) {
    note_anchors(host, outcome.id);
  }
  const bool duplicate = outcome.duplicate;
  const std::string_view verb = duplicate ? "Already remembered as"
                                : dry_run ? "Would remember"
                                          : "Remembered";
  std::string report = text::format("{} {} under {}.\n", verb, outcome.id, title_of(draft.section));
  report += dry_run && !duplicate ? lines_of(draft) : "";
  if (replaced) {
    report += text::format("{} {} to .wolf/{}.\n", dry_run ? "Would move" : "Moved", *replaced,
                           knowledge::cerebrum_archive_file);
  }
  report += dropped.empty() ? "" : text::format("The new entry lacks {}.\n", written(dropped));
  report += draft.joined ? "Its lines were joined, since a divider, a check or an open fence "
                           "would have split the entry.\n"
                         : "";
  report += draft.filtered ? "Private text or a secret was left out.\n" : "";
  const std::vector<std::string> ways =
      any_forbids(draft.checks) ? std::vector<std::string>() : ways_to_enforce(draft, outcome.id);
  report +=
      ways.empty() ? "" : text::format("To have it enforced:\n  {}\n", text::join(ways, "\n  "));
  return with_reach(host, draft.checks,
                    {.id = outcome.id,
                     .section = std::string(name_of(draft.section)),
                     .text = draft.text,
                     .added = !duplicate && !dry_run,
                     .duplicate = duplicate,
                     .filtered = draft.filtered,
                     .to_enforce = ways.empty() ? std::nullopt : std::optional(ways)},
                    report);
}

} // namespace wolf::cerebrum
