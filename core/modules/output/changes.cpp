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

bool starts_file(Lines rest) { return rest[0].starts_with("diff ") || starts_plain_diff(rest); }

bool may_be_in_hunk(std::string_view line) {
  return line.empty() || text::contains(" +-@\\", line.substr(0, 1));
}

// The first lines of the commits, of the files, and of other text before them or after a hunk.
std::vector<size_t> starts_in(Lines lines) {
  std::vector<size_t> starts;
  bool in_heading = false;
  bool in_hunk = false;
  for (size_t at = 0; at < lines.size(); ++at) {
    const bool announces = lines[at].starts_with("diff ");
    if (at == 0 || announces || lines[at].starts_with("commit ") ||
        (!in_heading && starts_plain_diff(lines.subspan(at))) ||
        (in_hunk && !may_be_in_hunk(lines[at]))) {
      starts.push_back(at);
      in_hunk = false;
    }
    in_hunk = in_hunk || lines[at].starts_with("@@");
    in_heading = announces || (in_heading && !in_hunk);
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

Group group_of_text(std::string title, Lines lines) {
  Group group{std::move(title)};
  std::ranges::transform(lines, std::back_inserter(group.items), clipped);
  return group;
}

Group group_of_file(Lines file) {
  const auto starts_hunk = [](std::string_view line) { return line.starts_with("@@"); };
  // Such as `diff -r` without -u, whose changes are not counted here.
  if (!file[0].starts_with("diff --git ") && std::ranges::none_of(file, starts_hunk)) {
    return group_of_text(path_in(file), file.subspan(1));
  }
  Group group{path_in(file)};
  size_t added = 0;
  size_t removed = 0;
  size_t columns = 0; // Of + and -: a merge has one for each parent.
  for (const std::string_view line : file) {
    columns = starts_hunk(line) ? std::min(line.find_first_not_of('@'), line.size()) - 1 : columns;
    const std::string_view marks = line.substr(0, columns);
    if (columns == 0) {
      for (const std::string_view mark : {"new file", "deleted file", "Binary "}) {
        group.detail +=
            line.starts_with(mark) ? text::lower(mark.substr(0, mark.find(' ') + 1)) : "";
      }
      group.detail += line.starts_with("rename from ") || line.starts_with("new mode ")
                          ? clipped(line) + " "
                          : "";
    } else if (marks.find_first_of("@+-") != marks.npos) {
      group.items.push_back(clipped(line));
      added += text::contains(marks, "+") ? 1U : 0U;
      removed += text::contains(marks, "-") ? 1U : 0U;
    }
  }
  group.detail += columns == 0 ? "" : text::format("+{} -{} ", added, removed);
  return group;
}

// Other text, such as a list from `git status`, is a part too.
Group group_of(Lines part) {
  return part[0].starts_with("commit ") ? Group{"commit " + commit_rows(part).front().text}
         : starts_file(part)            ? group_of_file(part)
                                        : group_of_text("Other text", part);
}

} // namespace

std::optional<Grouped> group_changes(Lines lines) {
  std::vector<size_t> starts = starts_in(lines);
  if (std::ranges::none_of(starts, [&](size_t at) { return starts_file(lines.subspan(at)); })) {
    return std::nullopt;
  }
  Grouped grouped{.noun = "part"};
  for (const std::string_view line : lines) {
    if (!may_be_in_hunk(line) && !line.starts_with("diff ") &&
        ((text::is_lower(line[0]) && is_complaint(line)) || is_diagnostic(line))) {
      grouped.vital.push_back(clipped_trouble(line));
    }
  }
  starts.push_back(lines.size());
  for (size_t index = 0; index + 1 < starts.size(); ++index) {
    Group group = group_of(lines.subspan(starts[index], starts[index + 1] - starts[index]));
    group.detail += text::format("(lines {}-{})", starts[index] + 1, starts[index + 1]);
    grouped.groups.push_back(std::move(group));
  }
  return grouped;
}

} // namespace wolf::output
