// Reads a POSIX or bash script without running or expanding it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::shell {

// Reading stops here, so that a hook stays quick whatever it is given.
inline constexpr size_t longest_parsed = size_t{1} << 20U;

// What joins a command to the next.
enum class Link : uint8_t {
  always,
  if_passed,
  if_failed,
  pipe,
  background,
  runs_next, // As `sh -c` or a launcher does. The last command that it runs has its own link.
};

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
  std::vector<std::string> outputs; // Each file that a redirection writes, as it is spelled.
  Link link = Link::always;
  size_t depth = 0;    // How many subshells and scripts it lies in.
  size_t subshell = 0; // The position of the first command of the innermost.
  bool substituted = false;
  std::string launcher;   // The nearest one that runs it, such as "npx".
  bool elsewhere = false; // In a container, or in a folder that only a launcher knows.
};

// The simple commands of `script`, including those in substitutions (before the command that uses
// them) and in the script of `sh -c`, `sh <<EOF`, `eval` or `pwsh -c` (after it). Other
// here-documents are not commands. Linear, and content with broken syntax: an open quote runs to
// the end.
std::vector<Command> parse(std::string_view script);
// Also what npx, `uv run`, `find -exec` and the like run, each after its launcher.
std::vector<Command> parse_with_launchers(std::string_view script);

// The words from the real program on: past VAR=x, keywords and wrappers such as sudo or xargs.
// Empty if the command runs no program.
std::span<const std::string> program_words(const Command& command);

// "git" for "/usr/bin/git".
std::string_view program_name(std::string_view word);

} // namespace wolf::shell
