// Which paths of a project are ignored. Each folder's rules are read once, when first needed, so a
// walk and a question about one path give the same answer.
#pragma once

#include "util/ignore/patterns.hpp"
#include "util/ignore/repository.hpp"

#include <deque>
#include <map>
#include <string>
#include <string_view>

namespace wolf::ignore {

enum class Verdict : uint8_t {
  kept,
  ignored_by_git, // Does not hold for a file that git tracks; only the caller can know that.
  excluded,       // By the caller's patterns.
};

class Rules {
public:
  // `root` is absolute. `excluded` outranks git's rules.
  explicit Rules(std::string root, std::string_view excluded = "",
                 GitUser user = GitUser::from_environment());
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;

  // `path` is relative to the root. What is in an ignored folder is ignored.
  Verdict judge(std::string_view path, bool is_folder = false);

private:
  // One file of git's patterns, and those that it outranks.
  struct Layer {
    Patterns patterns;
    size_t base_size = 0; // Of the absolute path of its folder, with the slash.
    bool ignore_case = false;
    const Layer* outer = nullptr;
  };
  struct Folder {
    Verdict verdict = Verdict::kept;
    const Layer* layer = nullptr;
  };

  const Folder& folder(std::string_view path);
  const Layer* layers_above_root();
  const Layer* enter(const std::string& folder, const Layer* outer);
  static bool git_ignores(const Layer* layer, std::string_view absolute_path, bool is_folder);

  std::string root_;
  GitUser user_;
  Patterns own_;
  std::deque<Layer> layers_;
  std::map<std::string, Folder, std::less<>> folders_;
};

} // namespace wolf::ignore
