#include "cli/command.hpp"
#include "cli/layout.hpp"
#include "contracts/fields.hpp"
#include "setup/commands.hpp"
#include "util/platform/launch.hpp"
#include "util/platform/self.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::cli {
namespace {

std::string shell_word(const std::string& word) {
  const auto is_plain = [](char c) {
    return text::is_word(c) || text::contains("-./:=,", {&c, 1});
  };
  return !word.empty() && std::ranges::all_of(word, is_plain)
             ? word
             : "'" + text::replace_all(word, "'", R"('\'')") + "'";
}

std::string shell_line(const platform::Launch& launch) {
  std::vector<std::string> words;
  if (!launch.folder.empty()) {
    words = {"cd", shell_word(launch.folder), "&&"};
  }
  for (const auto& [name, value] : launch.environment) {
    words.push_back(name + "=" + shell_word(value));
  }
  std::ranges::transform(launch.command, std::back_inserter(words), shell_word);
  return text::join(words, " ");
}

Result run_agent(Engine& engine, const Json& arguments) {
  const auto [launch, notice] = plan_launch(engine, arguments);
  if (!notice.empty()) {
    warn(notice);
  }
  if (arguments["dry_run"].boolean()) {
    return {Json::object({{"command", Json::array_of(launch.command)},
                          {"environment", to_wire(launch.environment)},
                          {"folder", launch.folder.empty() ? Json() : launch.folder},
                          {"notes", engine.project().wolf_path()}}),
            shell_line(launch)};
  }
  Json failures;
  const int status = run_launch(engine, launch, failures);
  for (const auto& [module, message] : failures.members()) {
    warn(module + ": " + message.string());
  }
  platform::exit_like(status);
}

} // namespace

std::vector<Command> launch_commands() {
  return {{command_spec(R"(
      name = "run"
      group = "setup"
      summary = "Start an agent with openwolf attached for this launch, in any folder."
      example = "openwolf run claude --continue"
      passes_on = true
      arguments = [
        { name = "dry-run", type = "flag", help = "Print the launch instead. It goes before the agent's name." },
        { name = "agent", positional = true, required = true, value_name = "AGENT", help = "The agent's adapter." },
        { name = "arguments", type = "list", positional = true, value_name = "ARG", help = "Passed on as they are." }])"),
           run_agent}};
}

} // namespace wolf::cli
