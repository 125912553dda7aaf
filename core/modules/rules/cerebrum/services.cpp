#include "modules/rules/cerebrum/services.hpp"

#include "formats/names.hpp"
#include "modules/rules/cerebrum/editing.hpp"
#include "modules/rules/cerebrum/private_rules.hpp"
#include "modules/rules/cerebrum/problems.hpp"
#include "modules/rules/cerebrum/sources.hpp"
#include "modules/rules/cerebrum/status_notes.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::cerebrum {

using knowledge::Entry;
using knowledge::Section;

open::Init::Reply init(const Host& host) {
  const std::string status =
      empty_status(text::one_line(platform::file_name_of(host.project_root())));
  const std::pair<std::string_view, std::string_view> files[] = {
      {knowledge::status_file, status},
      {knowledge::cerebrum_file, empty_cerebrum},
      {knowledge::buglog_file, "{\n  \"version\": 1,\n  \"bugs\": []\n}"}};
  open::Init::Reply reply;
  for (const auto& [name, content] : files) {
    if (host.notes().create(name, content)) {
      reply.created.emplace_back(name);
    }
  }
  return reply;
}

open::Status::Reply status(const Host& host) {
  const std::string markdown = host.notes().read(knowledge::cerebrum_file).value_or("");
  const knowledge::Cerebrum cerebrum = knowledge::read_cerebrum(markdown);
  const BugLog bugs = load_bugs(host);
  const int64_t rules =
      std::ranges::count(cerebrum.entries, Section::do_not_repeat, &Entry::section);
  const int64_t enforced = std::ranges::count_if(
      cerebrum.entries, [&](const Entry& entry) { return is_in_force(host, entry); });
  std::vector<std::string> problems;
  for (const auto& found : {rule_problems(host, markdown, cerebrum, private_rules(host)),
                            scope_problems(host, cerebrum.entries), note_problems(host)}) {
    problems.insert(problems.end(), found.begin(), found.end());
  }
  Json facts = Json::object(
      {{"entries", cerebrum.entries.size()}, {"rules", rules}, {"enforced", enforced}});
  std::string summary =
      text::format("{} ({} enforced), {}", text::counted(rules, "rule"), enforced,
                   text::counted(std::ssize(cerebrum.entries) - rules, "other note"));
  if (bugs.problem.empty()) {
    facts.set("bugs", bugs.total);
    summary += ", " + text::counted(static_cast<int64_t>(bugs.total), "bug");
  } else {
    problems.push_back(bugs.problem);
  }
  summary += enforces(host) ? "" : "; cerebrum.enforce is off";
  return {.facts = facts, .summary = summary, .problems = problems};
}

} // namespace wolf::cerebrum
