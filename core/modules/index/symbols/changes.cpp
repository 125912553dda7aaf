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

void add_touched(const references::Unit* unit, const std::vector<git::Hunk>& hunks,
                 Changes& changes) {
  const references::Refs all = outer_definitions(unit);
  std::set<Ref> touched;
  const auto touch = [&](size_t from, size_t to) {
    Ref innermost;
    for (const Ref each : all) {
      innermost = each->first_line <= from && to <= each->last_line ? each : innermost;
    }
    if (innermost) {
      touched.insert(innermost);
    }
  };
  for (const git::Hunk& hunk : hunks) {
    const std::vector<std::string_view> added = text::lines(hunk.added);
    if (added.empty()) {
      touch(hunk.line, hunk.line + 1); // The lines around what was removed.
    }
    for (size_t index = 0; index < added.size(); ++index) {
      if (!text::trim(added[index]).empty()) {
        touch(hunk.line + index, hunk.line + index);
      }
    }
  }
  changes.changed.insert(changes.changed.end(), touched.begin(), touched.end());
}

void add_removed(const Workspace& workspace, CodeGraph& graph, const Source& before,
                 Changes& changes) {
  std::set<std::string> kept;
  if (const std::optional<IndexedFile> file = workspace.index().file(before.path)) {
    for (const Definition& each : workspace.index().source(*file).definitions) {
      kept.insert(each.full_name());
    }
  }
  for (const Definition& each : before.definitions) {
    if (kept.insert(each.full_name()).second) {
      changes.removed.push_back({before.path, each.start_line, each.name, each.container});
      std::ranges::copy(
          graph.search().left_behind(before.path, facts::family_of(before.language), each.name),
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
  // The user's settings and the repository's attributes must not change what is printed.
  for (const git::DiffFile& file : git::files_in_diff(output_of_git(
           root, {"diff", "--relative", "-U0", "--inter-hunk-context=0", "--no-renames",
                  "--no-color", "--no-ext-diff", "--no-textconv", "--ignore-submodules",
                  "--src-prefix=a/", "--dst-prefix=b/", commit, "--"}))) {
    add_touched(graph.project().unit(file.path), file.hunks, changes);
  }
  changes.files = paths_in(output_of_git(
      root, {"diff", "-z", "--relative", "--name-only", "--no-renames", commit, "--"}));
  for (const std::string& path : changes.files) {
    // A file that is there but not indexed is ignored or secret.
    const bool is_gone = !platform::file_info(platform::join_path(root, path));
    if (!workspace.reader().stamp(path).empty() && (is_gone || graph.project().has_path(path))) {
      if (const auto before = git::output_in(root, {"cat-file", "blob", commit + ":./" + path})) {
        add_removed(workspace, graph, workspace.reader().read_version(path, *before), changes);
      }
    }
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
