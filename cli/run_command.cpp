#include "cli/run_command.hpp"

#include "cli/command.hpp"
#include "cli/host_services.hpp"
#include "cli/layout.hpp"
#include "cli/parser.hpp"
#include "engine/dispatch/later.hpp"
#include "engine/host/keeping.hpp"
#include "engine/json/json_api.hpp"
#include "engine/plugins/held_manifests.hpp"
#include "engine/project/dry_run.hpp"
#include "engine/project/roaming.hpp"
#include "engine/supervision/streams.hpp"
#include "setup/plugins/probe.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/utf8.hpp"

namespace wolf::cli {
namespace {

constexpr std::string_view clear_line = "\r\x1b[K";

int run(Engine& engine, const std::vector<std::string>& arguments, char** argv) {
  const std::vector<Command> commands =
      commands_for(engine.catalog(), arguments.empty() ? "" : arguments.front());
  const Invocation invocation = parse_command_line(commands, arguments);
  if (invocation.command == nullptr || !invocation.command->run) {
    streams::print(printable(invocation.help));
    return 0;
  }
  if (invocation.arguments["dry_run"].boolean() ||
      invocation.command->spec["writes_nothing"].boolean()) {
    begin_dry_run();
  } else {
    save_held_manifests();
  }
  std::optional<Project> project = find_project(".");
  if (!project && invocation.command->spec["anywhere"].boolean()) {
    project = project_of_all_folders();
  }
  engine.open(std::move(project));
  if (engine.has_project()) {
    wait_for_later_work(engine.project(), 10'000);
  }
  // Static, because the engine outlives this call.
  static bool has_printed_json = false;
  offer_host_services(engine, invocation.json ? &has_printed_json : nullptr);
  if (invocation.command->restartable) {
    engine.take_history(supervisor::start(argv, "", 1));
    supervisor::set_deadline(10'000);
  }
  const Result result = invocation.command->run(engine, invocation.arguments);
  if (engine.show_progress) {
    engine.show_progress("");
  }
  if (invocation.command->spec["name"] != "uninstall") {
    keep_private_folder(engine);
  }
  for (const Notice& notice : engine.take_notices()) {
    warn(engine.redact(notice.text, TextKind::output));
  }
  if (!has_printed_json) {
    const bool is_exact = invocation.command->spec["prints_exactly"].boolean();
    streams::print(invocation.json ? result.data.pretty() + "\n"
                   : is_exact      ? result.text
                                   : printable(result.text));
  }
  return result.failed ? 1 : 0;
}

int run_command(const std::vector<std::string>& arguments, char** argv) {
  streams::claim(false);
  hold_manifests(); // The command may turn out to be one that writes nothing.
  Engine engine(Purpose::command);
  const bool on_terminal = platform::is_terminal(platform::standard_error);
  if (on_terminal) {
    engine.show_progress = [](std::string_view line) {
      platform::write_all(platform::standard_error,
                          std::string(clear_line) + text::shortened(line, 78));
    };
  }
  try {
    return run(engine, arguments, argv);
  } catch (const std::exception& error) {
    platform::write_all(
        platform::standard_error,
        text::format("{}openwolf: {}", on_terminal ? clear_line : "", printable(error.what())));
    return 1;
  }
}

} // namespace
} // namespace wolf::cli

int openwolf_run_command(int argc, char** argv, const wolf::Regexes* regexes) {
  wolf::start_json();
  wolf::start_regexes(*regexes);
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() == 3 && arguments[0] == wolf::probe_flag) {
    wolf::run_probe_here(arguments[1], arguments[2]);
  }
  return wolf::cli::run_command(arguments, argv);
}
