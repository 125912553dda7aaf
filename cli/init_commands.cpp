#include "cli/command.hpp"
#include "cli/host_services.hpp"
#include "cli/layout.hpp"
#include "setup/commands.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::cli {
namespace {

std::string printed_actions(const Json& data) {
  return prefixed(data["actions"].strings(), data["dry_run"].boolean() ? "  would " : "  done: ");
}

std::string printed_remarks(const Json& data) {
  return prefixed(data["notices"].strings(), "Note: ") +
         prefixed(data["problems"].strings(), "Problem: ");
}

Result printed_setup(const Initialised& done, bool is_update) {
  const Json& data = done.data;
  std::string text = text::format(
      "openwolf {} {} {}\n", data["dry_run"].boolean() ? "would be" : "is",
      is_update ? "up to date" : "set up",
      data["root"].is_null() ? "for all your projects" : "in " + data["root"].string());
  text += printed_actions(data);
  if (!data["created"].empty()) {
    text += text::format("  created in .wolf/: {}\n", text::join(data["created"].strings(), ", "));
  }
  text += done.changes + prefixed(done.summaries, "  ");
  if (!data["agents"].empty()) {
    text += text::format("Agents: {}\n", text::join(data["agents"].strings(), ", "));
  } else if (!done.is_clone) {
    text += "No agent is wired; see `openwolf adapters list`.\n";
  }
  return {data, text + printed_remarks(data), !data["problems"].empty()};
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

// A null `entry` means the user's own settings. One failure does not stop the other updates.
Result update_in(const Engine& caller, const Json& entry, const Json& dry_run) {
  const Json root = entry["root"];
  try {
    std::optional<Project> project = project_at(entry);
    if (!project && !entry.is_null()) {
      return {Json::object({{"root", root.string()}, {"gone", true}}),
              root.string() +
                  " has no .wolf/; `openwolf unregister --prune` takes it off the list\n"};
    }
    const Json arguments = Json::object({{"global", !project}, {"dry_run", dry_run}});
    Engine engine(Purpose::command);
    engine.show_progress = caller.show_progress;
    engine.open(std::move(project));
    offer_host_services(engine);
    return printed_setup(initialise(engine, arguments, true), true);
  } catch (const Error& error) {
    return {Json::object({{"root", root}, {"problems", Json::array({error.what()})}}),
            text::format("{} not updated\nProblem: {}\n",
                         root.is_null() ? "Your own settings were" : root.string() + " was",
                         error.what()),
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
    add(update_in(engine, entry, arguments["dry_run"]));
  }
  // An agent runs a hook that is both the user's and the project's once only if the two commands
  // are the same, so they are renewed together.
  if (const Result own = update_in(engine, {}, arguments["dry_run"]);
      own.failed || !own.data["files"].empty()) {
    add(own);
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

Result uninstall(Engine& engine, const Json& arguments) {
  Result done = remove_setup(engine, arguments);
  const Json& data = done.data;
  done.text = text::format("openwolf {} removed from {}\n{}{}{}",
                           data["dry_run"].boolean() ? "would be" : "is",
                           data["root"].is_null() ? "your own settings" : data["root"].string(),
                           done.text, printed_actions(data), printed_remarks(data));
  return done;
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
           unregister_command},
          {command_spec(R"(
      name = "uninstall"
      group = "setup"
      summary = "Remove openwolf's wiring from this project, and nothing else. The notes stay."
      example = "openwolf uninstall --dry-run"
      arguments = [
        { name = "purge", type = "flag", help = "Also delete .wolf/ and the private folder, or with --global ~/.openwolf/." },
        { name = "global", type = "flag", help = "The wiring in your own settings instead." },
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           uninstall}};
}

} // namespace wolf::cli
