// Which files belong in the index. Scans and hooks ask the same rules.
#pragma once

#include "modules/index/anatomy/settings.hpp"
#include "util/ignore/rules.hpp"

#include <deque>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::anatomy {

struct Candidate {
  std::string path;
  bool despite_ignore = false;
};

struct Walk {
  std::vector<Candidate> files;
  std::vector<std::string> unreadable_folders;
  std::set<std::string, std::less<>> ignored_by_git; // Files and folders, without what is in them.
};

// What git last said of the tracked files in ignored places. Asking takes a fifth of a rescan.
struct TrackedFiles {
  std::string question; // Names git's index and the ignored places; empty if that is not possible.
  std::string paths;    // One a line.
};

class Selection {
public:
  Selection(const std::string& root, const Settings& settings);

  // What lies in .git or .wolf, or behind a link, is excluded as well.
  ignore::Verdict judge(const std::string& path);
  // The files nearest the root come first. It enters no folder that git ignores, and runs git for
  // the tracked files in those, unless `tracked` still holds.
  Walk walk(TrackedFiles& tracked);

private:
  void walk_folder(const std::string& folder, Walk& found, std::deque<std::string>& pending);
  std::string question_for_git(const Walk& found) const;
  void update(TrackedFiles& tracked, const Walk& found) const;

  std::string root_;
  ignore::Rules rules_;
};

} // namespace wolf::anatomy
