// Codex lets no hook change a result, so a command that may print private text is piped through
// `openwolf filter` before it runs.
#include "adapters/codex/events.hpp"

#include "adapters/common/agent/private_text.hpp"
#include "util/platform/files.hpp"
#include "util/platform/process.hpp"
#include "util/shell/quoted.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::codex {
namespace {

// The filter passes the exit code on, and the pipes in a group work as they did.
constexpr std::string_view line_start = "set -o pipefail; ";
constexpr std::string_view group_start = "{ set +o pipefail; ";
constexpr std::string_view group_end = "\n} 2>&1";

// Codex's login shell may have another PATH than ours.
std::string filter_program() {
  const std::string link = platform::home_folder() + "/.openwolf/bin/openwolf";
  return (platform::is_file(link) ? shell::quoted(link) : "openwolf") + " filter";
}

} // namespace

Filtering filtering_for(const Host& host, const std::string& command, const std::string& folder) {
  const auto reached = agent::ask_privacy<privacy::Reaches>(host, {command, folder});
  if (!reached) {
    return {};
  }
  std::string options;
  for (const std::string& notes : reached->other_notes) {
    options += " --notes " + shell::quoted(notes);
  }
  // Codex does not match the user's approval rules against the commands in a group, so only
  // those that change nothing are put into one.
  if (reached->only_reads) {
    return {.command = text::format(
                "{}{}{}{} | OPENWOLF_PROJECT_DIR={} {}", line_start, group_start, command,
                group_end, shell::quoted(host.project_root()), filter_program() + options)};
  }
  const std::string piped =
      text::format("{}{} | {}", line_start, text::trim_end(command), filter_program());
  if (command.find_first_of("|#") == command.npos && !text::trim_end(command).ends_with(';') &&
      !agent::ask_privacy<privacy::Reaches>(host, {piped, folder})) {
    return {.command = piped + options};
  }
  return {.denial = text::format(
              "[openwolf] This may print {}, which holds private text. Run the part that reads on "
              "its own, or end that part with `| openwolf filter`.",
              reached->note)};
}

std::string_view unfiltered_command(std::string_view command) {
  if (!command.starts_with(line_start) || !command.ends_with(" filter")) {
    return command;
  }
  command.remove_prefix(line_start.size());
  if (const size_t end = command.rfind(group_end);
      end != command.npos && command.starts_with(group_start)) {
    return command.substr(0, end).substr(group_start.size());
  }
  return command.substr(0, command.rfind(" | "));
}

} // namespace wolf::codex
