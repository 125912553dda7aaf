// What git's own files say about ignoring, read without running git.
#pragma once

#include <string>
#include <vector>

namespace wolf::ignore {

// The parts of the environment that tell where git's configuration is.
struct GitUser {
  std::vector<std::string> config_files; // Weakest first.
  std::string home;
  std::string default_ignore_file;

  static GitUser from_environment();
};

struct Repository {
  std::string excludes; // The user's global ignore file, then info/exclude, which outranks it.
  bool ignore_case = false;
};

bool is_work_tree(const std::string& folder);
Repository read_repository(const std::string& work_tree, const GitUser& user);

// Empty if the file is missing or cannot be read; git goes on in both cases.
std::string read_if_possible(const std::string& path);

} // namespace wolf::ignore
