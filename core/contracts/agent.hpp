// What an adapter can tell of its agent. Times are milliseconds since 1970, and no reply is
// filtered.
//
// What the user typed: adapters know their agents' wrappers, so a module need not look for any.
// Both the `text` of a prompt event and that of a Said whose role is "user" hold only the user's
// own words, with a slash command as "/name arguments". An event's `text` is empty if the user
// typed nothing, as for a background task's notification. A plan that the agent wrote and the user
// only approved is the event's `output`, and in a transcript it is the assistant's.
#pragma once

#include "contracts/service.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace wolf::agent {

// What was said and done in one record of a transcript.
struct Said {
  int64_t line = 0;
  int64_t time = 0;
  std::string role = "assistant"; // Or "user".
  std::string text{};
  std::vector<std::string> commands{};
  std::vector<std::string> files{};
  WOLF_FIELDS(line, time, role, text, commands, files)
};

// Gives the next part of a conversation.
struct ReadTranscript {
  static constexpr std::string_view name = "transcript.read";
  static constexpr bool is_open = true;
  struct Request {
    std::string path{};
    std::string session{};
    Json cursor{};
    WOLF_FIELDS(path, session, cursor)
  };
  struct Reply {
    Json cursor{};
    bool more = false;
    bool restart = false; // The transcript was rewritten, so earlier entries are void.
    std::vector<Said> entries{};
    // Set if this part holds a compaction: the entries before this line have left the context.
    std::optional<int64_t> context_line{};
    // What that compaction, or else the last one, put back: its summary and copies of messages.
    std::string carried{};
    WOLF_FIELDS(cursor, more, restart, entries, context_line, carried)
  };
};

// Lists the sessions that were started in a folder or below it.
struct ListTranscripts {
  static constexpr std::string_view name = "transcript.list";
  static constexpr bool is_open = true;
  struct Request {
    std::string root{};
    WOLF_FIELDS(root)
  };
  struct Item {
    std::string session{};
    std::string path{};
    int64_t modified = 0;
    WOLF_FIELDS(session, path, modified)
  };
  struct Reply {
    std::vector<Item> transcripts{};
    WOLF_FIELDS(transcripts)
  };
};

// Gives the text that a new context gets for openwolf's instruction block and its MCP server.
struct Standing {
  static constexpr std::string_view name = "context.standing";
  static constexpr bool is_open = true;
  using Request = Nothing;
  struct Reply {
    std::string instructions{};
    std::string mcp{};
    WOLF_FIELDS(instructions, mcp)
  };
};

// Gives samples of the text that the agent puts around our answers and its own tool calls.
struct Framing {
  static constexpr std::string_view name = "context.framing";
  static constexpr bool is_open = true;
  using Request = Nothing;
  struct Reply {
    std::string note{};
    std::string refusal{};
    std::string replacement{};
    std::string file_call{};
    std::string range{};
    std::string shell_call{};
    WOLF_FIELDS(note, refusal, replacement, file_call, range, shell_call)
  };
};

// Tells where the agent keeps its own memory of a project; without one, no field is set.
struct NativeMemory {
  static constexpr std::string_view name = "memory.native";
  static constexpr bool is_open = true;
  using Request = ListTranscripts::Request;
  struct Reply {
    std::optional<std::string> folder{};
    std::optional<std::string>
        index{}; // The file in it that is loaded at each start, up to the limits.
    std::optional<int64_t> line_limit{};
    std::optional<int64_t> byte_limit{};
    WOLF_FIELDS(folder, index, line_limit, byte_limit)
  };
};

// Tells `openwolf run` how to start the agent.
struct LaunchCommand {
  static constexpr std::string_view name = "launch.command";
  static constexpr bool is_open = true;
  // Up to `mcp`, this is the request of `describe_wiring`.
  struct Request {
    std::string root{};
    std::string home{};
    std::string scope{};
    std::string command{};
    std::string powershell_command{};
    std::string portable_command{};
    Json mcp{};
    bool attach_hooks = false;
    bool attach_mcp = false;
    std::vector<std::string> arguments{}; // The user's, which the host adds to the command.
    WOLF_FIELDS(root, home, scope, command, powershell_command, portable_command, mcp, attach_hooks,
                attach_mcp, arguments)
  };
  struct Reply {
    std::vector<std::string> command{};
    std::map<std::string, std::string> environment{};
    std::string folder{}; // To start in, if not the current one.
    std::string notice{};
    bool needs_wiring = false; // Nothing can be attached for one launch.
    bool needs_root = false;   // The agent finds a project's wiring only from its root.
    WOLF_FIELDS(command, environment, folder, notice, needs_wiring, needs_root)
  };
};

// Gives a command that answers the prompt on its standard input, with no tools.
struct ModelCommand {
  static constexpr std::string_view name = "model.command";
  static constexpr bool is_open = true;
  struct Request {
    std::string system{};
    std::string model{};
    WOLF_FIELDS(system, model)
  };
  struct Reply {
    std::vector<std::string> command{};
    std::string cheap_model{}; // What to give as `model` for work in bulk.
    WOLF_FIELDS(command, cheap_model)
  };
};

// Reads the output of the command that `model.command` gave.
struct ModelAnswer {
  static constexpr std::string_view name = "model.answer";
  static constexpr bool is_open = true;
  struct Request {
    std::string output{};
    WOLF_FIELDS(output)
  };
  struct Reply {
    std::string text{};
    std::optional<std::string> error{};
    bool cut_off = false;
    WOLF_FIELDS(text, error, cut_off)
  };
};

// Tells where the agent reads the user's skills, if it is in use.
struct SkillsFolder {
  static constexpr std::string_view name = "skills.folder";
  static constexpr bool is_open = true;
  using Request = Nothing;
  struct Reply {
    std::optional<std::string> folder{};
    WOLF_FIELDS(folder)
  };
};

} // namespace wolf::agent
