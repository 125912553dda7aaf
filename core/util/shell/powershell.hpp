// PowerShell is read by putting it into the words of sh, so that all that follows knows one shell.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::shell {

// How an event carries a PowerShell script: as the line with which sh would run it.
std::string in_powershell(std::string_view script);
// The script, if `line` is exactly what that gives.
std::optional<std::string> powershell_in(std::string_view line);

// A script for sh that runs, reads and writes the same, as far as that is spelled out. It is for
// reading only. Blocks are laid out in a row, whatever their conditions.
std::string as_sh(std::string_view script, int depth = 0);

// One argument of a PowerShell command.
struct Argument {
  std::string plain{}; // Without quotes.
  std::string word{};  // For sh.
  std::string path{};  // The same with slashes, and with its wildcards at work.
  bool is_bare = true; // It does not start with a quote or a sigil.
  bool follows_comma = false;
};

// `source` is the sh program of the command that pipes into this one, if any.
std::string command_as_sh(const std::vector<Argument>& arguments, std::string_view source,
                          int depth);

} // namespace wolf::shell
