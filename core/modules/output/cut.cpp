#include "modules/output/cut.hpp"

#include "modules/output/groups.hpp"
#include "modules/output/rows.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::output {
namespace {

// The command only suggests a shape: `grep -l` lists paths.
std::optional<Grouped> groups_in(Lines lines, Kind kind, std::span<const Subject> subjects) {
  std::optional<Grouped> grouped =
      kind == Kind::search ? group_matches(lines, subjects) : std::nullopt;
  const auto has_space = [](std::string_view line) { return text::contains(line, " "); };
  const bool may_list =
      kind == Kind::listing ||
      (kind == Kind::search && std::ranges::count_if(lines, has_space) <= std::ssize(lines) / 10);
  return !grouped && may_list ? group_paths(lines) : grouped;
}

} // namespace

std::string cut(std::string_view output, Kind kind, int64_t budget,
                std::span<const Subject> subjects) {
  const std::vector<std::string_view> lines = text::lines(output);
  // Any line of a diff can turn the meaning of the others.
  if (holds_diff(lines)) {
    return std::string(output);
  }
  if (const std::optional<Grouped> grouped = groups_in(lines, kind, subjects)) {
    return draw_groups(*grouped, budget);
  }
  // The newest entries stand first in a history, and last in a log.
  return kind == Kind::history
             ? head_and_tail(commit_rows(lines), budget, 85)
             : head_and_tail(log_rows(lines, budget), budget, kind == Kind::listing ? 80 : 40);
}

} // namespace wolf::output
