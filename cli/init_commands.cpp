#include "cli/command.hpp"
#include "cli/host_services.hpp"
#include "cli/layout.hpp"
#include "setup/initialisation.hpp"
#include "setup/projects.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::cli {
namespace {

Result printed_setup(const Initialised& done, bool is_update) {
  const Json& data = done.data;
  const bool dry_run = data["dry_run"].boolean();
  std::string text = text::format(
      "openwolf {} {} {}\n", dry_run ? "would be" : "is", is_update ? "up to date" : "set up",
      data["root"].is_null() ? "for all your projects" : "in " + data["root"].string());
  text += prefixed(data["actions"].strings(), dry_run ? "  would " : "  done: ");
  if (!data["created"].empty()) {
    text += text::format("  created in .wolf/: {}\n", text::join(data["created"].strings(), ", "));
  }
  text += done.changes + prefixed(done.summaries, "  ");
  if (!data["agents"].empty()) {
    text += text::format("Agents: {}\n", text::join(data["agents"].strings(), ", "));
  } else if (!done.is_clone) {
    text += "No agent is wired; see `openwolf adapters list`.\n";
  }
  text += prefixed(data["notices"].strings(), "Note: ") +
          prefixed(data["problems"].strings(), "Problem: ");
  return {data, text, !data["problems"].empty()};
}

std::string next_step(const Initialised& done, const Json& arguments) {
  if (done.data["dry_run"].boolean()) {
    return "run the same command without --dry-run to make these changes.";
  }
  if (!done.data["problems"].empty()) {
    return "fix the problems above, then run the same command again.";
  }
  const bool is_global = arguments["global"].boolean();
  if (done.data["agents"].empty()) {
    const std::string_view local = done.is_clone || arguments["local"].boolean() ? " --local" : "";
    return text::format("wire your agent with `openwolf init{} --agent NAME`.",
                        is_global ? " --global" : local);
  }
  return text::format(
      "start {} {} and work as usual. `openwolf status` then shows that its hooks ran.",
      text::join(done.data["agents"].strings(), " or "), is_global ? "in a project" : "here");
}

Result init(Engine& engine, const Json& arguments) {
  if (arguments["global"].boolean() && arguments["local"].boolean()) {
    throw Error("--global is for all projects and --local for this one; give one of them");
  }
  engine.open(arguments["global"].boolean() ? std::nullopt : std::optional(choose_project(".")));
  const Initialised done = initialise(engine, arguments, false);
  Result result = printed_setup(done, false);
  result.text += "\nNext: " + next_step(done, arguments);
  return result;
}

Result list_projects(const std::vector<Json>& entries) {
  Result result{Json::array()};
  std::vector<Row> rows;
  for (Json entry : entries) {
    const bool is_gone = !project_at(entry);
    rows.push_back({entry["name"].string(), is_gone ? "gone" : entry["version"].string(),
                    entry["root"].string()});
    result.data.push(entry.set("gone", is_gone));
  }
  result.text = table(rows);
  return result;
}

// One project's failure does not keep the others from their update.
Result update_project(const Engine& caller, const Json& entry, const Json& arguments) {
  const std::string root = entry["root"].string();
  try {
    std::optional<Project> project = project_at(entry);
    if (!project) {
      return {Json::object({{"root", root}, {"gone", true}}),
              text::format(
                  "{} has no .wolf/; `openwolf unregister --prune` takes it off the list\n", root)};
    }
    Engine engine(Purpose::command);
    engine.show_progress = caller.show_progress;
    engine.open(std::move(project));
    offer_host_services(engine);
    return printed_setup(
        initialise(engine, Json::object({{"dry_run", arguments["dry_run"]}}), true), true);
  } catch (const Error& error) {
    return {Json::object({{"root", root}, {"problems", Json::array({error.what()})}}),
            text::format("{} was not updated\nProblem: {}\n", root, error.what()), true};
  }
}

// An agent runs a hook that is both the user's and the project's once only if the two commands are
// the same, so they are renewed together.
std::optional<Result> update_own_settings(const Json& arguments) {
  try {
    Engine engine(Purpose::command);
    engine.open(std::nullopt);
    const Result result = printed_setup(
        initialise(engine, Json::object({{"global", true}, {"dry_run", arguments["dry_run"]}}),
                   true),
        true);
    return result.data["files"].empty() ? std::nullopt : std::optional(result);
  } catch (const Error& error) {
    return Result{Json::object({{"root", nullptr}, {"problems", Json::array({error.what()})}}),
                  text::format("Your own settings were not updated\nProblem: {}\n", error.what()),
                  true};
  }
}

Result update(Engine& engine, const Json& arguments) {
  const std::vector<Json> entries = projects_to_update(engine, arguments["project"].view());
  const Result none{Json::array(), "No project is registered; `openwolf init` sets one up."};
  if (arguments["list"].boolean()) {
    return entries.empty() ? none : list_projects(entries);
  }
  Result all{Json::array()};
  const auto add = [&](const Result& one) {
    all.data.push(one.data);
    all.text += one.text + "\n";
    all.failed = all.failed || one.failed;
  };
  for (const Json& entry : entries) {
    add(update_project(engine, entry, arguments));
  }
  if (const std::optional<Result> own = update_own_settings(arguments)) {
    add(*own);
  }
  return all.data.empty() ? none : all;
}

Result unregister_command(Engine& engine, const Json& arguments) {
  const bool dry_run = arguments["dry_run"].boolean();
  const std::vector<std::string> removed = unregister(engine, arguments);
  return {Json::object({{"removed", Json::array_of(removed)}, {"dry_run", dry_run}}),
          removed.empty() ? "Every registered project is still there."
                          : prefixed(removed, dry_run ? "Would unregister " : "Unregistered ")};
}

} // namespace

std::vector<Command> init_commands() {
  return {{command_spec(R"(
      name = "init"
      group = "everyday"
      summary = "Set up this project and its agents, keeping any older notes. Safe to repeat."
      example = "openwolf init --agent claude"
      arguments = [
        { name = "agent", type = "list", greedy = true, value_name = "NAME", help = "The agents to wire, or 'all'; by default those that are detected." },
        { name = "global", type = "flag", help = "Wire the agents once, in your own settings, for all projects." },
        { name = "local", type = "flag", help = "Set this project up for you alone, with `git status` unchanged." },
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           init},
          {command_spec(R"(
      name = "update"
      group = "setup"
      summary = "Bring the wiring and openwolf's own files up to date in every registered project."
      example = "openwolf update --project shop --dry-run"
      arguments = [
        { name = "project", value_name = "NAME", help = "Only the projects whose name or path holds this." },
        { name = "list", type = "flag", help = "List the registered projects instead." },
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           update},
          {command_spec(R"(
      name = "unregister"
      group = "setup"
      summary = "Take a project off the list that update works through. Its files stay."
      example = "openwolf unregister --prune"
      arguments = [
        { name = "path", positional = true, value_name = "DIR", help = "The project's root; by default this project." },
        { name = "prune", type = "flag", help = "Those that are gone or have no .wolf/." },
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           unregister_command}};
}

} // namespace wolf::cli
