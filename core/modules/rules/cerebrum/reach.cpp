#include "modules/rules/cerebrum/reach.hpp"

#include "modules/rules/cerebrum/scope.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/programs.hpp"
#include "util/platform/roots.hpp"

#include <algorithm>

namespace wolf::cerebrum {
namespace {

using knowledge::CheckKind;

bool serves_all_folders(const Host& host) {
  return host.notes().locate() ==
             platform::normal_path(platform::home_as_set() + "/.openwolf/anywhere") ||
         host.notes().locate() == platform::home_folder() + "/.openwolf/anywhere";
}

// From `folder`, or none outside it. Every other folder lies in the home folder, so a rule for
// that one holds only for a launch there.
std::optional<std::string> path_in(const std::string& folder, const std::string& root,
                                   std::string_view path) {
  const std::string real = platform::real_path(
      folder.starts_with("~/") ? platform::home_folder() + folder.substr(1) : folder);
  if (real != root && platform::relative_to(real, platform::home_folder())) {
    return std::nullopt;
  }
  return platform::relative_to(real, platform::normal_path(platform::join_path(root, path)));
}

// A worktree that borrows the notes takes a path in the main tree for its own.
std::vector<std::string> rooted(const Host& host, std::vector<std::string> globs) {
  for (std::string& glob : globs) {
    if (platform::is_absolute(std::string_view(glob).substr(glob.starts_with('!') ? 1 : 0))) {
      const std::string main(platform::parent_of(host.notes().locate()));
      glob = from_root(host.project_root(), glob).value_or(from_root(main, glob).value_or(glob));
    }
  }
  return globs;
}

} // namespace

bool holds_for_file(const Host& host, const Json& rule, std::string_view path) {
  const std::vector<std::string> globs = rooted(host, rule["globs"].strings());
  if (rule["folders"].empty()) {
    return is_in_scope(globs, path);
  }
  return std::ranges::any_of(rule["folders"].strings(), [&](const std::string& folder) {
    const std::optional<std::string> inside = path_in(folder, host.project_root(), path);
    return inside && is_in_scope(globs, *inside);
  });
}

bool holds_in_project(const Host& host, const std::vector<std::string>& folders) {
  return folders.empty() || std::ranges::any_of(folders, [&](const std::string& folder) {
           return path_in(folder, host.project_root(), "").has_value();
         });
}

std::vector<std::string> places_in(const std::vector<knowledge::Check>& checks, CheckKind kind) {
  std::vector<std::string> places;
  for (const knowledge::Check& check : checks) {
    if (check.kind == kind && names_files(kind)) {
      std::ranges::move(single_globs(check.pattern), std::back_inserter(places));
    } else if (check.kind == kind && !check.pattern.empty()) {
      places.push_back(check.pattern);
    }
  }
  return places;
}

int64_t count_in_scope(const Host& host, const std::vector<knowledge::Check>& checks,
                       const std::vector<std::string>& files, CheckKind kind) {
  const std::vector<std::string> globs = rooted(host, places_in(checks, kind));
  return std::ranges::count_if(files, [&](auto& file) { return is_in_scope(globs, file); });
}

void record_folder(const Host& host) {
  if (serves_all_folders(host)) {
    append(host.session(), host.project_root(), StartFolder{});
  }
}

std::optional<std::string> folder_for_new_rule(const Host& host,
                                               const std::optional<Remember::Origin>& session) {
  if (!serves_all_folders(host)) {
    return std::nullopt;
  }
  if (session) {
    if (const auto record = find_last<StartFolder>(
            host.session(), {.agent = session->agent, .session = session->id})) {
      return record->key;
    }
  }
  return host.project_root() == "/" ? platform::current_folder() : host.project_root();
}

} // namespace wolf::cerebrum
