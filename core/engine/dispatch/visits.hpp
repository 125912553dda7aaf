// The guards of the other projects that a call touches: their rules hold for their files, and their
// private text stays hidden. The session is recorded in its own project alone.
#pragma once

#include "engine/dispatch/replies.hpp"
#include "engine/host/engine.hpp"

#include <vector>

namespace wolf {

class Visits {
public:
  // Runs the guards. `events` are as their adapter gave them.
  Visits(Engine& home, const std::vector<OwnedEvent>& events, const supervisor::History& history);

  bool has_visited() const { return has_visited_; }
  // Denials and notes.
  const ModuleReplies& advice() const { return advice_; }
  // The call's result without those projects' private text, if it held any.
  const std::optional<ModuleReply>& filtered() const { return filtered_; }

  // Takes the files of a worktree inside the home project out of the writes that home's guards
  // judge: they have been judged by their paths in that worktree.
  void drop_judged_writes(std::vector<OwnedEvent>& prepared) const;

private:
  // `rules_only` leaves out all but the denials of writes.
  void visit(const Project& project, bool runs_there, bool rules_only);
  void take(const Project& project, ModuleReply reply, bool rules_only);

  Engine& home_;
  const std::vector<OwnedEvent>& events_;
  const supervisor::History& history_;
  bool has_visited_ = false;
  ModuleReplies advice_;
  std::optional<ModuleReply> filtered_;
  std::vector<std::string> inner_trees_; // From the home project's root.
};

} // namespace wolf
