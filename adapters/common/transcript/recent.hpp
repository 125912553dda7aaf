// The parts of `transcript.recent` that are alike for every agent.
#pragma once

#include "contracts/agent.hpp"
#include "contracts/recent_sessions.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace wolf::transcript {

// What one record shows.
struct Sighting {
  std::string folder{};
  std::string version{};
  bool is_prompt = false; // The user's, so that a hook has fired for it.
  bool is_reply = false;
  std::vector<std::string> tools{}; // Without those of MCP servers.
};

// For a format of JSON lines with a `timestamp`. `see` gets the first record of each of the newest
// transcripts, and those of its last two megabytes. `known_tools` has spaces between its names.
std::vector<agent::RecentSessions::Session>
recent_sessions(agent::ListTranscripts::Reply listed, std::string_view known_tools,
                Sighting (*see)(const Json& record, const std::string& path));

// That of the npm package which holds the program on PATH; empty if it is in no such package.
std::string npm_version(const std::string& program, std::string_view package);

} // namespace wolf::transcript
