// Reads a POSIX or bash script without running or expanding it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::shell {

struct Command {
  // Without quotes, escapes and redirections. A variable stays as written; a substitution is "$()".
  std::vector<std::string> words;
  bool redirected = false;
  bool expands = false; // A word holds a variable, a substitution, a glob, braces or a leading ~.
};

// The simple commands of `script`, including those in substitutions (before the command that uses
// them) and in the script of `sh -c` or `eval` (after it). The bodies of here-documents are not
// commands. Linear, and content with broken syntax: an open quote runs to the end.
std::vector<Command> parse(std::string_view script);

// The words from the real program on: past VAR=x, keywords and wrappers such as sudo or xargs.
// Empty if the command runs no program.
std::span<const std::string> program_words(const Command& command);

// "git" for "/usr/bin/git".
std::string_view program_name(std::string_view word);

} // namespace wolf::shell
