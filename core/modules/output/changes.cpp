// A unified diff by file, without the unchanged lines.
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"
#include "modules/output/groups.hpp"
#include "modules/output/rows.hpp"

#include <algorithm>

namespace wolf::output {
namespace {

bool starts_plain_diff(Lines rest) {
  return rest.size() > 2 && rest[0].starts_with("--- ") && rest[1].starts_with("+++ ") &&
         rest[2].starts_with("@@");
}

// The first lines of the commits and files.
std::vector<size_t> starts_in(Lines lines) {
  std::vector<size_t> starts;
  bool in_heading = false;
  for (size_t at = 0; at < lines.size(); ++at) {
    const bool announces = lines[at].starts_with("diff ");
    if (announces || lines[at].starts_with("commit ") ||
        (!in_heading && starts_plain_diff(lines.subspan(at)))) {
      starts.push_back(at);
    }
    in_heading = announces || (in_heading && !lines[at].starts_with("@@"));
  }
  return starts;
}

std::string path_in(Lines file) {
  const std::string_view first = file[0];
  if (const size_t at = first.rfind(" b/"); first.starts_with("diff --git ") && at != first.npos) {
    return std::string(first.substr(at + 3));
  }
  const std::string_view name = starts_plain_diff(file) ? file[1].substr(4) : first;
  return std::string(name.substr(0, name.find('\t')));
}

Group group_of_file(Lines file) {
  Group group{path_in(file)};
  size_t added = 0;
  size_t removed = 0;
  bool in_hunk = false;
  for (const std::string_view line : file) {
    in_hunk |= line.starts_with("@@");
    if (!in_hunk) {
      for (const std::string_view mark : {"new", "deleted", "Binary"}) {
        group.detail += line.starts_with(mark) ? text::lower(mark) + " " : "";
      }
      group.detail += line.starts_with("rename from ") ? clipped(line) + " " : "";
    } else if (line.starts_with('@') || line.starts_with('+') || line.starts_with('-')) {
      group.items.push_back(clipped(line));
      added += line.starts_with('+') ? 1U : 0U;
      removed += line.starts_with('-') ? 1U : 0U;
    }
  }
  group.detail += text::format("+{} -{} ", added, removed);
  return group;
}

} // namespace

std::optional<Grouped> group_changes(Lines lines) {
  std::vector<size_t> starts = starts_in(lines);
  const auto is_commit = [&](size_t start) { return lines[start].starts_with("commit "); };
  if (std::ranges::all_of(starts, is_commit)) {
    return std::nullopt;
  }
  Grouped grouped{.noun = "part"};
  for (size_t at = 0; at < lines.size(); ++at) {
    const std::string_view line = lines[at];
    const bool is_foreign =
        !line.empty() && text::is_letter(line[0]) &&
        ((text::is_lower(line[0]) && is_complaint(line)) || is_diagnostic(line));
    if (at < starts.front() || (is_foreign && !line.starts_with("diff "))) {
      grouped.add_stray(line, at);
    }
  }
  // What precedes the diff, such as a list from `git status`, is a part too.
  if (starts.front() > 0) {
    Group& before = grouped.groups.emplace_back(
        Group{"Before the diff", text::format("(lines 1-{})", starts.front())});
    std::ranges::transform(lines.first(starts.front()), std::back_inserter(before.items), clipped);
  }
  starts.push_back(lines.size());
  for (size_t index = 0; index + 1 < starts.size(); ++index) {
    const Lines part = lines.subspan(starts[index], starts[index + 1] - starts[index]);
    Group group = is_commit(starts[index]) ? Group{"commit " + commit_rows(part).front().text}
                                           : group_of_file(part);
    group.detail += text::format("(lines {}-{})", starts[index] + 1, starts[index + 1]);
    grouped.groups.push_back(std::move(group));
  }
  return grouped;
}

} // namespace wolf::output
