#pragma once

#include "util/platform/files.hpp"

#include <string>
#include <vector>

namespace wolf::platform {

struct ListedFile {
  std::string name;
  FileInfo info; // Of a folder, only the type.
};

// As `list_folder` and `link_info` together, but quicker: the folder's path is followed only once.
// Empty if the folder cannot be read.
std::vector<ListedFile> list_with_info(const std::string& path);

} // namespace wolf::platform
