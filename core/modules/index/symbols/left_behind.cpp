// The note on uses of definitions that the agent has removed or renamed.
#include "modules/index/symbols/commands.hpp"

#include "modules/index/facts/read.hpp"
#include "modules/index/symbols/code_graph.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::symbols {
namespace {

struct Removal {
  std::string path;
  facts::Family family;
  std::string name;
};

// For each removal that matters, a line; and the files that these name.
std::pair<Paths, Paths> broken_by(const Index& index, const std::vector<Removal>& removals) {
  constexpr size_t most_names = 3;
  constexpr size_t most_files = 5;
  CodeGraph graph(index);
  Paths lines;
  Paths named;
  size_t others = 0;
  for (const auto& [path, family, name] : removals) {
    std::map<std::string, uint32_t> users;
    for (const references::Hit& hit : graph.search().left_behind(path, family, name)) {
      // A call says more than the import above it.
      uint32_t& line = users[std::string(hit.unit->path)];
      line = line == 0 || hit.is_call ? hit.line : line;
    }
    if (users.empty() || lines.size() == most_names) {
      others += users.empty() ? 0U : 1U;
      continue;
    }
    Paths places;
    for (auto user = users.begin(); user != users.end() && places.size() < most_files; ++user) {
      places.push_back(text::format("{}:{}", user->first, user->second));
      named.push_back(user->first);
    }
    lines.push_back(text::format(
        "`{}` is gone from {}, but still used in {}{}.", name, path, text::join(places, ", "),
        users.size() > most_files ? text::format(" and {} more", users.size() - most_files) : ""));
  }
  if (others > 0) {
    lines.push_back(text::format("`openwolf impact` lists {}.",
                                 text::counted(static_cast<int64_t>(others), "more such name")));
  }
  return {lines, named};
}

} // namespace

anatomy::LeftBehind::Reply left_behind(Host host, const Paths& paths) {
  constexpr size_t most_paths = 20; // More is a script's work, and a hook has no time for it.
  constexpr size_t most_removals = 100;
  const Workspace workspace(host);
  const Index& index = workspace.index();
  if (paths.size() > most_paths || index.is_due(Chore::parse)) {
    return {};
  }
  workspace.verify(paths);
  std::vector<Removal> removals;
  for (const std::string& path : paths) {
    const std::optional<IndexedFile> file = index.file(path);
    // Half-written code loses definitions that are still there.
    const bool is_whole = !file || index.source(*file).problem.empty();
    for (std::string& name : index.take_removed(path)) {
      if (is_whole && removals.size() < most_removals) {
        removals.push_back(
            {path,
             facts::family_of(file ? file->language
                                   : workspace.reader().read_version(path, "").language),
             std::move(name)});
      }
    }
  }
  if (removals.empty()) {
    return {};
  }
  workspace.take_in_hooked_writes();
  auto [lines, named] = broken_by(index, removals);
  if (workspace.verify(named).changed) {
    workspace.refresh();
    lines = broken_by(index, removals).first;
  }
  return {.note = text::join(lines, "\n")};
}

} // namespace wolf::symbols
