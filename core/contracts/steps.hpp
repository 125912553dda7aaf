// A transcript as sizes and usage, without its text.
#pragma once

#include "contracts/service.hpp"
#include "contracts/usage.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wolf::steps {

namespace kind {

inline constexpr const char* reply = "reply"; // Has `usage`; the reply's text and calls follow it.
inline constexpr const char* compaction = "compaction";
inline constexpr const char* text = "text";
inline constexpr const char* call = "call";     // `name` is the file that it reads or changes.
inline constexpr const char* result = "result"; // Has the id of its call.
inline constexpr const char* offer = "offer";   // Text that tells the model of `name`.
inline constexpr const char* use = "use";       // Of what was offered as `name`.

} // namespace kind

namespace subject {

// Of a text.
inline constexpr const char* prompt = "prompt";
inline constexpr const char* answer = "answer"; // The model's words or thoughts.
inline constexpr const char* notice = "notice"; // The agent's or a hook's.
// Of a call. Any other tool has none.
inline constexpr const char* read = "read";
inline constexpr const char* search = "search";
inline constexpr const char* shell = "shell";
inline constexpr const char* write = "write";
inline constexpr const char* edit = "edit"; // It quotes the text that it replaces.
inline constexpr const char* subagent = "subagent";
inline constexpr const char* guidance = "guidance"; // It gives a plan, a skill or the user's words.
// Of a call, an offer or a use.
inline constexpr const char* server = "server";
// Of an offer or a use. The offer of anything else, such as subagents, has none.
inline constexpr const char* skill = "skill";
inline constexpr const char* instructions = "instructions";

} // namespace subject

// A step with the kind, the context and the id of an earlier one only repeats it.
struct Step {
  std::string kind{};
  std::string subject{};
  std::string id{};
  std::string name{};
  int64_t characters = 0;
  std::optional<usage::Usage> usage{};
  std::string context{}; // Names a subagent; empty in the main conversation.
  WOLF_FIELDS(kind, subject, id, name, characters, usage, context)
};

// Gives the next steps of a transcript, if the file is one of this agent's.
struct Read {
  static constexpr std::string_view name = "transcript.steps";
  static constexpr bool is_open = true;
  using Request = usage::Read::Request; // Without a session, the file may be any agent's.
  struct Reply {
    bool recognised = false;
    bool can_trim = false; // The agent lets old results be replaced.
    Json cursor{};
    bool more = false;
    int64_t malformed = 0;
    std::vector<Request> related{}; // Subagents' transcripts, or the sessions of a database.
    std::vector<Step> steps{};
    WOLF_FIELDS(recognised, can_trim, cursor, more, malformed, related, steps)
  };
};

} // namespace wolf::steps
