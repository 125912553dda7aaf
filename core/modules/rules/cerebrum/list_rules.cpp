#include "modules/rules/cerebrum/commands.hpp"

#include "formats/lineage.hpp"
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

Json described(const Host& host, const Entry& entry) {
  Json checks = Json::array();
  for (const knowledge::Check& check : entry.checks) {
    Json item = Json::object({{"kind", key_of(check.kind)}, {"pattern", check.pattern}});
    if (const std::string fault = fault_of(host, check); !fault.empty()) {
      item.set("problem", fault);
    }
    checks.push(item);
  }
  const bool may_warn =
      entry.section == Section::do_not_repeat && !is_enforced(entry) && enforces(host);
  const auto spans = may_warn ? negated_spans(entry.text) : std::vector<std::string>();
  return Json::object({{"id", entry.id},
                       {"section", name_of(entry.section)},
                       {"line", entry.line + 1},
                       {"last_line", entry.end},
                       {"date", entry.date.empty() ? Json() : Json(entry.date)},
                       {"level", is_in_force(host, entry) ? 1
                                 : spans.empty()          ? 3
                                                          : 2},
                       {"text", entry.text},
                       {"checks", checks},
                       {"warns_on", Json::array_of(spans)}});
}

std::string row_of(const Entry& entry, const Json& description) {
  constexpr std::array<std::string_view, 3> levels = {"deny", "warn", "note"};
  constexpr std::string_view margin = "                  ";
  const auto level = static_cast<size_t>(description["level"].integer());
  std::string row = text::format("  {}  {}  {}\n", entry.id, levels.at(level - 1),
                                 text::shortened(entry.text, 100));
  for (size_t index = 0; index < entry.checks.size(); ++index) {
    const std::string problem = description["checks"].at(index)["problem"].string();
    row += text::format("{}{}{}\n", margin, knowledge::written(entry.checks[index]),
                        problem.empty() ? "" : " (ignored: " + problem + ")");
  }
  for (const std::string& span : description["warns_on"].strings()) {
    row += text::format("{}warns on {}\n", margin, knowledge::as_code_span(span));
  }
  return row;
}

} // namespace

Result list_rules(const Host& host, const Json& arguments) {
  const std::optional<Section> only = knowledge::section_named(arguments["section"].view());
  const std::string file = host.notes().read(knowledge::cerebrum_file).value_or("");
  const knowledge::Cerebrum cerebrum = knowledge::read_cerebrum(file);
  const knowledge::Document document = knowledge::read_markdown(file);
  const knowledge::Lineage lineage(host.notes().read(knowledge::cerebrum_archive_file).value_or(""),
                                   cerebrum.entries);
  Result result{Json::array()};
  std::optional<Section> shown;
  for (const Entry& entry : cerebrum.entries) {
    if (only && entry.section != *only) {
      continue;
    }
    if (std::exchange(shown, entry.section) != entry.section) {
      result.text += text::format("{}\n", title_of(entry.section));
    }
    const Json description = described(host, entry)
                                 .set("markdown", markdown_of(entry, document))
                                 .set("other_ids", Json::array_of(lineage.other_ids(entry)));
    result.text += row_of(entry, description);
    result.data.push(description);
  }
  if (const int64_t hidden = std::ssize(private_rules(host)); hidden > 0 && enforces(host)) {
    result.text +=
        text::format("Also enforced, and not listed: {}.\n", text::counted(hidden, "private rule"));
  } else if (result.data.empty()) {
    result.text = "No entries yet. Add one with `openwolf remember TEXT`.\n";
  }
  return result;
}

} // namespace wolf::cerebrum
