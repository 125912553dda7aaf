#include "modules/index/symbols/changes.hpp"

#include "modules/index/facts/read.hpp"
#include "modules/index/symbols/given_paths.hpp"
#include "util/git/command.hpp"
#include "util/git/diff.hpp"
#include "util/git/folders.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::symbols {
namespace {

using facts::Kind;

// What other files can use. A change anywhere inside one is a change of it.
references::Refs outer_definitions(const references::Unit* unit) {
  references::Refs found;
  for (facts::Id id = 1; unit != nullptr && id < unit->declarations.size(); ++id) {
    const Ref each = unit->at(id);
    const bool is_data =
        each->kind == Kind::variable && each.is_member() && each.parent()->name == 0;
    bool is_inner = false;
    for (Ref outer = each; outer; outer = outer.parent()) {
      is_inner = is_inner || outer->has(facts::local);
    }
    if (facts::is_definition(unit->declarations[id]) && each->kind != Kind::space && !is_data &&
        !is_inner) {
      found.push_back(each);
    }
  }
  return found;
}

// The definitions of the file that use what it imports on this line.
void add_users_of_import(const references::Unit& unit, size_t line, std::set<Ref>& touched) {
  for (const facts::Declaration& each : unit.declarations) {
    if (each.kind != Kind::import || line < each.first_line || line > each.last_line) {
      continue;
    }
    for (const facts::Use& use : unit.uses) {
      if (use.holder != 0 && unit.name_in(use.term) == unit.words[each.name]) {
        touched.insert(unit.at(use.holder));
      }
    }
  }
}

// The lines that the hunks took out, as the file had them.
std::set<int64_t> removed_lines(const std::vector<git::Hunk>& hunks) {
  std::set<int64_t> lines;
  int64_t growth = 0;
  for (const git::Hunk& hunk : hunks) {
    // A hunk that adds nothing names the line before it.
    int64_t line = static_cast<int64_t>(hunk.line) + (hunk.added.empty() ? 1 : 0) - growth;
    for (const std::string_view removed : text::lines(hunk.removed)) {
      if (!text::trim(removed).empty()) {
        lines.insert(line);
      }
      ++line;
    }
    growth += std::ssize(text::lines(hunk.added)) - std::ssize(text::lines(hunk.removed));
  }
  return lines;
}

void add_touched(const references::Unit& unit, const references::Unit* earlier,
                 const std::vector<git::Hunk>& hunks, Changes& changes) {
  const references::Refs all = outer_definitions(&unit);
  const auto innermost = [](const references::Refs& among, size_t line) {
    Ref found;
    for (const Ref each : among) {
      found = each->first_line <= line && line <= each->last_line ? each : found;
    }
    return found;
  };
  std::set<Ref> touched;
  for (const git::Hunk& hunk : hunks) {
    const std::vector<std::string_view> added = text::lines(hunk.added);
    for (size_t index = 0; index < added.size(); ++index) {
      if (!text::trim(added[index]).empty()) {
        touched.insert(innermost(all, hunk.line + index));
        add_users_of_import(unit, hunk.line + index, touched);
      }
    }
  }
  const references::Refs old = outer_definitions(earlier);
  for (const int64_t line : removed_lines(hunks)) {
    const Ref was = innermost(old, static_cast<size_t>(line));
    for (const Ref each : was ? unit.named(was.name()) : references::Refs()) {
      if (std::ranges::count(all, each) > 0 && each.container() == was.container()) {
        touched.insert(each);
      }
    }
  }
  touched.erase(Ref());
  changes.changed.insert(changes.changed.end(), touched.begin(), touched.end());
}

void add_removed(const Workspace& workspace, CodeGraph& graph, const Source& before,
                 Changes& changes) {
  std::optional<CodeGraph> earlier;
  std::set<std::string> kept;
  if (const std::optional<IndexedFile> file = workspace.index().file(before.path)) {
    for (const Definition& each : workspace.index().source(*file).definitions) {
      kept.insert(each.full_name());
    }
  }
  const references::Unit* unit = graph.project().unit(before.path);
  for (const Definition& each : before.definitions) {
    if (!kept.insert(each.full_name()).second) {
      continue;
    }
    changes.removed.push_back({before.path, each.start_line, each.name, each.container});
    if (!earlier) {
      earlier.emplace(workspace.index(), &before);
    }
    std::ranges::copy(uses_of_removed(*earlier, graph, before.path, each.name),
                      std::back_inserter(changes.broken));
    if (unit != nullptr) {
      std::ranges::copy(graph.search().unresolved_in(*unit, each.name),
                        std::back_inserter(changes.broken));
    }
  }
}

std::string output_of_git(const std::string& root, const Paths& arguments) {
  std::optional<std::string> output = git::output_in(root, arguments);
  if (!output) {
    throw Error(text::format("`git {}` failed in {}; run it there to see why", arguments[0], root));
  }
  return std::move(*output);
}

Paths paths_in(const std::string& list) {
  const std::vector<std::string_view> names = text::split(list, '\0');
  return {names.begin(), names.end() - 1};
}

} // namespace

