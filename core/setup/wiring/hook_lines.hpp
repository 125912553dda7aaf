// The command lines that run an agent's hook. Each holds no absolute path, and without openwolf it
// prints nothing and exits 0, which some agents need in order to go on.
#pragma once

#include "util/text/word_list.hpp"

#include <openwolf/json.hpp>

#include <string>
#include <string_view>

namespace wolf::wiring {

// Put before a command in a POSIX shell, so that it finds the program.
inline constexpr std::string_view launch_path = R"(PATH="$HOME/.openwolf/bin:$PATH")";

std::string posix_hook_line(std::string_view agent);
std::string powershell_hook_line(std::string_view agent);
// Runs in both, for an agent that has one command for all systems.
std::string portable_hook_line(std::string_view agent);

// {command, args}: how an agent starts the MCP server on this system.
Json server_launch();

// The end of the command that we register tells our entry from one that the user wrote.
inline bool starts_server(std::string_view source) {
  return text::contains_any(source, "exec openwolf mcp|&& openwolf mcp");
}

} // namespace wolf::wiring
