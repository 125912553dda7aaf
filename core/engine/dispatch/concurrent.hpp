// At the end of a turn several modules each write a store and wait for the disk. Those that need no
// reply do so at the same time, each in a copy of the hook: stores and notes already allow for
// parallel hooks, and threads would burden every plugin.
#pragma once

#include "engine/host/engine.hpp"

#include <vector>

namespace wolf {

class Copies {
public:
  // Starts one for each of the modules that is `concurrent` at this event, unless the
  // `marks` of an interrupted run show that it has one.
  Copies(Engine& engine, const std::vector<const Manifest*>& modules, const OwnedEvent& event,
         const std::vector<std::string>& marks);
  Copies(const Copies&) = delete;
  Copies& operator=(const Copies&) = delete;
  ~Copies();

  // At a module's turn, gives the modules that the caller must now run itself: that one, unless it
  // has a copy. At the last copy's turn it waits for all, and gives those whose copy crashed, since
  // only a supervised run names the culprit.
  std::vector<const Manifest*> take_turn(const Manifest& module);

private:
  struct Copy {
    const Manifest* module;
    int process;
  };

  Engine& engine_;
  const OwnedEvent& event_;
  std::vector<Copy> running_;
};

} // namespace wolf
