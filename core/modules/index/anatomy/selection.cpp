#include "modules/index/anatomy/selection.hpp"

#include "formats/wolfignore.hpp"
#include "util/git/command.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::anatomy {
namespace {

using ignore::Verdict;
using platform::FileType;

bool is_reserved(std::string_view name) {
  return text::equals_ignoring_case(name, ".git") || text::equals_ignoring_case(name, ".wolf");
}

bool is_ignored(const Walk& walk, std::string_view path) {
  while (!path.empty() && !walk.ignored_by_git.contains(path)) {
    path = path.substr(0, path.rfind('/') == path.npos ? 0 : path.rfind('/'));
  }
  return !path.empty();
}

} // namespace

Selection::Selection(const std::string& root, const Settings& settings)
    : root_(platform::real_path(root)),
      rules_(root_, knowledge::with_wolfignore(
                        root_, text::join(settings.exclude_patterns, "\n") + "\n" +
                                   text::join(settings.old_exclude_patterns, "\n"))) {}

Verdict Selection::judge(const std::string& path) {
  const std::string file = platform::join_path(root_, path);
  if (path.empty() || std::ranges::any_of(text::split(path, '/'), is_reserved) ||
      platform::real_path(file) != file) {
    return Verdict::excluded;
  }
  return rules_.judge(path);
}

Walk Selection::walk(TrackedFiles& tracked) {
  Walk found;
  for (std::deque<std::string> pending = {""}; !pending.empty(); pending.pop_front()) {
    const std::string& folder = pending.front();
    try {
      walk_folder(folder, found, pending);
    } catch (const Error&) {
      if (folder.empty()) {
        throw;
      }
      found.unreadable_folders.push_back(folder);
    }
  }
  if (!found.ignored_by_git.empty()) {
    update(tracked, found);
    for (const std::string_view path : text::lines(tracked.paths)) {
      if (judge(std::string(path)) == Verdict::ignored_by_git) {
        found.files.push_back({std::string(path), true});
      }
    }
  }
  return found;
}

void Selection::walk_folder(const std::string& folder, Walk& found,
                            std::deque<std::string>& pending) {
  for (const auto& [name, type] : platform::list_folder(platform::join_path(root_, folder))) {
    std::string path = platform::join_path(folder, name);
    const Verdict verdict =
        is_reserved(name) ? Verdict::excluded : rules_.judge(path, type == FileType::folder);
    if (verdict == Verdict::ignored_by_git) {
      found.ignored_by_git.insert(std::move(path));
    } else if (verdict == Verdict::kept && type == FileType::folder) {
      pending.push_back(std::move(path));
    } else if (verdict == Verdict::kept && type == FileType::regular) {
      found.files.push_back({std::move(path)});
    }
  }
}

std::string Selection::question_for_git(const Walk& found) const {
  // A linked worktree keeps its index elsewhere, and each submodule has one of its own.
  std::string question = platform::file_stamp(platform::join_path(root_, ".git/index"));
  if (question.empty() || platform::is_file(platform::join_path(root_, ".gitmodules"))) {
    return "";
  }
  for (const std::string& path : found.ignored_by_git) {
    question.append(1, '\0').append(path);
  }
  return text::content_hash(question);
}

void Selection::update(TrackedFiles& tracked, const Walk& found) const {
  const std::string question = question_for_git(found);
  if (!question.empty() && question == tracked.question) {
    return;
  }
  // With fsmonitor on, a repository's config could name a program for git to run.
  const std::optional<std::string> answer =
      git::output_in(root_, {"ls-files", "-z", "--recurse-submodules"});
  tracked = {answer ? question : "", ""};
  std::string_view previous; // A file with a merge conflict is listed once for each side.
  for (const std::string_view path : text::split(answer ? std::string_view(*answer) : "", '\0')) {
    // No name with a line break can be listed anyway.
    if (path != previous && is_ignored(found, path) && !text::contains(path, "\n")) {
      tracked.paths.append(path).append("\n");
    }
    previous = path;
  }
}

} // namespace wolf::anatomy
