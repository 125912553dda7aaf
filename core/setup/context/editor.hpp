// Makes the changes that adapters describe for a limit and for trimming, and undoes them.
#pragma once

#include "engine/config/context_choice.hpp"
#include "setup/agents.hpp"
#include "setup/wiring/draft.hpp"

#include <string>
#include <vector>

namespace wolf {

// The project whose choice holds in `place`; null for the global one.
inline const Project* project_of(const Engine& engine, const Place& place) {
  return place.is_global ? nullptr : &engine.project();
}

// It edits the draft alone. Its methods throw Error for a file that cannot be edited safely.
class ContextEditor {
public:
  ContextEditor(const Engine& engine, const Place& place, wiring::Draft& draft);

  // Why the change may not be made; empty if it may.
  std::string obstacle_to(const context::Change& change);
  // Whether its file holds the change already.
  bool holds(const context::Change& change);
  // Whether the user has given the setting another value since we set it.
  bool is_overruled(const context::Change& change);
  void make(const std::string& agent, const context::Change& change);
  // Undoes the edits that were neither made nor kept again. `agents` are those that stay wired.
  void undo_others(const std::vector<std::string>& agents, bool may_change_tracked);
  void keep(const context::Change& change) { kept_.push_back(change); }

  // The draft's plan and the record of the choice, all or nothing.
  void apply() const;

  ContextChoice choice;
  std::vector<std::string> notices;

private:
  void make_file(wiring::DraftFile& file, const context::Change& change, bool is_ours);
  void undo(const ContextEdit& edit, bool is_leaving);

  const Place& place_;
  wiring::Draft& draft_;
  wiring::FileChange record_;
  std::vector<context::Change> kept_;
};

} // namespace wolf
