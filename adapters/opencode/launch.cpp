#include "adapters/opencode/services.hpp"

#include "util/platform/process.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::opencode {
namespace {

// Both versions are named `opencode`.
bool is_first_version() {
  const std::string printed = platform::output_of({"opencode", "--version"}).value_or("");
  const size_t digit = printed.find_first_of("0123456789");
  return digit == std::string::npos || printed.compare(digit, 2, "1.") == 0 ||
         printed[digit] == '0';
}

bool chooses_server(const std::string& argument) {
  return argument == "--standalone" || argument == "--server" || argument.starts_with("--server=");
}

} // namespace

// OpenCode merges this variable into its config files. What the user has put there stays.
agent::LaunchCommand::Reply launch_command(const agent::LaunchCommand::Request& request,
                                           const std::string& plugin_folder) {
  constexpr const char* variable = "OPENCODE_CONFIG_CONTENT";
  const std::string given = platform::environment(variable);
  Json config;
  try {
    config = Json::parse(given.empty() ? "{}" : given);
  } catch (const Error& error) {
    throw Error(std::string(variable) + ": " + error.what() + "; correct or unset it");
  }
  if (request.attach_hooks) {
    const std::string path =
        text::replace_all(text::replace_all(plugin_folder, "%", "%25"), " ", "%20");
    config.set("plugin", config["plugin"].push("file://" + path + "/plugin"));
  }
  if (request.attach_mcp) {
    config.set("mcp", config["mcp"].set("openwolf", local_server(request.mcp)));
  }
  agent::LaunchCommand::Reply launch{.command = {"opencode"}};
  // Version 2's background service has the environment of whichever launch came first.
  if (std::ranges::none_of(request.arguments, chooses_server) && !is_first_version()) {
    launch.command.emplace_back("--standalone");
  }
  if (!config.empty()) {
    launch.environment[variable] = config.dump();
  }
  return launch;
}

} // namespace wolf::opencode
