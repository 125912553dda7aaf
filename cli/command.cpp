#include "cli/command.hpp"

#include "engine/config/toml.hpp"
#include "setup/agents.hpp"
#include "setup/config_file.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::cli {
namespace {

constexpr std::string_view host_words[] = {
    "adapters", "completions", "config", "context", "help",      "hook",       "init",  "man",
    "modules",  "plugins",     "run",    "status",  "uninstall", "unregister", "update"};

// Listed for --help alone: main sends hooks past the parser.
Command listed_hook() {
  return {command_spec(R"(
      name = "hook"
      group = "agent"
      summary = "Answer one hook call of an agent: its payload on stdin, its answer on stdout."
      example = "openwolf hook claude < payload.json"
      arguments = [
        { name = "adapter", positional = true, required = true, value_name = "NAME", help = "The agent's adapter." },
        { name = "explain", type = "flag", help = "Rehearse the call, and show its events and each module's reply and time." }])"),
          nullptr};
}

// All of them for an empty word.
void add_plugins_commands(const Catalog& catalog, std::string_view first_word,
                          std::vector<Command>& commands) {
  for (const Manifest& plugin : catalog.all()) {
    for (const Json& spec : plugin.commands()) {
      const std::string name = spec["name"].string();
      if (first_word.empty() || name.substr(0, name.find(' ')) == first_word) {
        commands.push_back({spec, [&plugin, name](Engine& engine, const Json& arguments) {
                              return run_in_plugin(engine, plugin, name, arguments);
                            }});
      }
    }
  }
}

} // namespace

Json command_spec(std::string_view toml) { return parse_toml(toml); }

Result run_in_plugin(Engine& engine, const Manifest& plugin, std::string_view name,
                     const Json& arguments) {
  // A client shows only that a server failed, so the server starts and then says what is wrong.
  if (plugin.name != mcp_name) {
    require_sound_config(engine);
    if (!engine.is_enabled(plugin)) {
      throw Error(text::format("the {0} {1} is disabled; run `openwolf {1}s enable {0}`",
                               plugin.name, name_of(plugin.kind)));
    }
  }
  try {
    Result result = engine.invoke(plugin, name, arguments);
    const auto shows_secret = [&](const Json& spec) {
      return spec["name"] == name && spec["prints_secret"].boolean();
    };
    if (std::ranges::any_of(plugin.commands(), shows_secret)) {
      return result;
    }
    return {engine.redact_strings(result.data, result.text_kind),
            engine.redact(result.text, result.text_kind), result.failed};
  } catch (const Error& error) {
    throw Error(error.code(), engine.redact(error.what()));
  }
}

// The host's own come first, so that no plugin can take their names.
std::vector<Command> all_commands(const Catalog& catalog) {
  std::vector<Command> commands;
  for (const auto group : {init_commands, status_commands, adapter_commands, plugin_commands,
                           config_commands, manual_commands, launch_commands, context_commands}) {
    std::ranges::move(group(), std::back_inserter(commands));
  }
  commands.push_back(listed_hook());
  add_plugins_commands(catalog, "", commands);
  return commands;
}

std::vector<Command> commands_for(const Catalog& catalog, std::string_view first_word) {
  std::vector<Command> commands;
  if (!first_word.empty() && std::ranges::count(host_words, first_word) == 0) {
    add_plugins_commands(catalog, first_word, commands);
  }
  return commands.empty() ? all_commands(catalog) : commands;
}

} // namespace wolf::cli
