// `report --all`: the figures of every registered project.
#include "contracts/host.hpp"
#include "modules/ledger/report.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace wolf::ledger {
namespace {

std::set<std::string> known_roots(const Host& host) {
  std::set<std::string> roots;
  if (const host::Info::Reply here = call<host::Info>(host); here.root) {
    roots.insert(*here.root);
  }
  for (const host::Projects::Entry& entry : call<host::Projects>(host)) {
    roots.insert(platform::real_path(entry.root));
  }
  return roots;
}

void add_project(Extract& all, const Extract& own, std::string_view name) {
  all.sessions.insert(all.sessions.end(), own.sessions.begin(), own.sessions.end());
  all.usage.insert(all.usage.end(), own.usage.begin(), own.usage.end());
  all.claimed += own.claimed;
  for (const std::string& problem : own.problems) {
    all.problems.push_back(text::format("{} (in {})", problem, name));
  }
  for (Json flag : own.waste_flags) {
    all.waste_flags.push_back(
        flag.set("description", text::format("{}: {}", name, flag["description"].view())));
  }
}

} // namespace

Summary summary_of_projects(const Host& host, const Selection& selection, const std::string& by) {
  Extract all;
  std::vector<ProjectSum> projects;
  std::set<std::string> stores; // The worktrees of a repository may share one.
  for (const std::string& root : known_roots(host)) {
    try {
      // The host would else take the project above it.
      if (!platform::is_folder(platform::join_path(root, ".wolf"))) {
        throw Error("it is gone, or has no .wolf/ any more");
      }
      if (stores.insert(call<host::Info>(host, {root}).private_folder.value_or(root)).second) {
        const auto own =
            from_wire<Extract>(call_in<Figures>(host, root, {selection.since, selection.agent}));
        projects.push_back({root, summary_of(own, selection, "").whole});
        add_project(all, own, platform::file_name_of(root));
      }
    } catch (const Error& error) {
      ProjectSum& left_out = projects.emplace_back();
      left_out.root = root;
      left_out.problem = error.what();
    }
  }
  std::ranges::stable_sort(all.sessions, {}, [](const BookedSession& session) {
    return std::pair(!session.id.empty(), session.started);
  });
  Summary summary = summary_of(all, selection, by);
  summary.projects = std::move(projects);
  return summary;
}

} // namespace wolf::ledger
