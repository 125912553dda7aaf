#pragma once

#include "contracts/semantic.hpp"
#include "contracts/service.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wolf::recall {

// The command `openwolf recall`, which searches, or with `id` shows one entry.
struct Search {
  static constexpr std::string_view name = "recall";
  struct Request {
    std::string query{};
    std::string id{};
    int64_t limit = 12;
    bool full = false;
    bool all = false;
    std::optional<bool> team{}; // A caller that leaves it out never reaches the network.
    bool semantic = false;
    bool hybrid = false;
    WOLF_FIELDS(query, id, limit, full, all, team, semantic, hybrid)
  };
  using Reply = Json; // The command's --json.
};

// Searches as the MCP tool does, with warnings in the text.
struct SearchAsTool {
  static constexpr std::string_view name = "recall.tool";
  using Request = Search::Request;
  using Reply = Search::Reply;
};

// Searches only past conversations.
struct SearchConversations {
  static constexpr std::string_view name = "recall.conversations";
  using Request = Search::Request;
  using Reply = Search::Reply;
};

// Does one project's part of `recall --all`.
struct SearchProject {
  static constexpr std::string_view name = "recall.project";
  using Request = Search::Request;
  struct Reply {
    std::vector<Json> hits{};             // As the command shows them; for an id, its entry.
    std::optional<std::string> skipped{}; // Why it cannot be searched by meaning.
    WOLF_FIELDS(hits, skipped)
  };
};

// Gives the indexed entries whose row is above `after`, in the order of their rows.
struct ListEntries {
  static constexpr std::string_view name = "recall.entries";
  struct Request {
    int64_t after = 0;
    int64_t limit = -1; // All.
    WOLF_FIELDS(after, limit)
  };
  struct Reply {
    std::vector<semantic::Text> entries{};
    WOLF_FIELDS(entries)
  };
};

// The command `openwolf sessions index`, which takes in the project's earlier transcripts.
struct IndexSessions {
  static constexpr std::string_view name = "sessions index";
  using Request = Nothing;
  struct Reply {
    size_t transcripts = 0;
    int64_t sessions = 0;
    int64_t turns = 0;
    int64_t expired = 0;
    std::vector<std::string> problems{};
    WOLF_FIELDS(transcripts, sessions, turns, expired, problems)
  };
};

struct ShownTurn {
  int64_t line = 0;
  std::string time{};
  std::string role{};
  std::string text{};
  std::vector<std::string> actions{};
  WOLF_FIELDS(line, time, role, text, actions)
};

struct ShownSession {
  std::string session{};
  std::string agent{};
  std::string file{};
  std::string started{};
  std::string ended{};
  int64_t turns = 0;
  std::optional<std::string> title{};              // In a list.
  std::optional<std::vector<ShownTurn>> entries{}; // When it is shown alone.
  WOLF_FIELDS(session, agent, file, started, ended, turns, title, entries)
};

// The command `openwolf sessions list`, which gives the kept conversations, newest first.
struct ListSessions {
  static constexpr std::string_view name = "sessions list";
  struct Request {
    int64_t limit = 50;
    WOLF_FIELDS(limit)
  };
  struct Reply {
    std::vector<ShownSession> sessions{};
    WOLF_FIELDS(sessions)
  };
};

// The command `openwolf sessions show`, which gives a conversation with its turns.
struct ShowSession {
  static constexpr std::string_view name = "sessions show";
  struct Request {
    std::string id{};
    WOLF_FIELDS(id)
  };
  using Reply = ShownSession;
};

// Tells whether the kept conversations are this user's, and did not come with the project.
struct IsOwn {
  static constexpr std::string_view name = "recall.is_own";
  using Request = Nothing;
  struct Reply {
    bool is_own = false;
    std::string store{}; // The file that holds them.
    WOLF_FIELDS(is_own, store)
  };
};

// Tells whether the project keeps conversations.
struct Keeps {
  static constexpr std::string_view name = "recall.keeps";
  using Request = Nothing;
  using Reply = bool;
};

// In the notes of `openwolf run`, gives "AGENT SESSION" for each session of a registered project.
struct SessionsOfProjects {
  static constexpr std::string_view name = "recall.sessions_of_projects";
  using Request = Nothing;
  using Reply = std::vector<std::string>;
};

// Drops the conversations that the user has forgotten elsewhere.
struct DropForgotten {
  static constexpr std::string_view name = "recall.drop_forgotten";
  using Request = Nothing;
  using Reply = Nothing;
};

// Checks each agent's own memory of the project against its index.
struct MemoryHealth {
  static constexpr std::string_view name = "memory.health";
  struct Health {
    std::string agent{};
    std::string folder{};
    OrNull<std::string> index{};
    std::vector<std::string> files{};
    int64_t topic_files = 0;
    int64_t index_lines = 0;
    int64_t index_bytes = 0;
    bool over_limit = false;
    OrNull<int64_t> line_limit{};
    OrNull<int64_t> byte_limit{};
    int64_t indexed = 0;
    std::vector<std::string> unindexed{};
    std::vector<std::string> dead_links{};
    std::vector<std::string> stale{};
    WOLF_FIELDS(agent, folder, index, files, topic_files, index_lines, index_bytes, over_limit,
                line_limit, byte_limit, indexed, unindexed, dead_links, stale)
  };
  using Request = Nothing;
  struct Reply {
    std::vector<Health> memories{};
    WOLF_FIELDS(memories)
  };
};

// Gives one file of an agent's own memory, filtered.
struct ReadMemory {
  static constexpr std::string_view name = "memory.read";
  struct Request {
    std::optional<std::string> agent{};
    std::string name{};
    WOLF_FIELDS(agent, name)
  };
  struct Reply {
    std::string name{};
    std::string text{};
    WOLF_FIELDS(name, text)
  };
};

} // namespace wolf::recall
