#include "adapters/opencode/wiring.hpp"

#include "lib/platform/files.hpp"
#include "lib/platform/paths.hpp"
#include "lib/platform/process.hpp"
#include "lib/text/strings.hpp"

#include <openwolf/wiring.hpp>

#include <algorithm>

namespace wolf::opencode {
namespace {

constexpr std::string_view offline_notice =
    "With any plugin present, OpenCode installs a package of its own before it starts. Offline, "
    "that stalls for over a minute unless npm_config_offline=true is set.";

std::string plugin_source(const std::string& plugin_folder) {
  const std::string path = plugin_folder + "/openwolf.js";
  std::optional<std::string> source = platform::read_file(path);
  if (!source) {
    throw Error(path + " is missing; install openwolf again");
  }
  return std::move(*source);
}

std::string config_folder(const std::string& home) {
  const std::string moved = platform::environment("XDG_CONFIG_HOME");
  return (moved.starts_with('/') ? moved : home + "/.config") + "/opencode";
}

bool is_on_path() {
  const std::string folders = platform::environment("PATH");
  return std::ranges::any_of(text::split(folders, ':'), [](std::string_view folder) {
    return folder.starts_with('/') && platform::is_file(platform::join_path(folder, "opencode"));
  });
}

bool is_detected(const std::string& root, const std::string& config) {
  return platform::is_folder(root + "/.opencode") || platform::is_file(root + "/opencode.json") ||
         platform::is_file(root + "/opencode.jsonc") || platform::is_folder(config) || is_on_path();
}

// OpenCode reads only the first of `paths` that exists. A new AGENTS.md would hide the user's
// CLAUDE.md, and beside an AGENTS.md our block in a CLAUDE.md would go unread.
Json instructions_in(const std::string& root, std::initializer_list<std::string_view> paths) {
  const std::string_view preferred = *paths.begin();
  return platform::is_file(platform::join_path(root, preferred)) ? wire::instructions({preferred})
                                                                 : wire::instructions(paths);
}

} // namespace

Json wiring_for(const Json& request, const std::string& plugin_folder) {
  const std::string root = request["root"].string();
  const std::string home = request["home"].string();
  const std::string config = config_folder(home);
  const bool global = request["scope"] == "global";

  const Json plugin = wire::own_file((global ? config : ".opencode") + "/plugins/openwolf.js",
                                     plugin_source(plugin_folder));
  const Json instructions =
      global ? instructions_in(root, {config + "/AGENTS.md", home + "/.claude/CLAUDE.md"})
             : instructions_in(root, {"AGENTS.md", "CLAUDE.md", "CONTEXT.md"});
  return Json::object({{"detected", is_detected(root, config)},
                       {"files", Json::array({plugin, instructions})},
                       {"notices", Json::array({offline_notice})}});
}

} // namespace wolf::opencode
