#pragma once

#include <openwolf/event.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wolf {

struct Note {
  std::string module;
  std::string text;
  int32_t priority = 0;
  std::string once;
  // Said when a session or a subagent starts, and outside the note budget.
  bool opens_context = false;
  TextKind kind = TextKind::prose;
};

struct Denial {
  std::string module;
  std::string reason;
  std::string withheld_path{}; // Set if the denial stands in for a read's result.
  uint64_t saved_tokens = 0;
  TextKind kind = TextKind::prose;
};

// What one module said about one event.
struct ModuleReply {
  std::string module;
  EventKind event = EventKind::prompt;
  std::vector<Note> notes{};
  std::vector<Denial> denials{};
  std::optional<std::string> replacement{};
  TextKind replacement_kind = TextKind::output;
  std::string error{}; // If set, the module failed and the rest is void.
  int64_t duration_ns = 0;
  bool is_unfinished = false; // It has called `host.go_on`.
};

using ModuleReplies = std::vector<ModuleReply>;

} // namespace wolf
