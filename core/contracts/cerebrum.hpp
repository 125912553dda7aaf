// The entries of cerebrum.md, and what hooks did with them.
#pragma once

#include "contracts/service.hpp"
#include "contracts/topic.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace wolf::cerebrum {

// Adds an entry to cerebrum.md, or replaces one.
struct Remember {
  static constexpr std::string_view name = "remember";
  struct Origin {
    std::string agent{};
    std::string id{};
    WOLF_FIELDS(agent, id)
  };
  struct Request {
    std::string text{};
    std::string section{}; // Empty for the one that the checks imply.
    std::vector<std::string> forbid{};
    std::vector<std::string> forbid_regex{};
    std::vector<std::string> forbid_command{};
    std::vector<std::string> in{}; // Alone, the files with which a note is shown.
    std::vector<std::string> protect{};
    std::vector<std::string> after{}; // With `run`.
    std::vector<std::string> run{};
    std::optional<std::string> replace{};
    bool dry_run = false;
    bool from_root = false;          // Globs start at the project's root, not the current folder.
    std::optional<Origin> session{}; // Outside a project, the rule holds in this session's folder.
    WOLF_FIELDS(text, section, forbid, forbid_regex, forbid_command, in, protect, after, run,
                replace, dry_run, from_root, session)
  };
  struct Reply {
    std::string id{};
    std::string section{};
    std::string text{};
    bool added = false;
    bool duplicate = false;
    bool filtered = false;
    std::optional<int64_t> files_in_scope{};
    std::optional<std::vector<std::string>> to_enforce{}; // Commands, if it reads like a rule.
    WOLF_FIELDS(id, section, text, added, duplicate, filtered, files_in_scope, to_enforce)
  };
};

// Moves an entry of cerebrum.md to the archive.
struct Forget {
  static constexpr std::string_view name = "forget";
  struct Request {
    std::string id{};
    bool dry_run = false;
    WOLF_FIELDS(id, dry_run)
  };
  struct Reply {
    std::string id{};
    std::string text{};
    bool archived = false;
    WOLF_FIELDS(id, text, archived)
  };
};

// Lists the entries of cerebrum.md, with what each enforces.
struct Rules {
  static constexpr std::string_view name = "rules";
  struct Request {
    std::string section{};
    WOLF_FIELDS(section)
  };
  struct Check {
    std::string kind{};
    std::string pattern{};
    std::optional<std::string> problem{}; // Why it is ignored.
    WOLF_FIELDS(kind, pattern, problem)
  };
  struct Rule {
    std::string id{};
    std::string section{};
    uint64_t line = 0;
    uint64_t last_line = 0;
    OrNull<std::string> date{};
    uint64_t level = 0; // 1 denies, 2 warns, 3 is only shown.
    std::string text{};
    std::vector<Check> checks{};
    std::vector<std::string> warns_on{};
    std::string markdown{};
    std::vector<std::string> other_ids{};
    std::optional<std::string> doubtful{}; // What it names that has gone or moved.
    WOLF_FIELDS(id, section, line, last_line, date, level, text, checks, warns_on, markdown,
                other_ids, doubtful)
  };
  using Reply = std::vector<Rule>;
};

// Counts how often each entry reached a model, in the session logs that are kept.
struct Firings {
  static constexpr std::string_view name = "rules.firings";
  using Request = Nothing;
  struct Counts {
    int64_t denied = 0;
    int64_t warned = 0;
    int64_t shown = 0;
    int64_t last = 0;
    WOLF_FIELDS(denied, warned, shown, last)
  };
  struct Reply {
    uint64_t sessions = 0;
    std::map<std::string, Counts> rules{};
    WOLF_FIELDS(sessions, rules)
  };
};

// Rules forbade a call.
struct Refused {
  static constexpr std::string_view topic = "cerebrum.refused";
  std::vector<std::string> ids{}; // Of those that the model was told of.
  bool denied = false;            // Else the agent could not stop the call.
  WOLF_FIELDS(ids, denied)
};

// Pairs of a name that entries mention and its container in a file; the key is "HASH:PATH".
struct Defines : std::vector<std::vector<std::string>> {
  static constexpr std::string_view topic = "cerebrum.defines";
};

// How many last parts of the path that is the key another file shares.
struct Namesakes {
  static constexpr std::string_view topic = "cerebrum.namesakes";
  uint64_t parts = 0;
  WOLF_FIELDS(parts)
};

// A session outside any project started in the folder that is the key.
struct StartFolder : Nothing {
  static constexpr std::string_view topic = "cerebrum.folder";
};

} // namespace wolf::cerebrum
