// Where one session's work on one branch stands, made from the session's log alone.
#pragma once

#include "contracts/fields.hpp"
#include "modules/session/handoff/history.hpp"

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wolf::handoff {

struct Checkpoint {
  std::string id{};
  std::string agent{};
  std::string session{};
  int64_t time = 0;
  std::string goal{};
  std::string earlier_goal{};       // What the files were changed for, if none has been for `goal`.
  std::vector<std::string> files{}; // The latest first.
  int64_t more_files = 0;
  std::vector<std::string> failing{};
  std::string answer{};
  std::string branch{};
  std::string commit{};
  bool committed = false; // The agent made a commit after its last change.
  WOLF_FIELDS(id, agent, session, time, goal, earlier_goal, files, more_files, failing, answer,
              branch, commit, committed)

  bool has_work() const { return !files.empty() || !failing.empty() || committed; }
  bool is_unfinished() const { return has_work() && !committed; }
};

// Keeps what an event adds to the picture.
void observe(const Host& host, const Event& event);
// The turn that states what the work is; null if there is no prompt.
const Turn* goal_in(std::span<const Turn> history);
// None if nothing has been asked or done on the present branch.
std::optional<Checkpoint> checkpoint_of(const Host& host, const Event& event);

} // namespace wolf::handoff
