#include "modules/output/cut.hpp"

#include "lib/text/strings.hpp"
#include "modules/output/groups.hpp"
#include "modules/output/rows.hpp"

#include <algorithm>

namespace wolf::output {
namespace {

// The command only suggests a shape: `grep -l` lists paths, and `git log -p` holds diffs.
std::optional<Grouped> groups_in(Lines lines, Kind kind) {
  if (kind == Kind::diff || kind == Kind::history) {
    return group_changes(lines);
  }
  std::optional<Grouped> grouped = kind == Kind::search ? group_matches(lines) : std::nullopt;
  const auto has_space = [](std::string_view line) { return text::contains(line, " "); };
  const bool may_list =
      kind == Kind::listing ||
      (kind == Kind::search && std::ranges::count_if(lines, has_space) <= std::ssize(lines) / 10);
  return !grouped && may_list ? group_paths(lines) : grouped;
}

bool is_notice(std::string_view line) {
  return is_diagnostic(line) || (is_complaint(line) && speaks_of_trouble(line));
}

} // namespace

std::string cut(std::string_view output, Kind kind, int64_t budget) {
  const std::vector<std::string_view> lines = text::lines(output);
  if (const std::optional<Grouped> grouped = groups_in(lines, kind)) {
    return draw_groups(*grouped, budget);
  }
  // The newest entries stand first in a history, and last in a log.
  if (std::vector<Row> commits = kind == Kind::history ? commit_rows(lines) : std::vector<Row>();
      !commits.empty()) {
    return head_and_tail(std::move(commits), budget, 85);
  }
  // Matches that name no file may be lines of a log.
  const bool may_be_log = kind == Kind::log || kind == Kind::other || kind == Kind::search;
  return head_and_tail(log_rows(lines, may_be_log ? speaks_of_trouble : is_notice), budget,
                       may_be_log ? 40 : 80);
}

} // namespace wolf::output
