#include "modules/rules/lint/lint.hpp"

#include "formats/cerebrum.hpp"
#include "formats/names.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <set>

namespace wolf::lint {
namespace {

using knowledge::Line;
using knowledge::LineKind;
using knowledge::Section;

void add_to_cerebrum(Findings& findings, std::string_view rule, size_t line, std::string message) {
  findings.list.push_back({rule, std::string(knowledge::cerebrum_file), line, std::move(message)});
}

void check_sections(const std::vector<Line>& lines, Findings& findings) {
  const size_t before = findings.list.size();
  int64_t headings = 0;
  std::set<Section> seen;
  for (size_t at = 0; at < lines.size(); ++at) {
    const auto [level, title] = knowledge::heading_of(lines[at].text);
    if (lines[at].kind != LineKind::heading || level != 2) {
      continue;
    }
    ++headings;
    const Section section = knowledge::section_titled(title);
    if (section == Section::other || !seen.insert(section).second) {
      const bool unknown = section == Section::other;
      add_to_cerebrum(
          findings, unknown ? "cerebrum/section-unknown" : "cerebrum/section-duplicate", at + 1,
          text::format("\"{}\" {}; `openwolf distill` moves it into one",
                       text::shortened(title, 60),
                       unknown ? "is not one of the four sections" : "repeats a section"));
    }
  }
  for (const Section section :
       {Section::preferences, Section::learnings, Section::do_not_repeat, Section::decisions}) {
    if (!seen.contains(section)) {
      add_to_cerebrum(findings, "cerebrum/section-missing", 0,
                      text::format("there is no section \"{}\"; `openwolf distill` adds it",
                                   title_of(section)));
    }
  }
  findings.scores.push_back(
      {"cerebrum/structure", headings + 4, static_cast<int64_t>(findings.list.size() - before)});
}

// YYYY-MM-DD, or DD.MM. with or without the year.
bool has_date(std::string_view line) {
  std::string shape(line);
  std::ranges::replace_if(shape, text::is_digit, '0');
  return text::contains(shape, "0000-00-00") || text::contains(shape, "00.00.");
}

void check_dates(const std::vector<Line>& lines, const knowledge::Cerebrum& cerebrum,
                 Findings& findings) {
  Score score{"cerebrum/dnr-undated"};
  bool heading_is_dated = false;
  size_t at = 0;
  for (const knowledge::Entry& entry : cerebrum.entries) {
    for (; at < entry.line; ++at) {
      heading_is_dated =
          lines[at].kind == LineKind::heading ? has_date(lines[at].text) : heading_is_dated;
    }
    if (entry.section != Section::do_not_repeat || !knowledge::after_bullet(lines[at].text)) {
      continue;
    }
    ++score.checked;
    if (entry.date.empty() && !heading_is_dated && !has_date(entry.text)) {
      ++score.faulty;
      add_to_cerebrum(findings, score.rule, at + 1,
                      text::format("\"{}\" has no date; start it with [YYYY-MM-DD]",
                                   text::shortened(entry.text, 50)));
    }
  }
  findings.scores.push_back(score);
}

} // namespace

void check_cerebrum(std::string_view markdown, Findings& findings) {
  const std::vector<Line> lines = knowledge::read_markdown(markdown).lines;
  const knowledge::Cerebrum cerebrum = knowledge::read_cerebrum(markdown);
  const std::string file(knowledge::cerebrum_file);
  if (cerebrum.conflict) {
    findings.add_alone({"cerebrum/conflict", file, *cerebrum.conflict + 1,
                        "merge-conflict markers; `openwolf doctor --repair` keeps both sides",
                        true});
  }
  if (cerebrum.unclosed) {
    findings.add_alone({"cerebrum/unclosed", file, *cerebrum.unclosed + 1,
                        "this fence or comment hides the rest of the file; close it"});
  }
  check_sections(lines, findings);
  check_dates(lines, cerebrum, findings);
}

void check_memory(std::string_view markdown, Findings& findings) {
  Score score{"memory/summaries"};
  const std::vector<std::string_view> lines = text::lines(markdown);
  for (size_t at = 0; at < lines.size(); ++at) {
    const std::string_view line = text::trim(lines[at]);
    if (text::starts_with_ignoring_case(line, "<!-- session summary")) {
      ++score.checked;
      ++score.faulty;
      findings.list.push_back({"memory/empty-summary", std::string(knowledge::memory_file), at + 1,
                               "this session has no summary; replace the comment with one"});
    } else if (text::starts_with_ignoring_case(knowledge::after_bullet(line).value_or(line),
                                               "**Did:**")) {
      ++score.checked;
    }
  }
  findings.scores.push_back(score);
}

void check_bugs(const std::vector<knowledge::Bug>& bugs, Findings& findings) {
  const std::string file(knowledge::buglog_file);
  Score score{"buglog/complete", std::ssize(bugs)};
  std::set<std::string_view> ids;
  for (const knowledge::Bug& bug : bugs) {
    std::vector<std::string_view> blank;
    for (const auto& [key, value] : {std::pair{"error_message", &bug.message},
                                     {"root_cause", &bug.cause},
                                     {"fix", &bug.fix}}) {
      if (value->empty()) {
        blank.emplace_back(key);
      }
    }
    const std::string name = text::shortened(bug.id.empty() ? bug.citation : bug.id, 40);
    const bool repeats_id = !bug.id.empty() && !ids.insert(bug.id).second;
    score.faulty += !blank.empty() || repeats_id ? 1 : 0;
    if (!blank.empty()) {
      findings.list.push_back({"buglog/incomplete", file, bug.index + 1,
                               text::format("{} has no {}", name, text::join(blank, ", "))});
    }
    if (repeats_id) {
      findings.list.push_back(
          {"buglog/duplicate-id", file, bug.index + 1,
           text::format("{} is used again; `openwolf doctor --repair` gives it an id of its own",
                        name),
           true});
    }
  }
  findings.scores.push_back(score);
}

} // namespace wolf::lint
