// The event `before_request`: its `text` is a Conversation, and its replacement is a Stubs.
#pragma once

#include "contracts/service.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::trim {

// The texts of a tool call that can be replaced.
struct Texts {
  std::optional<std::string> result{};
  std::map<std::string, std::string> input{}; // Of a write, under the agent's names for them.
  WOLF_FIELDS(result, input)
};

struct Call {
  std::string id{};
  // "work" for an ordinary call. Else what it holds: "user" (their words), "plan", "skill",
  // "report" (a subagent's), or "attached" (something that would be lost with its result).
  std::string kind = "work";
  std::string path{};        // The file that it reads or writes, if it names one.
  int64_t later_replies = 0; // How often the model has answered since the reply that made it.
  Texts texts{};
  WOLF_FIELDS(id, kind, path, later_replies, texts)
};

// The conversation as it would be sent. Times are milliseconds since 1970.
struct Conversation {
  std::optional<int64_t> last_sent{}; // To the model that gets it now; none if it never was.
  std::optional<int64_t> cache_ms{};  // How long that model's cache lasts, if the agent knows.
  std::vector<Call> calls{};
  WOLF_FIELDS(last_sent, cache_ms, calls)
};

// What the agent is to send in place of some texts, from now on.
struct Stubs {
  std::map<std::string, Texts> calls{}; // By their ids.
  int64_t time = 0;                     // When the newest of these was decided.
  WOLF_FIELDS(calls, time)
};

// The key of a host::Reset that takes only tool calls out of the context.
inline constexpr std::string_view reset_key = "trim";

// Gives the text that `openwolf output` prints for an id of another plugin's, or null.
struct FindOutput {
  static constexpr std::string_view name = "output.find";
  static constexpr bool is_open = true;
  struct Request {
    std::string id{};
    WOLF_FIELDS(id)
  };
  using Reply = std::optional<std::string>;
};

} // namespace wolf::trim
