#include "cli/command.hpp"
#include "cli/manual.hpp"

#include <map>

namespace wolf::cli {
namespace {

Json common_flag(std::string_view name, std::string_view help) {
  return Json::object({{"name", name}, {"type", "flag"}, {"help", help}, {"common", true}});
}

// By name. Of two commands with one name the first counts, as on the command line.
Specs specs_of(const Engine& engine) {
  std::map<std::string, Json> by_name;
  for (Command& command : all_commands(engine.catalog())) {
    Json arguments = Json::array_of(command.spec["arguments"].items());
    arguments.push(common_flag("json", "Print the result as JSON."));
    arguments.push(common_flag("help", "Show the arguments and an example."));
    command.spec.set("arguments", arguments);
    by_name.try_emplace(command.spec["name"].string(), command.spec);
  }
  Specs specs;
  for (const auto& [name, spec] : by_name) {
    specs.push_back(spec);
  }
  return specs;
}

Result printed(const std::string& text) { return {Json::object({{"text", text}}), text}; }

} // namespace

std::vector<Command> manual_commands() {
  return {{command_spec(R"toml(
      name = "completions"
      group = "setup"
      summary = "Print a shell's completion script, with the commands of your own plugins."
      example = "source <(openwolf completions bash)"
      arguments = [{ name = "shell", positional = true, required = true, choices = ["bash", "zsh", "fish"], help = "The shell." }])toml"),
           [](Engine& engine, const Json& arguments) {
             return printed(completion_script(arguments["shell"].view(), specs_of(engine)));
           }},
          {command_spec(R"(
      name = "man"
      group = "setup"
      summary = "Print the man page, with the commands of your own plugins."
      example = "openwolf man | man -l -")"),
           [](Engine& engine, const Json& /*arguments*/) {
             return printed(man_page(specs_of(engine)));
           }}};
}

} // namespace wolf::cli
