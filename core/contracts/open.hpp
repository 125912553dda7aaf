// The services that any plugin may answer.
#pragma once

#include "contracts/service.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wolf::open {

// Creates a plugin's files when a project is set up, and again at each later `init`.
struct Init {
  static constexpr std::string_view name = "init";
  static constexpr bool is_open = true;
  struct Request {
    bool in_hook = false; // A hook is setting the project up, so time is short.
    WOLF_FIELDS(in_hook)
  };
  struct Reply {
    std::vector<std::string> created{}; // Names under .wolf/.
    std::string summary{};
    WOLF_FIELDS(created, summary)
  };
};

// Gives a module's line in `openwolf status`, and the problems that it knows of.
struct Status {
  static constexpr std::string_view name = "status";
  static constexpr bool is_open = true;
  using Request = Nothing;
  struct Reply {
    Json facts{}; // Shown under --json.
    std::string summary{};
    std::vector<std::string> problems{};
    WOLF_FIELDS(facts, summary, problems)
  };
};

// Gives a plugin's part of the digest that a session starts with.
struct Digest {
  static constexpr std::string_view name = "digest";
  static constexpr bool is_open = true;
  struct Request {
    std::string lang{};
    std::string source{}; // "startup", "resume", "clear", "compact" or "subagent".
    std::string agent{};
    WOLF_FIELDS(lang, source, agent)
  };
  struct Section {
    std::string title{};
    int64_t priority = 0; // The highest comes first.
    double share = 0;     // Of the budget, which it gets before any section gets more.
    std::vector<std::string> lines{};
    std::optional<size_t> total{}; // How many lines there are, if not all are given.
    bool filtered = false;         // Private blocks are gone already, so a tag is only text.
    std::string more{};            // Where the rest is.
    std::string subject{};         // Of the sections with one subject, only the highest is shown.
    bool carried = false;          // It comes from this conversation, not from the notes.
    bool for_subagents = false;
    WOLF_FIELDS(title, priority, share, lines, total, filtered, more, subject, carried,
                for_subagents)
  };
  struct Reply {
    std::vector<Section> sections{};
    std::vector<std::string> index{}; // Lines that say where to look things up.
    WOLF_FIELDS(sections, index)
  };
};

// Undoes what a plugin did outside .wolf/ for one project.
struct Uninstall {
  static constexpr std::string_view name = "uninstall";
  static constexpr bool is_open = true;
  struct Request {
    bool dry_run = false;
    WOLF_FIELDS(dry_run)
  };
  struct Reply {
    std::vector<std::string> actions{};
    WOLF_FIELDS(actions)
  };
};

// Undoes what a plugin did for all of the user's projects.
struct UninstallGlobal {
  static constexpr std::string_view name = "uninstall.global";
  static constexpr bool is_open = true;
  using Request = Uninstall::Request;
  using Reply = Uninstall::Reply;
};

// Says that the agent started by `openwolf run` has exited.
struct RunEnded {
  static constexpr std::string_view name = "run.ended";
  static constexpr bool is_open = true;
  using Request = Nothing;
  using Reply = Nothing;
};

// Deletes what a plugin keeps of one conversation.
struct SessionForget {
  static constexpr std::string_view name = "session.forget";
  static constexpr bool is_open = true;
  struct Request {
    std::string agent{};
    std::string session{};
    WOLF_FIELDS(agent, session)
  };
  using Reply = Nothing;
};

// Tells whether a note still waits for the present session's summary.
struct SessionSummary {
  static constexpr std::string_view name = "session.summary";
  static constexpr bool is_open = true;
  using Request = Nothing;
  struct Reply {
    bool missing = false;
    std::string note{}; // Its name under .wolf/.
    WOLF_FIELDS(missing, note)
  };
};

// Writes to the tracked notes what hooks had to keep out of them.
struct NotesCatchUp {
  static constexpr std::string_view name = "notes.catch_up";
  static constexpr bool is_open = true;
  using Request = Nothing;
  struct Reply {
    std::string text{}; // Whole lines for the user, or empty.
    WOLF_FIELDS(text)
  };
};

} // namespace wolf::open
