#include "modules/rules/cerebrum/departures.hpp"

#include "modules/rules/cerebrum/definitions.hpp"
#include "util/platform/launch.hpp"
#include "util/text/strings.hpp"

namespace wolf::cerebrum {
namespace {

// The changes that are not committed, and then those of each commit.
std::string changes_in(const std::string& root, const std::vector<std::string>& options,
                       int64_t deadline_ns) {
  std::string output;
  for (const std::vector<std::string>& source :
       {std::vector<std::string>{"diff-index", "HEAD"},
        {"log", "--format=", "--no-show-signature", "--no-merges"}}) {
    // With no protocol allowed, a partial clone cannot fetch what it lacks.
    platform::Launch git{
        .command = {"git", "-C", root, "-c", "core.fsmonitor=false", "-c", "core.quotePath=false"},
        .environment = {{"GIT_ALLOW_PROTOCOL", ""}, {"GIT_FLUSH", "1"}}};
    git.command.insert(git.command.end(), source.begin(), source.end());
    git.command.insert(git.command.end(),
                       {"-M", "--relative", "--no-color", "--no-ext-diff", "--no-textconv"});
    git.command.insert(git.command.end(), options.begin(), options.end());
    git.command.emplace_back("--");
    output += platform::output_until(git, deadline_ns);
  }
  return output.substr(0, output.rfind('\n') + 1);
}

// One file's part of a patch.
struct FileChange {
  std::string path;
  std::string removed{};
  std::string added{};
};

std::vector<FileChange> file_changes(std::string_view patch) {
  std::vector<FileChange> changes;
  bool in_hunks = false;
  for (const std::string_view line : text::lines(patch)) {
    if (line.starts_with("diff ") || changes.empty()) {
      changes.emplace_back();
      in_hunks = false;
    } else if (line.starts_with("@@")) {
      in_hunks = true;
    } else if (!in_hunks && line.starts_with("--- ")) {
      changes.back().path = text::trim(line.substr(4));
    } else if (in_hunks && (line.starts_with('-') || line.starts_with('+'))) {
      (line[0] == '-' ? changes.back().removed : changes.back().added).append(line.substr(1)) +=
          '\n';
    }
  }
  return changes;
}

} // namespace

std::vector<Departure> departed_files(const std::string& root, int64_t deadline_ns) {
  const std::string list = changes_in(root, {"--name-status", "--diff-filter=DR"}, deadline_ns);
  std::vector<Departure> departures;
  for (const std::string_view line : text::lines(list)) {
    if (const std::vector<std::string_view> cells = text::split(line, '\t'); cells.size() > 1) {
      departures.push_back({std::string(cells[1]), std::string(cells.size() > 2 ? cells[2] : "")});
    }
  }
  return departures;
}

std::map<std::string, Departure>
departed_symbols(const std::string& root, const std::set<std::string>& names, int64_t deadline_ns) {
  const std::string patch = changes_in(
      root, {"--patch", "--unified=0", "--no-prefix", "-G" + text::join(names, "|")}, deadline_ns);
  std::map<std::string, Departure> departures;
  for (const auto& [path, removed, added] : file_changes(patch)) {
    if (!is_source_file(path)) {
      continue;
    }
    const Definitions before = definitions_of(removed);
    const Definitions after = definitions_of(added);
    for (const Definition& each : before) {
      if (names.contains(each.name) && !defines(after, each.name)) {
        departures.try_emplace(each.name, Departure{path, new_name_of(each.name, before, after)});
      }
    }
  }
  return departures;
}

} // namespace wolf::cerebrum
