// The note on uses of definitions that the agent has removed or renamed.
#include "modules/index/symbols/commands.hpp"

#include "modules/index/facts/read.hpp"
#include "modules/index/symbols/code_graph.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <set>

namespace wolf::symbols {
namespace {

// What surely led to a removed definition, and now surely leads nowhere.
references::Hits broken_uses(CodeGraph& earlier, CodeGraph& now, const Source& before,
                             const std::string& name) {
  references::Hits hits =
      now.search().left_behind(before.path, facts::family_of(before.language), name);
  const references::Hits used =
      hits.empty() ? hits : uses_of_removed(earlier, now, before.path, name);
  std::erase_if(hits, [&](const references::Hit& hit) {
    return std::ranges::none_of(used, [&](const references::Hit& use) {
      return use.is_sure && use.unit == hit.unit && use.line == hit.line;
    });
  });
  return hits;
}

// For each removal that matters, a line; and the files that these name.
std::pair<Paths, Paths> broken_by(const Workspace& workspace,
                                  const std::vector<Removal>& removals) {
  const Index& index = workspace.index();
  constexpr size_t most_names = 3;
  constexpr size_t most_files = 5;
  CodeGraph graph(index);
  Paths lines;
  Paths named;
  size_t others = 0;
  std::set<std::pair<std::string, std::string>> told;
  const auto tell = [&](CodeGraph& earlier, const Source& before, const std::string& name) {
    std::map<std::string, uint32_t> users;
    for (const references::Hit& hit : broken_uses(earlier, graph, before, name)) {
      if (workspace.is_too_slow(hit.unit->path)) {
        continue;
      }
      // A call says more than the import above it.
      uint32_t& line = users[std::string(hit.unit->path)];
      line = line == 0 || hit.is_call ? hit.line : line;
    }
    if (users.empty() || !told.emplace(before.path, name).second) {
      return;
    }
    if (lines.size() == most_names) {
      ++others;
      return;
    }
    Paths places;
    for (auto user = users.begin(); user != users.end() && places.size() < most_files; ++user) {
      places.push_back(text::format("{}:{}", user->first, user->second));
      named.push_back(user->first);
    }
    lines.push_back(text::format(
        "`{}` is gone from {}, but still used in {}{}.", name, before.path,
        text::join(places, ", "),
        users.size() > most_files ? text::format(" and {} more", users.size() - most_files) : ""));
  };
  for (const auto& [before, names] : removals) {
    CodeGraph earlier(index, &before);
    for (const std::string& name : names) {
      tell(earlier, before, name);
    }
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
  size_t names_left = 100;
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
    for (Removal& removal : index.take_removed(path)) {
      removal.names.resize(std::min(removal.names.size(), names_left));
      if (is_whole && !removal.names.empty() && removals.size() < most_paths) {
        names_left -= removal.names.size();
        removals.push_back(std::move(removal));
      }
    }
  }
  if (removals.empty()) {
    return {};
  }
  workspace.take_in_hooked_writes();
  auto [lines, named] = broken_by(workspace, removals);
  if (workspace.verify(named).changed) {
    workspace.refresh();
    lines = broken_by(workspace, removals).first;
  }
  return {.note = text::join(lines, "\n")};
}

} // namespace wolf::symbols
