#include "engine/scripts/surroundings.hpp"

#include "engine/project/locations.hpp"
#include "engine/project/project.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/programs.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/self.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf::script {
namespace {

constexpr std::array<std::string_view, 7> always_passed = {"HOME", "USER",   "LOGNAME",     "LANG",
                                                           "TZ",   "TMPDIR", later_variable};

bool lies_in_a_project(std::string folder, const std::vector<std::string>& roots) {
  const std::string home = platform::home_folder();
  for (; folder != "/" && !platform::relative_to(folder, home);
       folder = std::string(platform::parent_of(folder))) {
    if (std::ranges::count(roots, folder) > 0 || platform::is_folder(folder + "/.wolf")) {
      return true;
    }
  }
  return false;
}

} // namespace

std::string trusted_path(const std::string& root) {
  const std::optional<Project> tree = find_git_project(root.empty() ? "." : root);
  const std::vector<std::string> roots = {root, tree ? tree->root() : ""};
  std::vector<std::string> folders = platform::folders_in(platform::environment("PATH"));
  std::erase_if(folders, [&](const std::string& folder) {
    // A link may lead into a project, or out of one.
    return lies_in_a_project(platform::normal_path(folder), roots) ||
           lies_in_a_project(platform::real_path(folder), roots);
  });
  return folders.empty() ? platform::system_path()
                         : text::join(folders, {&platform::list_separator, 1});
}

std::vector<std::string> command_of(const Manifest& module, const std::string& path) {
  std::vector<std::string> command = module.table()["command"].strings();
  const bool is_path = text::contains(command.front(), "/");
  if (std::string program =
          is_path ? platform::program_at(platform::join_path(module.folder, command.front()))
                  : platform::find_program(command.front(), path);
      !program.empty()) {
    command.front() = std::move(program);
    return command;
  }
  throw Error(text::format("{}/plugin.toml: {} {}, or correct `command`", module.folder,
                           command.front(),
                           is_path ? "is missing or not executable; run chmod +x on it"
                                   : "is in no folder of PATH outside a project; install it"));
}

std::map<std::string, std::string> variables_of(const Manifest& module, const std::string& path) {
  const std::vector<std::string> wanted = module.table()["environment"].strings();
  std::map<std::string, std::string> variables = {{"PATH", path}};
  for (const std::string& entry : platform::environment_entries()) {
    const std::string name = entry.substr(0, entry.find('='));
    if (name.starts_with("LC_") || std::ranges::count(always_passed, name) > 0 ||
        std::ranges::count(wanted, name) > 0) {
      variables.emplace(name, entry.substr(entry.find('=') + 1));
    }
  }
  return variables;
}

} // namespace wolf::script
