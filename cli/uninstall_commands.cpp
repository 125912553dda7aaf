#include "cli/command.hpp"
#include "cli/layout.hpp"
#include "setup/removal.hpp"
#include "util/text/format.hpp"

namespace wolf::cli {
namespace {

Result uninstall_command(Engine& engine, const Json& arguments) {
  const Result done = remove_setup(engine, arguments);
  const Json& data = done.data;
  const bool dry_run = data["dry_run"].boolean();
  return {data,
          text::format("openwolf {} removed from {}\n", dry_run ? "would be" : "is",
                       data["root"].is_null() ? "your own settings" : data["root"].string()) +
              done.text + prefixed(data["actions"].strings(), dry_run ? "  would " : "  done: ") +
              prefixed(data["notices"].strings(), "Note: ") +
              prefixed(data["problems"].strings(), "Problem: "),
          done.failed};
}

} // namespace

std::vector<Command> uninstall_commands() {
  return {{command_spec(R"(
      name = "uninstall"
      group = "setup"
      summary = "Remove openwolf's wiring from this project, and nothing else. The notes stay."
      example = "openwolf uninstall --dry-run"
      arguments = [
        { name = "purge", type = "flag", help = "Also delete .wolf/ and the private folder, or with --global ~/.openwolf/." },
        { name = "global", type = "flag", help = "The wiring in your own settings instead." },
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           uninstall_command}};
}

} // namespace wolf::cli
