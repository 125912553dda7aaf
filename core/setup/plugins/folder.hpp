// A plugin's folder: where it is, and what it holds.
#pragma once

#include "engine/plugins/manifest.hpp"

#include <string>
#include <vector>

namespace wolf {

// A new private folder in `parent`, deleted with all that it holds when the object ends.
class TemporaryFolder {
public:
  TemporaryFolder(const std::string& parent, const std::string& prefix);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }

private:
  std::string path_;
};

// `folder` is a plugin's own, its build folder, or the project that holds that. Throws Error unless
// that leads to exactly one built plugin with a sound manifest.
Manifest find_built_plugin(const std::string& folder);

// Relative paths of the files in `folder` and below, without hidden ones. Throws Error beyond
// 10,000 files or 512 MB.
std::vector<std::string> files_in(const std::string& folder);

// "bundled", "user", or "path" for one that OPENWOLF_PLUGIN_PATH names.
std::string_view origin_of(const Manifest& plugin);

} // namespace wolf
