#include "modules/rules/cerebrum/problems.hpp"

#include "modules/rules/cerebrum/reach.hpp"
#include "modules/rules/cerebrum/scope.hpp"
#include "modules/rules/cerebrum/sources.hpp"
#include "util/markdown/markdown.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/line_ends.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::cerebrum {
namespace {

using knowledge::Check;
using knowledge::CheckKind;
using knowledge::Entry;
using knowledge::LineKind;
using Problems = std::vector<std::string>;

std::string at_line(size_t line, std::string_view problem,
                    std::string_view file = knowledge::cerebrum_file) {
  return text::format(".wolf/{}:{}: {}", file, line + 1, problem);
}

void add_problems_of(const Host& host, const Entry& entry, bool is_hidden, Problems& problems) {
  const auto add = [&](const std::string& problem) {
    problems.push_back(at_line(entry.line, problem));
  };
  const std::string name = is_hidden ? "a rule with hidden text" : entry.id;
  if (any_forbids(entry.checks) && !is_enforced(entry)) {
    return add(text::format(
        "the checks of {} are not enforced in this section. Move it under Do-Not-Repeat.", name));
  }
  for (const Check& check : entry.checks) {
    if (const std::string fault = fault_of(host, check); !fault.empty()) {
      add(text::format("the {} check of {} is ignored: {}.", key_of(check.kind), name,
                       is_hidden ? "it cannot work as it is written" : fault));
    }
  }
  if (is_enforced(entry) && has_kind(entry.checks, CheckKind::glob) &&
      !has_kind(entry.checks, CheckKind::literal) && !has_kind(entry.checks, CheckKind::regex)) {
    add(has_kind(entry.checks, CheckKind::command)
            ? text::format("`in` does not limit commands, so {} applies everywhere. Delete it.",
                           name)
            : text::format("`in` does not limit the files that {} names. Delete it.", name));
  }
}

// Whether the line holds what was meant as a check and is none. `entry` may be null.
bool has_lost_check(const knowledge::Document& document, size_t at, const Entry* entry) {
  const auto [line, kind] = document.lines[at];
  if (entry != nullptr && entry->section != knowledge::Section::do_not_repeat) {
    return false; // A learning may talk about checks.
  }
  if (!text::contains(line, "orbid") && !text::contains(line, "ORBID") &&
      !text::contains(line, "`")) {
    return false;
  }
  if (kind == LineKind::code) {
    const knowledge::CheckedLine split = knowledge::split_checks(line, true);
    return entry != nullptr && entry->checks.empty() && split.prose.empty() &&
           !split.checks.empty() && forbids(split.checks.front().kind);
  }
  if (kind != LineKind::text && kind != LineKind::heading) {
    return false;
  }
  const bool under_rule = entry == nullptr || at > entry->line;
  const auto [prose, checks] =
      knowledge::split_checks(knowledge::without_comments(line), under_rule);
  if (entry == nullptr || kind == LineKind::heading) {
    return any_forbids(checks);
  }
  // A list of patterns that goes on in this line.
  const std::string_view before = at > entry->line ? text::trim(document.lines[at - 1].text) : "";
  const bool goes_on = !knowledge::split_checks(before, false).checks.empty() &&
                       ((before.ends_with("`,") && text::trim(line).starts_with('`')) ||
                        text::trim(line).starts_with("or `"));
  return goes_on || knowledge::resembles_check(prose);
}

void add_lost_checks(std::string_view markdown, const std::vector<Entry>& entries,
                     Problems& problems) {
  const knowledge::Document document = knowledge::read_markdown(markdown);
  auto entry = entries.begin();
  for (size_t at = 0; at < document.lines.size(); ++at) {
    entry = std::find_if(entry, entries.end(), [&](const Entry& each) { return each.end > at; });
    const bool is_inside = entry != entries.end() && entry->line <= at;
    if (has_lost_check(document, at, is_inside ? &*entry : nullptr)) {
      problems.push_back(at_line(at, "this looks like a check, but is not enforced. Write it as "
                                     "forbid: `PATTERN`, under a rule in Do-Not-Repeat."));
    } else if (is_inside && entry->section == knowledge::Section::do_not_repeat &&
               !has_kind(entry->checks, CheckKind::run) &&
               document.lines[at].kind == LineKind::text &&
               text::trim(document.lines[at].text).starts_with("after: `")) {
      problems.push_back(
          at_line(at, "this is not enforced without a line run: `COMMAND`. Add one."));
    }
  }
}

std::string problem_in_note(std::string_view name, std::string_view content) {
  try {
    text::require_line_feeds(content, text::format(".wolf/{}", name));
  } catch (const Error& error) {
    return text::format("{}. Until then it is not used.", error.what());
  }
  if (const std::string valid = text::valid_utf8(content); valid != content) {
    const auto fault = std::ranges::mismatch(content, valid).in1;
    return at_line(static_cast<size_t>(std::count(content.begin(), fault, '\n')),
                   "this is not UTF-8, so some of its characters cannot be read. Save the file as "
                   "UTF-8.",
                   name);
  }
  if (name != knowledge::cerebrum_file && text::contains(content, "<<<<<<< ")) {
    if (const auto line = knowledge::read_cerebrum(content).conflict) {
      return at_line(
          *line, "merge-conflict markers. Both sides count until you resolve the conflict.", name);
    }
  }
  return "";
}

} // namespace

