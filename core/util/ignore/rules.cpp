#include "util/ignore/rules.hpp"

#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"

#include <vector>

namespace wolf::ignore {

using platform::join_path;

Rules::Rules(std::string root, std::string_view excluded, GitUser user)
    : root_(std::move(root)), user_(std::move(user)), own_(excluded) {
  folders_[""] = {Verdict::kept, enter(root_, layers_above_root())};
}

Verdict Rules::judge(std::string_view path, bool is_folder) {
  if (platform::is_absolute(path)) {
    return Verdict::excluded; // "/" is its own parent, so the way up would never end.
  }
  const Folder& parent = folder(platform::parent_of(path));
  const Match own = own_.match(path, is_folder);
  if (parent.verdict == Verdict::excluded || own == Match::ignored) {
    return Verdict::excluded;
  }
  if (parent.verdict == Verdict::ignored_by_git ||
      (own == Match::none && git_ignores(parent.layer, join_path(root_, path), is_folder))) {
    return Verdict::ignored_by_git;
  }
  return Verdict::kept;
}

const Rules::Folder& Rules::folder(std::string_view path) {
  if (const auto known = folders_.find(path); known != folders_.end()) {
    return known->second;
  }
  Folder found{.verdict = judge(path, true)};
  if (found.verdict == Verdict::kept) {
    found.layer = enter(join_path(root_, path), folder(platform::parent_of(path)).layer);
  }
  return folders_.emplace(path, found).first->second;
}

const Rules::Layer* Rules::layers_above_root() {
  std::vector<std::string> folders = {root_}; // From the root up to the top of the work tree.
  while (!is_work_tree(folders.back())) {
    const std::string_view parent = platform::parent_of(folders.back());
    if (parent == folders.back()) {
      return nullptr;
    }
    folders.push_back(std::string(parent));
  }
  const Layer* layer = nullptr;
  for (size_t index = folders.size() - 1; index > 0; --index) {
    layer = enter(folders[index], layer);
    if (git_ignores(layer, folders[index - 1], true)) {
      return nullptr; // A project that the repository around it ignores is no part of it.
    }
  }
  return layer;
}

const Rules::Layer* Rules::enter(const std::string& folder, const Layer* outer) {
  const size_t base_size = folder.size() + (folder.ends_with('/') ? 0 : 1);
  if (is_work_tree(folder)) {
    const Repository repository = read_repository(folder, user_);
    layers_.push_back({Patterns(repository.excludes, repository.ignore_case), base_size,
                       repository.ignore_case, nullptr});
    outer = &layers_.back();
  }
  // Git does not follow a .gitignore that is a link.
  const std::string file = join_path(folder, ".gitignore");
  const auto info = platform::link_info(file);
  if (!info || info->type != platform::FileType::regular) {
    return outer;
  }
  const bool ignore_case = outer != nullptr && outer->ignore_case;
  layers_.push_back({Patterns(read_if_possible(file), ignore_case), base_size, ignore_case, outer});
  return &layers_.back();
}

bool Rules::git_ignores(const Layer* layer, std::string_view absolute_path, bool is_folder) {
  for (; layer != nullptr; layer = layer->outer) {
    const Match match = layer->patterns.match(absolute_path.substr(layer->base_size), is_folder);
    if (match != Match::none) {
      return match == Match::ignored;
    }
  }
  return false;
}

} // namespace wolf::ignore
