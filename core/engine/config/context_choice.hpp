// What the user has chosen with `openwolf context`, and what was changed for that.
#pragma once

#include "contracts/context.hpp"
#include "engine/project/project.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wolf {

struct ContextEdit {
  std::string agent{};
  context::Change change{}; // Without its content.
  std::string previous{};   // The user's own value, as it was spelled; empty if there was none.
  WOLF_FIELDS(agent, change, previous)
};

struct ContextChoice {
  std::optional<int64_t> limit{};
  std::optional<bool> trim{}; // False in a project that is exempt from the global choice.
  std::vector<ContextEdit> edits{};
  WOLF_FIELDS(limit, trim, edits)

  bool is_empty() const { return !limit && !trim && edits.empty(); }
};

// A null `project` means the choice for all projects, whose path is empty if HOME is not set.
std::string context_choice_path(const Project* project);
// Throws Error if the file is damaged.
ContextChoice read_context_choice(const Project* project);
host::ChosenContext::Reply chosen_context(const Project* project);

} // namespace wolf
