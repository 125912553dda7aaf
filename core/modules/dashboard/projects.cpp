#include "modules/dashboard/routes.hpp"

#include "contracts/ledger.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::dashboard {
namespace {

Json entry_of(const Calls& project) {
  return Json::object({{"root", project.root},
                       {"name", platform::file_name_of(project.root)},
                       {"missing", !platform::is_folder(project.wolf_folder())}});
}

} // namespace

Json known_projects(const Calls& calls) {
  const std::string own = calls.host.project_root();
  Json projects = Json::array({entry_of({calls.host, own})});
  for (const host::Projects::Entry& entry : call<host::Projects>(calls.host)) {
    if (platform::real_path(entry.root) != own) {
      projects.push(entry_of({calls.host, entry.root}));
    }
  }
  return projects;
}

void require_known(const Calls& calls) {
  const auto& [host, root] = calls;
  const auto is_it = [&](const Json& each) { return each["root"] == calls.root; };
  if (root != host.project_root() && std::ranges::none_of(known_projects(calls).items(), is_it)) {
    throw Error(text::format("{} is not a registered project. Run `openwolf init` there.", root));
  }
  // A command would else find the project above it, and change that.
  if (!platform::is_folder(calls.wolf_folder())) {
    throw Error(
        text::format("{} is gone, or has no .wolf/ any more; choose another project", root));
  }
}

Json projects_with_reports(const Calls& calls) {
  Json projects = Json::array();
  for (Json project : known_projects(calls).items()) {
    try {
      require_known({calls.host, project["root"].string()});
      project.set("report", call_in<ledger::Report>(calls.host, project["root"].string()));
    } catch (const Error& error) {
      project.set("error", error.what());
    }
    projects.push(std::move(project));
  }
  return projects;
}

} // namespace wolf::dashboard
