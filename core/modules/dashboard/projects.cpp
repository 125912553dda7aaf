#include "modules/dashboard/projects.hpp"

#include "contracts/ledger.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::dashboard {
namespace {

bool is_missing(const Host& host, const std::string& root) {
  return !platform::is_folder(Calls(host, root).wolf_folder());
}

Json entry_of(const Host& host, const std::string& root) {
  return Json::object({{"root", root},
                       {"name", platform::file_name_of(root)},
                       {"missing", is_missing(host, root)}});
}

} // namespace

Json known_projects(const Host& host) {
  const std::string own = host.project_root();
  Json projects = Json::array({entry_of(host, own)});
  for (const host::Projects::Entry& entry : call<host::Projects>(host)) {
    if (platform::real_path(entry.root) != own) {
      projects.push(entry_of(host, entry.root));
    }
  }
  return projects;
}

void require_known(const Host& host, const std::string& root) {
  const auto is_it = [&](const Json& each) { return each["root"] == root; };
  if (root != host.project_root() && std::ranges::none_of(known_projects(host).items(), is_it)) {
    throw Error(text::format("{} is not a registered project. Run `openwolf init` there.", root));
  }
  // A command would else find the project above it, and change that.
  if (is_missing(host, root)) {
    throw Error(
        text::format("{} is gone, or has no .wolf/ any more; choose another project", root));
  }
}

Json projects_with_reports(const Host& host) {
  Json projects = Json::array();
  for (Json project : known_projects(host).items()) {
    try {
      require_known(host, project["root"].string());
      project.set("report", call_in<ledger::Report>(host, project["root"].string()));
    } catch (const Error& error) {
      project.set("error", error.what());
    }
    projects.push(std::move(project));
  }
  return projects;
}

} // namespace wolf::dashboard
