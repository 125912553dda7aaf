#include "modules/index/symbols/given_paths.hpp"

#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"

namespace wolf::symbols {

std::string project_path(Host host, const std::string& given) {
  const std::string root = platform::real_path(host.project_root());
  std::string file = platform::join_path(platform::current_folder(), given);
  file = platform::file_info(file) ? file : platform::join_path(root, given);
  if (!platform::file_info(file)) {
    throw Error(given + " is not a file; give its path from here or from the project's root");
  }
  const std::optional<std::string> path = platform::relative_to(root, platform::real_path(file));
  if (!path) {
    throw Error(text::format("{} is outside the project {}", given, root));
  }
  return *path;
}

std::string indexed_path(const Workspace& workspace, const std::string& given) {
  std::string path = project_path(workspace.host(), given);
  if (!platform::is_file(platform::join_path(workspace.host().project_root(), path))) {
    throw Error(given + " is not a file; give its path from here or from the project's root");
  }
  if (workspace.verify({path}).files.empty()) {
    throw Error(path + " is not indexed: it is ignored, secret, binary or unreadable");
  }
  return path;
}

} // namespace wolf::symbols
