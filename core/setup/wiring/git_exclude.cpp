#include "setup/wiring/git_exclude.hpp"

#include "setup/wiring/line_block.hpp"
#include "util/git/command.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::wiring {
namespace {

// Tells our lines from the user's.
constexpr std::string_view label = "# Added by openwolf: personal agent settings";
constexpr std::string_view notes_label = "# Added by openwolf: local notes, on any branch";

bool holds_ours(std::string_view list) {
  return text::contains(list, label) || text::contains(list, notes_label);
}

struct Exclusion {
  std::string worktree;
  std::string list; // The path of info/exclude.
  std::string name; // Of the personal file, from the top of the worktree.

  std::string pattern() const {
    std::string escaped = "/";
    for (const char c : name) {
      escaped.append(text::contains("\\*?[ ", {&c, 1}) ? "\\" : "").push_back(c);
    }
    return escaped;
  }
};

std::optional<Exclusion> exclusion_of(const Site& site, const std::string& path) {
  const std::string answer =
      git::output_in(site.root, {"rev-parse", "--show-toplevel", "--git-path", "info/exclude"})
          .value_or("");
  const std::vector<std::string_view> lines = text::lines(answer);
  if (lines.size() != 2) {
    return std::nullopt;
  }
  const std::string worktree = platform::real_path(lines[0]);
  const std::optional<std::string> name = platform::relative_to(worktree, path);
  if (!name) {
    return std::nullopt;
  }
  return Exclusion{worktree, platform::real_path(platform::join_path(site.root, lines[1])), *name};
}

// The first `heading` that has lines under it that `belongs` takes, with those.
std::optional<LineBlock> find_lines(std::string_view list, std::string_view heading, auto belongs) {
  const std::vector<std::string_view> lines = text::lines(text::without_bom(list));
  for (size_t first = 0; first < lines.size(); ++first) {
    size_t last = first;
    while (lines[first] == heading && last + 1 < lines.size() && belongs(lines[last + 1])) {
      ++last;
    }
    if (last > first) {
      return LineBlock{static_cast<size_t>(lines[first].data() - list.data()),
                       static_cast<size_t>(lines[last].data() - list.data()) + lines[last].size()};
    }
  }
  return std::nullopt;
}

std::optional<LineBlock> find_lines(std::string_view list, std::string_view pattern) {
  return find_lines(list, label, [&](std::string_view line) { return line == pattern; });
}

bool is_needed_in_another_worktree(const Exclusion& exclusion,
                                   bool (*is_personal)(std::string_view)) {
  constexpr std::string_view field = "worktree ";
  const std::string answer =
      git::output_in(exclusion.worktree, {"worktree", "list", "--porcelain"}).value_or("");
  return std::ranges::any_of(text::lines(answer), [&](std::string_view line) {
    if (!line.starts_with(field)) {
      return false;
    }
    const std::string worktree = platform::real_path(line.substr(field.size()));
    const std::string path = platform::join_path(worktree, exclusion.name);
    return worktree != exclusion.worktree && platform::is_file(path) &&
           is_personal(platform::read_file_start(path, size_limit).value_or(""));
  });
}

} // namespace

void exclude_from_git(Draft& draft, const Site& site, const DraftFile& file) {
  const std::optional<Exclusion> exclusion = exclusion_of(site, file.path);
  if (!exclusion || git::output_in(exclusion->worktree, {"check-ignore", "-q", "--no-index", "--",
                                                         "./" + exclusion->name})) {
    return;
  }
  DraftFile& list = draft.open(exclusion->list);
  const std::string content = list.content();
  if (!find_lines(content, exclusion->pattern())) {
    draft.wire(list, with_lines_appended(content, std::string(label) + "\n" + exclusion->pattern()),
               draft.receipt_for(list, holds_ours(content)));
  }
}

void stop_excluding(Draft& draft, const Site& site, const DraftFile& file,
                    bool (*is_personal)(std::string_view)) {
  const std::optional<Exclusion> exclusion = exclusion_of(site, file.path);
  if (!exclusion || is_needed_in_another_worktree(*exclusion, is_personal)) {
    return;
  }
  DraftFile& list = draft.open(exclusion->list);
  if (const std::optional<LineBlock> lines = find_lines(list.content(), exclusion->pattern())) {
    const std::string rest = without_lines(list.content(), *lines);
    draft.unwire(list, rest, holds_ours(rest));
  }
}

void exclude_notes(Draft& draft, const Site& site, const std::vector<std::string_view>& patterns) {
  const std::optional<Exclusion> exclusion = exclusion_of(site, site.root + "/.wolf");
  if (!exclusion) {
    return;
  }
  DraftFile& list = draft.open(exclusion->list);
  const std::string content = list.content();
  const std::optional<LineBlock> old = find_lines(content, notes_label, [&](std::string_view line) {
    return line.starts_with(exclusion->pattern() + "/");
  });
  const std::string rest = old ? without_lines(content, *old) : content;
  std::string lines(notes_label);
  for (const std::string_view pattern : patterns) {
    lines.append("\n").append(exclusion->pattern()).append(pattern);
  }
  if (patterns.empty()) {
    draft.unwire(list, rest, holds_ours(rest));
  } else if (!text::contains(text::normalised(content), lines)) {
    draft.wire(list, with_lines_appended(rest, lines),
               draft.receipt_for(list, holds_ours(content)));
  }
}

} // namespace wolf::wiring