Problems rule_problems(const Host& host, std::string_view markdown,
                       const knowledge::Cerebrum& cerebrum, const std::vector<Entry>& hidden) {
  Problems problems;
  if (cerebrum.conflict) {
    problems.push_back(at_line(*cerebrum.conflict,
                               "merge-conflict markers. The rules of both sides "
                               "apply until you resolve the conflict."));
  }
  if (cerebrum.unclosed) {
    problems.push_back(at_line(*cerebrum.unclosed, "this fence or comment is never closed, and "
                                                   "hides the entries after it. Close it."));
  }
  for (const Entry& entry : cerebrum.entries) {
    if (std::ranges::count(hidden, entry.line, &Entry::line) == 0) {
      add_problems_of(host, entry, false, problems);
    }
  }
  for (const Entry& entry : hidden) {
    add_problems_of(host, entry, true, problems);
  }
  add_lost_checks(markdown, cerebrum.entries, problems);
  return problems;
}

Problems scope_problems(const Host& host, std::vector<Entry> rules) {
  std::erase_if(rules, [](const Entry& entry) {
    return places_in(entry.checks, CheckKind::glob).empty() ||
           (any_forbids(entry.checks) && !is_enforced(entry)) ||
           has_kind(entry.checks, CheckKind::folder);
  });
  const auto files = rules.empty() ? std::nullopt : files_of(host.project_root());
  Problems problems;
  for (const Entry& rule : rules) {
    if (files && !files->empty() && count_in_scope(host, rule.checks, *files) == 0) {
      problems.push_back(
          at_line(rule.line, text::format("the scope of {} matches no file. Correct its `in`, "
                                          "unless those files do not exist yet.",
                                          rule.id)));
    }
  }
  return problems;
}

Problems note_problems(const Host& host, uint64_t largest) {
  Problems problems;
  for (const platform::FolderEntry& entry : platform::list_folder(host.notes().locate())) {
    try {
      const std::string path = entry.name.ends_with(".md") ? host.notes().locate(entry.name) : "";
      const auto info = path.empty() ? std::nullopt : platform::file_info(path);
      const std::string content =
          info && info->size <= largest ? platform::read_text(path).value_or("") : "";
      if (std::string problem = problem_in_note(entry.name, content); !problem.empty()) {
        problems.push_back(std::move(problem));
      }
    } catch (const Error&) {
      // Whatever needs the note says why it cannot be opened.
    }
  }
  std::ranges::sort(problems);
  return problems;
}

void tell_problems(const Host& host, const std::vector<std::string>& problems) {
  constexpr size_t most_told = 3;
  for (size_t at = 0; at < std::min(problems.size(), most_told); ++at) {
    // Without the line's number, which changes with every entry that is added above it.
    const std::string& problem = problems[at];
    host.tell_user(problem, problem.substr(0, problem.find_first_of(": ")) +
                                problem.substr(problem.find(' ')));
  }
  if (problems.size() > most_told) {
    host.tell_user("The notes have more problems; `openwolf status` lists them all.");
  }
}

} // namespace wolf::cerebrum
