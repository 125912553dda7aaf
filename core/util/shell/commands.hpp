// Reads a POSIX or bash script without running or expanding it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::shell {

// Reading stops here, so that a hook stays quick whatever it is given.
inline constexpr size_t longest_parsed = size_t{1} << 20U;

struct Command {
  // Without quotes, escapes and redirections. A variable stays as written; a substitution is "$()".
  std::vector<std::string> words;
  bool redirected = false;
  bool expands = false; // A word holds a variable, a substitution, a glob, braces or a leading ~.
  bool nested = false;  // In a subshell, a substitution or another command's script.
  bool piped = false;   // Its output goes to the next command.
  bool appends = false;
  bool input_expands = false;
  std::string output_file;          // Where `>` or `>>` sends its output, unless that name expands.
  std::optional<std::string> input; // Its here-document or here-string.
};

// The simple commands of `script`, including those in substitutions (before the command that uses
// them) and in the script of `sh -c`, `sh <<EOF` or `eval` (after it). Other here-documents are not
// commands. Linear, and content with broken syntax: an open quote runs to the end.
std::vector<Command> parse(std::string_view script);

// The words from the real program on: past VAR=x, keywords and wrappers such as sudo or xargs.
// Empty if the command runs no program.
std::span<const std::string> program_words(const Command& command);

// "git" for "/usr/bin/git".
std::string_view program_name(std::string_view word);

} // namespace wolf::shell
