// Puts the user's choice of a limit and of trimming into effect, in each of their agents.
#pragma once

#include "setup/agents.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wolf {

// What is left out stays as it is.
struct ContextWish {
  std::optional<int64_t> limit{}; // 0 for none.
  std::optional<bool> trim{};
};

// What comes of the limit, or of trimming, in one agent.
struct ContextEffect {
  bool is_on = false;
  std::vector<std::string> files{};
  std::string obstacle{}; // Why it is not on, or would not be.
};

struct AgentContext {
  std::string name;
  ContextEffect limit{};
  ContextEffect trim{};
};

struct ContextOutcome {
  std::optional<int64_t> limit{};
  std::optional<bool> trim{};
  std::vector<AgentContext> agents{};
  Result changes{}; // From `describe_plan`.
  std::vector<std::string> notices{};
};

enum class ContextMode : uint8_t { look, rehearse, change };

ContextOutcome choose_context(Engine& engine, const Place& place, const ContextWish& wish,
                              ContextMode mode);

// After the wiring has changed: an agent that is new gets the choice, one that is gone loses it,
// and our own files are renewed. It adds to `changes`, from `describe_plan`, and a failure to
// `notices`.
void renew_context(const Engine& engine, Result& changes, std::vector<std::string>& notices);

} // namespace wolf
