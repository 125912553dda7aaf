#include "modules/cerebrum/services.hpp"

#include "lib/platform/paths.hpp"
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"
#include "modules/cerebrum/editing.hpp"
#include "modules/cerebrum/sources.hpp"
#include "modules/cerebrum/status_notes.hpp"

namespace wolf::cerebrum {
namespace {

using knowledge::Entry;
using knowledge::Section;

std::string at_line(size_t line, std::string_view problem) {
  return text::format(".wolf/{}:{}: {}", knowledge::cerebrum_file, line + 1, problem);
}

void add_problems_of(const Host& host, const Entry& entry, Json& problems) {
  if (!entry.checks.empty() && !is_enforced(entry)) {
    problems.push(
        at_line(entry.line, text::format("the checks of {} are not enforced in this section. "
                                         "Move it under Do-Not-Repeat.",
                                         entry.id)));
    return;
  }
  for (const knowledge::Check& check : entry.checks) {
    if (const std::string fault = fault_of(host, check); !fault.empty()) {
      problems.push(at_line(entry.line, text::format("the {} check of {} is ignored: {}.",
                                                     key_of(check.kind), entry.id, fault)));
    }
  }
}

Json problems_of(const Host& host, const knowledge::Cerebrum& cerebrum) {
  Json problems = Json::array();
  if (cerebrum.conflict) {
    problems.push(at_line(*cerebrum.conflict, "merge-conflict markers. The rules of both sides "
                                              "apply until you resolve the conflict."));
  }
  if (cerebrum.unclosed) {
    problems.push(at_line(*cerebrum.unclosed, "this fence or comment is never closed, and hides "
                                              "the entries after it. Close it."));
  }
  for (const Entry& entry : cerebrum.entries) {
    add_problems_of(host, entry, problems);
  }
  return problems;
}

} // namespace

Result init(const Host& host, const Json& /*arguments*/) {
  const std::string status =
      empty_status(text::one_line(platform::file_name_of(host.project_root())));
  const std::pair<std::string_view, std::string_view> files[] = {
      {status_file, status},
      {knowledge::cerebrum_file, empty_cerebrum},
      {knowledge::buglog_file, "{\n  \"version\": 1,\n  \"bugs\": []\n}"}};
  Json created = Json::array();
  for (const auto& [name, content] : files) {
    if (host.notes().create(name, content)) {
      created.push(name);
    }
  }
  return {Json::object({{"created", created}})};
}

Result status(const Host& host, const Json& /*arguments*/) {
  const knowledge::Cerebrum cerebrum = load_cerebrum(host);
  const BugLog bugs = load_bugs(host);
  int64_t rules = 0;
  int64_t enforced = 0;
  for (const Entry& entry : cerebrum.entries) {
    rules += entry.section == Section::do_not_repeat ? 1 : 0;
    enforced += is_enforced(entry) ? 1 : 0;
  }
  Json problems = problems_of(host, cerebrum);
  Json facts = Json::object(
      {{"entries", cerebrum.entries.size()}, {"rules", rules}, {"enforced", enforced}});
  std::string summary =
      text::format("{} ({} enforced), {}", text::counted(rules, "rule"), enforced,
                   text::counted(std::ssize(cerebrum.entries) - rules, "other note"));
  if (bugs.problem.empty()) {
    facts.set("bugs", bugs.total);
    summary += ", " + text::counted(static_cast<int64_t>(bugs.total), "bug");
  } else {
    problems.push(bugs.problem);
  }
  return {Json::object({{"facts", facts}, {"summary", summary}, {"problems", problems}})};
}

} // namespace wolf::cerebrum
