#include "modules/daemon/watcher.hpp"

#include "formats/wolfignore.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"

#include <openwolf/boundary.hpp>

namespace wolf::daemon {

bool Watcher::add_tree(const std::string& root, const std::string& folder) {
  const std::string path = platform::normal_path(platform::join_path(root, folder));
  if (!watch_.add(path)) {
    return false;
  }
  bool whole = true;
  try {
    for (const auto& [name, type] : platform::list_folder(path)) {
      const std::string inner = folder.empty() ? name : folder + "/" + name;
      if (type == platform::FileType::folder &&
          rules_[root]->judge(inner, true) == ignore::Verdict::kept) {
        whole = add_tree(root, inner) && whole;
      }
    }
  } catch (const Error&) {
    return true; // What cannot be read is not indexed either.
  }
  return whole;
}

bool Watcher::start(const std::string& root) {
  rules_.try_emplace(root); // So that one whose rules cannot be read is not tried again and again.
  try {
    rules_[root] = std::make_unique<ignore::Rules>(
        root, knowledge::with_wolfignore(root, ".git\n.wolf\nnode_modules/\n"));
  } catch (const Error&) {
    return false;
  }
  return add_tree(root, "");
}

std::map<std::string, bool> Watcher::follow(const std::set<std::string>& roots) {
  // Starting afresh is the simple way to drop a project's watches.
  if (std::ranges::any_of(rules_, [&](const auto& each) { return !roots.contains(each.first); })) {
    *this = Watcher();
  }
  std::map<std::string, bool> begun;
  for (const std::string& root : roots) {
    if (!rules_.contains(root)) {
      begun[root] = start(root);
    }
  }
  return begun;
}

std::set<std::string> Watcher::wait(int64_t timeout_ms) {
  std::set<std::string> changed;
  for (const auto& [path, is_folder] : watch_.wait(timeout_ms)) {
    for (const auto& [root, rules] : rules_) {
      const std::optional<std::string> inside = platform::relative_to(root, path);
      if (inside && !inside->empty() && rules &&
          rules->judge(*inside, is_folder) == ignore::Verdict::kept) {
        changed.insert(root);
        if (path.ends_with("/.gitignore") || path.ends_with("/.wolfignore")) {
          start(root);
        } else if (is_folder) {
          add_tree(root, *inside);
        }
      }
    }
  }
  return changed;
}

} // namespace wolf::daemon
