#include "adapters/opencode/services.hpp"

#include "adapters/common/overhead/wired.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/wiring.hpp>

#include <algorithm>

namespace wolf::opencode {
namespace {

constexpr std::string_view offline_notice =
    "With any plugin present, OpenCode 1 installs a package of its own before it starts. "
    "Offline, that stalls for over a minute unless npm_config_offline=true is set.";

bool is_detected(const std::string& root, const std::string& config) {
  return platform::is_folder(root + "/.opencode") || platform::is_file(root + "/opencode.json") ||
         platform::is_file(root + "/opencode.jsonc") || platform::is_folder(config) ||
         platform::is_on_path("opencode");
}

bool holds_users_text(const std::string& path) {
  try {
    const std::string content = platform::read_file(path).value_or("");
    const std::string_view whole = text::trim(text::without_bom(content));
    return !whole.empty() && !(whole.starts_with("<!-- openwolf:begin -->") &&
                               whole.ends_with("<!-- openwolf:end -->"));
  } catch (const Error&) {
    return false; // The host names a file that cannot be read.
  }
}

// OpenCode reads only the first of `paths` that exists, so a file that we made can hide the
// user's. In a project the plugin makes up for that.
Json hidden_instructions(const std::string& root, const std::vector<std::string>& paths) {
  const auto in_root = [&](const std::string& path) { return platform::join_path(root, path); };
  const auto read = std::ranges::find_if(paths, platform::is_file, in_root);
  const auto written = std::ranges::find_if(paths, holds_users_text, in_root);
  if (written == paths.end() || written == read) {
    return Json::array();
  }
  return Json::array(
      {text::format("OpenCode reads {0}, which has none of your instructions, in place of "
                    "{1}. Copy your instructions into {0}.",
                    *read, *written)});
}

// OpenCode rewrites a config file that names no schema, which would show as a change in git.
Json server_entry(const std::string& folder, const Json& launch) {
  return wire::json_server({folder + "/opencode.json", folder + "/opencode.jsonc"},
                           {"mcp", "openwolf"}, local_server(launch))
      .set("seed", Json::object({{"$schema", "https://opencode.ai/config.json"}}));
}

// LiteWolf's plugin has the name of ours, which alone holds this.
constexpr std::string_view own_mark = "`openwolf hook opencode`";

Json old_package(std::string_view path) {
  return Json::object(
      {{"kind", "item"}, {"path", path}, {"at", Json::array({"plugin"})}, {"value", "litewolf"}});
}

Json old_wiring() {
  return wire::with_old_commands(
      Json::array({wire::old_file(".opencode/plugin/openwolf.js"),
                   wire::old_file(".opencode/plugin/openwolf.ts"),
                   wire::old_folder(".opencode/plugin/openwolf", "index.ts", {"ts"}),
                   wire::old_file(".opencode/plugins/openwolf.js").set("unless", own_mark),
                   old_package("opencode.json"), old_package("opencode.jsonc"),
                   old_package(".opencode/opencode.json"), wire::old_block("AGENTS.md")}),
      ".opencode/command");
}

// It serves the user's other projects too, so adopting one project leaves it.
Json notices_for(const std::string& config, bool global) {
  Json notices = Json::array({offline_notice});
  const std::string path = config + "/plugins/openwolf.js";
  if (!global && platform::is_file(path) &&
      !text::contains(text::lower(platform::read_file(path).value_or("")), own_mark)) {
    notices.push(path + " is an older tool's plugin, and runs in every project. Delete it, or "
                        "replace it with `openwolf init --global`.");
  }
  return notices;
}

} // namespace

// Version 1 reads the folder that OPENCODE_CONFIG_DIR names beside the usual one, and version 2 in
// its place.
std::string config_folder(const std::string& home) {
  if (std::string chosen = platform::environment("OPENCODE_CONFIG_DIR");
      platform::is_absolute(chosen)) {
    return chosen;
  }
  const std::string moved = platform::environment("XDG_CONFIG_HOME");
  return (platform::is_absolute(moved) ? moved : home + "/.config") + "/opencode";
}

std::string plugin_source(const std::string& plugin_folder, std::string_view name) {
  const std::string path = text::format("{}/plugin/{}", plugin_folder, name);
  std::optional<std::string> source = platform::read_file(path);
  if (!source) {
    throw Error(path + " is missing; install openwolf again");
  }
  return std::move(*source);
}

Json local_server(const Json& launch) {
  Json command = Json::array({launch["command"]});
  for (const Json& argument : launch["args"].items()) {
    command.push(argument);
  }
  return Json::object({{"type", "local"}, {"command", command}});
}

Json wiring_for(const Json& request, const std::string& plugin_folder) {
  const std::string root = request["root"].string();
  const std::string home = request["home"].string();
  const std::string config = config_folder(home);
  const bool global = request["scope"] == "global";

  const Json instructions =
      global ? wire::instructions({config + "/AGENTS.md", home + "/.claude/CLAUDE.md"})
             : wire::instructions({"AGENTS.md", "CLAUDE.md", "CONTEXT.md"});
  const Json server = server_entry(global ? config : ".opencode", request["mcp"]);
  if (request["brief"].boolean()) {
    return overhead::brief_wiring(instructions, server);
  }
  const Json plugin = wire::own_file((global ? config : ".opencode") + "/plugins/openwolf.js",
                                     plugin_source(plugin_folder, "index.js"));
  return Json::object(
      {{"detected", is_detected(root, config)},
       {"files", Json::array({plugin, instructions})},
       {"mcp", server},
       {"old", old_wiring()},
       {"notices", notices_for(config, global)},
       {"problems",
        global ? hidden_instructions(root, instructions["paths"].strings()) : Json::array()}});
}

} // namespace wolf::opencode
