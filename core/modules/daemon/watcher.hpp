#pragma once

#include "util/ignore/rules.hpp"
#include "util/platform/folder_watch.hpp"

#include <map>
#include <memory>
#include <set>

namespace wolf::daemon {

// Notices changes to the files that projects index.
class Watcher {
public:
  // Watches these roots from now on, and no others. Gives the new ones, each with whether it is
  // watched whole.
  std::map<std::string, bool> follow(const std::set<std::string>& roots);
  // The roots in which something changed, as soon as anything does.
  std::set<std::string> wait(int64_t timeout_ms);

private:
  bool start(const std::string& root);
  bool add_tree(const std::string& root, const std::string& folder);

  platform::FolderWatch watch_;
  std::map<std::string, std::unique_ptr<ignore::Rules>> rules_; // By root.
};

} // namespace wolf::daemon
