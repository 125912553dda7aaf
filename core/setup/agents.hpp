// Puts the adapters' descriptions and the wiring editor together, for `init`, `adapters` and
// `status`.
#pragma once

#include "engine/host/engine.hpp"
#include "setup/wiring/wiring.hpp"

#include <string>
#include <vector>

namespace wolf {

// Where wiring goes: into one project's files, or into the user's own, for all projects.
struct Place {
  wiring::Site site;
  bool is_global = false;
};

// What an adapter is told when it describes its wiring, or the launch of its agent.
Json wiring_request(const Manifest& adapter, const std::string& root, bool is_global);

// Throws Error if there is no project, or for the global place if HOME is not set.
Place place_for(const Engine& engine, bool is_global = false);

// Throws Error if the adapter fails.
wiring::Agent agent_of(Engine& engine, const Manifest& adapter, const Place& place);

struct AdapterState {
  const Manifest* adapter = nullptr;
  wiring::Agent agent{};
  wiring::State wiring = wiring::State::unwired;
  bool wired_globally = false; // Only looked at from a project.
  bool switched_on = true;
  bool has_old_line = false;
  std::vector<std::string> problems{}; // Each with its fix.

  bool is_wired_here() const { return switched_on && wiring != wiring::State::unwired; }
  // The user has installed our plugin for that agent, which wires it for all projects.
  bool has_plugin() const { return agent.description["by_plugin"].boolean(); }
  bool is_enabled() const {
    return is_wired_here() || (switched_on && (wired_globally || has_plugin()));
  }
};

// Of every installed adapter. One that fails has that as its problem.
std::vector<AdapterState> adapter_states(Engine& engine, const Place& place);
// The agents whose own hooks are in this place.
std::vector<wiring::Agent> wired_agents(const std::vector<AdapterState>& states);
Json to_json(const AdapterState& state);
// "wired", "partly wired", "wired globally", "wired by its plugin", "not wired" or "disabled"
std::string_view summary_of(const AdapterState& state);

// {path, change} for each file of the plan, and the same as lines of text.
Result describe_plan(const wiring::Plan& plan, const Place& place, bool dry_run);
// What the user has to know or do after wiring these agents.
std::vector<std::string> notices_of(const std::vector<wiring::Agent>& agents);

// Hooks look for the program in ~/.openwolf/bin before PATH, so that they need no absolute path
// and never meet an older tool of the same name. This points the link there at this program,
// and fills the manifest cache.
void prepare_for_hooks();
// Why a hook would not reach this program, or empty.
std::string launcher_problem();

// The mcp adapter has no agent and no file of its own. Its wiring is an entry in the settings of
// each wired agent, at the place that the agent's adapter describes.
inline constexpr std::string_view mcp_name = "mcp";
wiring::Agent mcp_wiring(const std::vector<wiring::Agent>& agents);
bool is_mcp_enabled(const Engine& engine, const Place& place);

} // namespace wolf
