// Takes over a project that one of the tools which openwolf replaces has set up.
#pragma once

#include "setup/agents.hpp"

#include <string>
#include <utility>
#include <vector>

namespace wolf {

// Making one changes nothing.
class Adoption {
public:
  Adoption(Engine& engine, const Place& place);

  bool is_needed() const { return is_first_ || !actions_.empty() || !removed_.empty(); }
  // One plan that takes the old wiring out and puts that of `agents` in.
  wiring::Plan plan(const std::vector<wiring::Agent>& agents) const;
  bool changes_tracked_files() const;
  // Needs config.toml to be there.
  void move_settings() const;

  // Besides the plan, each as an order: "set lang = ...".
  const std::vector<std::string>& actions() const { return actions_; }
  std::vector<std::string> notices(const std::vector<wiring::Agent>& wired) const;

private:
  void look_at_wiring();
  void look_at_settings();
  void look_at_notes();
  void look_for_risks();

  Engine& engine_;
  const Place& place_;
  bool is_first_ = false; // There are notes, and we have never been here.
  std::vector<wiring::Agent> describers_;
  std::vector<wiring::FileChange> removed_;
  std::vector<std::string> old_agents_;
  std::vector<std::pair<Setting, Json>> settings_;
  std::vector<std::string> actions_;
  std::vector<std::string> notices_;
};

// Saves the notes and the files that the plan would change, and gives the backup's name.
std::string back_up(Engine& engine, const wiring::Plan& plan);

} // namespace wolf
