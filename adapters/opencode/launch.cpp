#include "adapters/opencode/services.hpp"

#include "util/platform/process.hpp"
#include "util/text/strings.hpp"

namespace wolf::opencode {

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
    config.set("plugin", config["plugin"].push("file://" + path + "/openwolf.js"));
  }
  if (request.attach_mcp) {
    config.set("mcp", config["mcp"].set("openwolf", local_server(request.mcp)));
  }
  agent::LaunchCommand::Reply launch{.command = {"opencode"}};
  if (!config.empty()) {
    launch.environment[variable] = config.dump();
  }
  return launch;
}

} // namespace wolf::opencode
