// What git's own files say about a work tree. Asking git would double the time of a hook.
#pragma once

#include <optional>
#include <string>

namespace wolf::git {

// Both are .git itself, except in a linked worktree or a submodule, where that is a file.
struct Folders {
  std::string own;
  std::string common;
};

// `tree` is the top of a work tree.
Folders folders_of(const std::string& tree);
// The tree that a linked worktree belongs to. Empty for any other folder, and if that repository is
// bare.
std::string main_tree_of(const std::string& tree);

// The top of the work tree that holds `folder`; none outside git.
std::optional<std::string> tree_holding(std::string folder);

struct Head {
  std::string branch; // Empty if HEAD is detached.
  std::string commit; // Empty before the first.
};

// Of the work tree that holds `folder`; none outside git. Only for a reftable is git asked.
std::optional<Head> head_of(std::string folder);

} // namespace wolf::git
