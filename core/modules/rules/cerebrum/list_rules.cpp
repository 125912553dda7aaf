#include "modules/rules/cerebrum/services.hpp"

#include "formats/lineage.hpp"
#include "modules/rules/cerebrum/doubts.hpp"
#include "modules/rules/cerebrum/negation.hpp"
#include "modules/rules/cerebrum/private_rules.hpp"
#include "modules/rules/cerebrum/rewording.hpp"
#include "modules/rules/cerebrum/sources.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/format.hpp"
#include "util/text/utf8.hpp"

namespace wolf::cerebrum {
namespace {

using knowledge::Entry;
using knowledge::Section;

Rules::Rule described(const Host& host, const Entry& entry) {
  std::vector<Rules::Check> checks;
  for (const knowledge::Check& check : entry.checks) {
    checks.push_back({.kind = std::string(key_of(check.kind)), .pattern = check.pattern});
    if (const std::string fault = fault_of(host, check); !fault.empty()) {
      checks.back().problem = fault;
    }
  }
  const bool may_warn =
      entry.section == Section::do_not_repeat && !is_enforced(entry) && enforces(host);
  const auto spans = may_warn ? negated_spans(entry.text) : std::vector<std::string>();
  return {.id = entry.id,
          .section = std::string(name_of(entry.section)),
          .line = entry.line + 1,
          .last_line = entry.end,
          .date = entry.date.empty() ? std::nullopt : std::optional(entry.date),
          .level = is_in_force(host, entry) ? 1U
                   : spans.empty()          ? 3U
                                            : 2U,
          .text = entry.text,
          .checks = checks,
          .warns_on = spans};
}

std::string row_of(const Entry& entry, const Rules::Rule& rule) {
  constexpr std::array<std::string_view, 3> levels = {"deny", "warn", "note"};
  constexpr std::string_view margin = "                  ";
  std::string row = text::format("  {}  {}  {}\n", entry.id, levels.at(rule.level - 1),
                                 text::shortened(entry.text, 100));
  for (size_t index = 0; index < entry.checks.size(); ++index) {
    const std::optional<std::string>& problem = rule.checks.at(index).problem;
    row += text::format("{}{}{}\n", margin, knowledge::written(entry.checks[index]),
                        problem ? " (ignored: " + *problem + ")" : "");
  }
  for (const std::string& span : rule.warns_on) {
    row += text::format("{}warns on {}\n", margin, knowledge::as_code_span(span));
  }
  return rule.doubtful ? text::format("{}{}doubtful: {}\n", row, margin, *rule.doubtful) : row;
}

} // namespace

Result list_rules(const Host& host, const Rules::Request& request) {
  const std::optional<Section> only = knowledge::section_named(request.section);
  const std::string file = host.notes().read(knowledge::cerebrum_file).value_or("");
  const knowledge::Cerebrum cerebrum = knowledge::read_cerebrum(file);
  const knowledge::Document document = knowledge::read_markdown(file);
  const knowledge::Lineage lineage(host.notes().read(knowledge::cerebrum_archive_file).value_or(""),
                                   cerebrum.entries);
  const auto doubts = doubts_about(host, cerebrum.entries);
  Rules::Reply rules;
  std::string report;
  std::optional<Section> shown;
  for (const Entry& entry : cerebrum.entries) {
    if (only && entry.section != *only) {
      continue;
    }
    if (std::exchange(shown, entry.section) != entry.section) {
      report += text::format("{}\n", title_of(entry.section));
    }
    Rules::Rule& rule = rules.emplace_back(described(host, entry));
    rule.markdown = markdown_of(entry, document);
    const auto other_ids = lineage.other_ids(entry);
    rule.other_ids.assign(other_ids.begin(), other_ids.end());
    if (const auto doubt = doubts.find(entry.id); doubt != doubts.end()) {
      rule.doubtful = doubt->second;
    }
    report += row_of(entry, rule);
  }
  if (const int64_t hidden = std::ssize(private_rules(host)); hidden > 0 && enforces(host)) {
    report +=
        text::format("Also enforced, and not listed: {}.\n", text::counted(hidden, "private rule"));
  } else if (rules.empty()) {
    report = "No entries yet. Add one with `openwolf remember TEXT`.\n";
  }
  return answer<Rules>(rules, report);
}

} // namespace wolf::cerebrum
