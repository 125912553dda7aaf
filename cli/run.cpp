#include "cli/run.hpp"

#include "cli/layout.hpp"
#include "cli/parser.hpp"
#include "lib/platform/files.hpp"
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"
#include "lib/text/utf8.hpp"
#include "supervision/streams.hpp"

#include <algorithm>
#include <unistd.h>

namespace wolf::cli {
namespace {

constexpr std::string_view clear_line = "\r\x1b[K";

// Listed for --help alone: main sends hooks past the parser.
Command hook_command() {
  return {command_spec(R"(
      name = "hook"
      summary = "Answer one hook call of an agent: its payload on stdin, its answer on stdout."
      example = "openwolf hook claude < payload.json"
      arguments = [
        { name = "adapter", positional = true, required = true, value_name = "NAME", help = "The agent's adapter." },
        { name = "explain", type = "flag", help = "Rehearse the call, and show its events and each module's reply and time." }])"),
          nullptr};
}

Command command_of(const Manifest& module, const Json& spec) {
  return {spec, [&module, spec](Engine& engine, const Json& arguments) {
            require_sound_config(engine);
            if (!engine.is_enabled(module)) {
              throw Error(text::format(
                  "the {0} module is disabled; run `openwolf modules enable {0}`", module.name));
            }
            try {
              const Result result = engine.invoke(module, spec["name"].view(), arguments);
              return Result{engine.redact_strings(result.data), engine.redact(result.text),
                            result.failed};
            } catch (const Error& error) {
              throw Error(engine.redact(error.what()));
            }
          }};
}

// The host's own come first, so that no plugin can take their names.
std::vector<Command> all_commands(const Catalog& catalog) {
  std::vector<Command> commands;
  for (const auto group : {init_commands, status_commands, adapter_commands, module_commands,
                           plugin_commands, config_commands}) {
    std::ranges::move(group(), std::back_inserter(commands));
  }
  commands.push_back(hook_command());
  for (const Manifest* module : catalog.of_kind(PluginKind::module)) {
    for (const Json& spec : module->commands.items()) {
      commands.push_back(command_of(*module, spec));
    }
  }
  return commands;
}

int run(Engine& engine, const std::vector<std::string>& arguments, char** argv) {
  const std::vector<Command> commands = all_commands(engine.catalog());
  const Invocation invocation = parse_command_line(commands, arguments);
  if (invocation.command == nullptr || !invocation.command->run) {
    streams::print(printable(invocation.help));
    return 0;
  }
  engine.open(find_project("."));
  if (invocation.command->restartable) {
    engine.take_history(supervisor::start(argv, "", 1));
    supervisor::set_deadline(10'000);
  }
  const Result result = invocation.command->run(engine, invocation.arguments);
  if (engine.show_progress) {
    engine.show_progress("");
  }
  streams::print(invocation.json ? result.data.pretty() + "\n" : printable(result.text));
  return result.failed ? 1 : 0;
}

} // namespace

int run_command(const std::vector<std::string>& arguments, char** argv) {
  streams::claim(false);
  Engine engine(Purpose::command);
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  if (on_terminal) {
    engine.show_progress = [](std::string_view line) {
      platform::write_all(STDERR_FILENO, std::string(clear_line) + text::shortened(line, 78));
    };
  }
  try {
    return run(engine, arguments, argv);
  } catch (const std::exception& error) {
    platform::write_all(STDERR_FILENO, text::format("{}openwolf: {}", on_terminal ? clear_line : "",
                                                    printable(error.what())));
    return 1;
  }
}

} // namespace wolf::cli
