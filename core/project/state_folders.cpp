#include "project/state_folders.hpp"

#include "lib/git/folders.hpp"
#include "lib/platform/files.hpp"
#include "lib/platform/paths.hpp"
#include "lib/text/hash.hpp"

namespace wolf {

StateFolders find_state_folders(const Project& project) {
  const std::string root(platform::parent_of(platform::normal_path(project.wolf_path())));
  for (std::string tree = root; tree.size() > 1; tree = std::string(platform::parent_of(tree))) {
    if (const auto [own, common] = git::folders_of(tree); platform::is_file(common + "/HEAD")) {
      const std::string records =
          common + "/openwolf/" +
          (tree == root ? "top" : text::content_hash(root.substr(tree.size())));
      return {records, own == common
                           ? records
                           : records + "/trees/" + std::string(platform::file_name_of(own))};
    }
  }
  return {project.state_path(), project.state_path()};
}

} // namespace wolf
