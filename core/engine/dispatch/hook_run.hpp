#pragma once

#include "engine/changes/look.hpp"
#include "engine/dispatch/later.hpp"
#include "engine/dispatch/replies.hpp"
#include "engine/host/engine.hpp"

#include <openwolf/adapter.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace wolf {

inline constexpr size_t payload_limit = 64U << 20U;

struct HookOutcome {
  std::string answer{}; // For the agent, in its own format.
  std::vector<OwnedEvent> events{};
  ModuleReplies replies{};
  std::string idle_because{}; // Why nothing was dispatched, if nothing was.
  LaterWork later{};          // To be handed on once the agent has its answer.
};

// One call of a hook, from the agent's payload to the agent's answer.
class HookRun {
public:
  HookRun(Engine& engine, std::string adapter, std::vector<std::string> arguments,
          supervisor::History history);

  // Never throws: what goes wrong is kept for `status`.
  HookOutcome run(std::string_view payload);

  // Sets up a git project that has no .wolf/ yet, if the user has chosen `auto_init`.
  std::function<void(const Project&)> on_first_use;

private:
  void process(std::string_view payload);
  const Manifest* usable_adapter();
  bool find_origin(Plugin& adapter, const Call& call);
  void enter_project(const Origin& origin);
  bool is_switched_on(const Manifest& adapter);
  void offer_first_use(const Manifest& adapter);
  void set_deadline(size_t payload_size) const;
  void open_session(const Manifest& adapter);
  std::vector<OwnedEvent> events_in(Plugin& adapter, const Call& call);
  void enter_project_of_files(Plugin& adapter, const Call& call);
  void handle_all(const std::vector<OwnedEvent>& events);
  void handle_with_changes(OwnedEvent& event, std::vector<ShellChanges>& found);
  void tell_of(const ShellChanges& changes);
  void only_tell_user(Plugin& adapter, const Call& call);
  void handle(OwnedEvent& event);
  void answer(Plugin& adapter, const Call& call);

  Engine& engine_;
  std::string adapter_;
  std::vector<std::string> arguments_;
  supervisor::History history_;
  Origin origin_;
  bool entered_ = false;
  std::string blamed_ = "hook";
  HookOutcome outcome_;
};

} // namespace wolf
