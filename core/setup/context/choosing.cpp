#include "setup/context/choosing.hpp"

#include "engine/host/calls.hpp"
#include "setup/context/editor.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf {
namespace {

// Below this, an agent's instructions and tools alone would have it compact at every step.
constexpr int64_t least_limit_of_all = 30'000;

// The global choice is for every agent that the user has, wherever it is wired.
std::vector<const Manifest*> adapters_in_use(Engine& engine, const Place& place,
                                             const ContextChoice& choice) {
  std::vector<const Manifest*> adapters;
  const std::vector<AdapterState> states = adapter_states(engine, place);
  const std::vector<AdapterState> here =
      place.is_global && engine.has_project() ? adapter_states(engine, place_for(engine)) : states;
  for (size_t index = 0; index < states.size(); ++index) {
    const AdapterState& state = states[index];
    const bool is_known =
        state.agent.description["detected"].boolean() || here[index].is_enabled() ||
        std::ranges::count(choice.edits, state.adapter->name, &ContextEdit::agent) > 0;
    if (state.adapter->name != mcp_name && (state.is_enabled() || (place.is_global && is_known))) {
      adapters.push_back(state.adapter);
    }
  }
  return adapters;
}

context::Settings::Reply settings_of(Engine& engine, const Manifest& adapter, const Place& place,
                                     int64_t limit) {
  if (!adapter.offers(context::Settings::name)) {
    const context::Way none{.cannot = "Its adapter knows no way to do this."};
    return {.limit = none, .trim = none};
  }
  return call_on<context::Settings>(engine, adapter, {place.is_global, limit});
}

// Empty if the limit can work.
std::string fault_of_limit(std::string_view agent, const context::Settings::Reply& settings,
                           int64_t limit) {
  const int64_t least = std::max(settings.least_limit, least_limit_of_all);
  if (limit >= least && limit <= settings.most_limit.value_or(limit)) {
    return "";
  }
  return text::format("{} cannot compact at {} tokens; choose a limit of {}", agent,
                      text::grouped(limit),
                      limit < least ? "at least " + text::grouped(least)
                                    : "at most " + text::grouped(*settings.most_limit));
}

struct Task {
  const std::string& agent;
  const context::Way& way;
  bool is_chosen;
  bool is_asked_for; // Only then is a value replaced that the user has set since.
};

ContextEffect carry_out(ContextEditor& editor, const Task& task, ContextMode mode) {
  ContextEffect effect{.obstacle = task.way.cannot};
  for (const context::Change& change : task.way.changes) {
    effect.files.push_back(change.path);
    effect.obstacle = effect.obstacle.empty() ? editor.obstacle_to(change) : effect.obstacle;
  }
  if (!task.is_chosen || !effect.obstacle.empty()) {
    return effect;
  }
  for (const context::Change& change : task.way.changes) {
    if (!task.is_asked_for && editor.is_overruled(change)) {
      editor.keep(change);
      effect.obstacle = text::format("You have since set another value in {}.", change.path);
      continue;
    }
    if (mode == ContextMode::look && !editor.holds(change)) {
      effect.obstacle = change.path + " lacks it, or is out of date. Run `openwolf update`.";
    }
    editor.make(task.agent, change);
  }
  effect.is_on = effect.obstacle.empty();
  return effect;
}

void take_wish(ContextChoice& choice, const ContextWish& wish, const Place& place) {
  if (wish.limit) {
    choice.limit = *wish.limit > 0 ? wish.limit : std::nullopt;
  }
  if (wish.trim) {
    const bool is_inherited = !place.is_global && chosen_context(nullptr).trim;
    choice.trim = *wish.trim || is_inherited ? wish.trim : std::nullopt;
  }
}

} // namespace

ContextOutcome choose_context(Engine& engine, const Place& place, const ContextWish& wish,
                              ContextMode mode) {
  wiring::Draft draft(place.site);
  ContextEditor editor(engine, place, draft);
  ContextChoice& choice = editor.choice;
  take_wish(choice, wish, place);
  const int64_t limit = choice.limit.value_or(0);
  ContextOutcome outcome{choice.limit, choice.trim};
  std::vector<std::string> names;
  for (const Manifest* adapter : adapters_in_use(engine, place, choice)) {
    const std::string& name = names.emplace_back(adapter->name);
    context::Settings::Reply settings = settings_of(engine, *adapter, place, limit);
    if (const std::string fault = fault_of_limit(name, settings, limit);
        limit > 0 && !fault.empty()) {
      settings.limit.cannot = wish.limit ? throw Error(fault) : fault + ".";
    }
    outcome.agents.push_back(
        {name, carry_out(editor, {name, settings.limit, limit > 0, wish.limit.has_value()}, mode),
         carry_out(editor, {name, settings.trim, choice.trim == true, wish.trim.has_value()},
                   mode)});
  }
  if (const std::string fault = fault_of_limit("an agent", {}, limit);
      wish.limit > 0 && !fault.empty()) {
    throw Error(fault);
  }
  editor.undo_others(names, false);
  if (mode == ContextMode::change) {
    editor.apply();
  }
  outcome.changes = describe_plan(mode == ContextMode::look ? wiring::Plan() : draft.plan(), place,
                                  mode == ContextMode::rehearse);
  outcome.notices = editor.notices;
  return outcome;
}

void renew_context(const Engine& engine, Result& changes, std::vector<std::string>& notices) {
  for (const bool is_global : {false, true}) {
    try {
      if ((!is_global && !engine.has_project()) ||
          read_context_choice(is_global ? nullptr : &engine.project()).is_empty()) {
        continue;
      }
      Engine fresh(Purpose::command); // An adapter may just have been switched.
      fresh.open(engine.has_project() ? std::optional(engine.project()) : std::nullopt);
      ContextOutcome one =
          choose_context(fresh, place_for(fresh, is_global), {}, ContextMode::change);
      changes.text += one.changes.text;
      for (const Json& file : one.changes.data.items()) {
        changes.data.push(file);
      }
      std::ranges::move(one.notices, std::back_inserter(notices));
      for (const AgentContext& agent : one.agents) {
        if (one.limit && !agent.limit.is_on) {
          notices.push_back(text::format("Your context limit does not hold for {}. {}", agent.name,
                                         agent.limit.obstacle));
        }
      }
    } catch (const Error& error) {
      notices.push_back(text::format("What you chose with `openwolf context` was not renewed: {}.",
                                     error.what()));
    }
  }
}

} // namespace wolf
