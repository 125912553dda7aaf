// What `plugins install` and `plugins remove` do.
#pragma once

#include "engine/host/engine.hpp"

#include <string>
#include <vector>

namespace wolf {

struct InstalledPlugin {
  Manifest plugin; // As it was built.
  std::string target;
  std::vector<std::string> files;
  bool replaces = false;
  std::vector<std::string> notices;
};

struct RemovedPlugin {
  std::string folder;
  std::vector<std::string> warnings;
};

InstalledPlugin install_plugin(const Engine& engine, const std::string& folder, bool dry_run);
RemovedPlugin remove_plugin(Engine& engine, const std::string& name, bool dry_run);

} // namespace wolf