Changes everything_in(Host host, CodeGraph& graph, const Paths& given) {
  Changes changes;
  std::set<std::string> paths;
  for (const std::string& each : given) {
    const std::string start = project_path(host, each);
    const size_t before = paths.size();
    for (const IndexedFile& file : graph.files()) {
      if (start.empty() || platform::relative_to(start, file.path)) {
        paths.insert(file.path);
      }
    }
    if (paths.size() == before) {
      paths.insert(start);
    }
  }
  for (const std::string& path : paths) {
    changes.files.push_back(path);
    std::ranges::copy(outer_definitions(graph.project().unit(path)),
                      std::back_inserter(changes.changed));
  }
  return changes;
}

Changes changes_since(const Workspace& workspace, CodeGraph& graph, const std::string& base) {
  const std::string root = workspace.host().project_root();
  if (!git::tree_holding(root)) {
    throw Error(root + " is not in a git repository; name the changed files instead");
  }
  const auto shared = git::output_in(root, {"merge-base", "--end-of-options", base, "HEAD"});
  if (!shared) {
    throw Error(text::format("git knows no commit '{}' that shares history with HEAD; check the "
                             "name, or name the changed files instead",
                             base));
  }
  const std::string commit(text::trim(*shared));
  Changes changes;
  std::map<std::string, std::vector<git::Hunk>> hunks;
  // The user's settings and the repository's attributes must not change what is printed.
  for (git::DiffFile& file : git::files_in_diff(output_of_git(
           root, {"diff", "--relative", "-U0", "--inter-hunk-context=0", "--no-renames",
                  "--no-color", "--no-ext-diff", "--no-textconv", "--ignore-submodules",
                  "--src-prefix=a/", "--dst-prefix=b/", commit, "--"}))) {
    hunks[file.path] = std::move(file.hunks);
  }
  changes.files = paths_in(output_of_git(
      root, {"diff", "-z", "--relative", "--name-only", "--no-renames", commit, "--"}));
  for (const std::string& path : changes.files) {
    // A file that is there but not indexed is ignored or secret.
    const bool is_gone = !platform::file_info(platform::join_path(root, path));
    if (workspace.reader().stamp(path).empty() || (!is_gone && !graph.project().has_path(path))) {
      continue;
    }
    const Source before = workspace.reader().read_version(
        path, git::output_in(root, {"cat-file", "blob", commit + ":./" + path}).value_or(""));
    if (const references::Unit* unit = graph.project().unit(path)) {
      const auto old = before.facts.facts.empty()
                           ? nullptr
                           : std::make_unique<references::Unit>(0, path, before.facts.facts);
      add_touched(*unit, old.get(), hunks[path], changes);
    }
    add_removed(workspace, graph, before, changes);
  }
  for (const std::string& path :
       paths_in(output_of_git(root, {"ls-files", "-z", "-o", "--exclude-standard"}))) {
    changes.files.push_back(path);
    std::ranges::copy(outer_definitions(graph.project().unit(path)),
                      std::back_inserter(changes.changed));
  }
  std::erase_if(changes.files, [&](const std::string& path) {
    return !graph.project().has_path(path) && platform::file_info(platform::join_path(root, path));
  });
  return changes;
}

} // namespace wolf::symbols
