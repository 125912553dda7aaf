#include "adapters/claude/services.hpp"

#include "adapters/common/agent/imports.hpp"
#include "adapters/common/agent/payload.hpp"
#include "adapters/common/agent/switched_off.hpp"
#include "adapters/common/overhead/wired.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "util/git/folders.hpp"
#include "util/platform/files.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/wiring.hpp>

#include <algorithm>

namespace wolf::claude {
namespace {

constexpr int timeout_seconds = 10;
constexpr std::string_view tools = "Read|Grep|Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell";

Json settings_file(const std::string& path, const Json& command) {
  const Json handler =
      Json::object({{"type", "command"}, {"command", command}, {"timeout", timeout_seconds}});
  // Claude Code loads nothing from a file with a comment or a trailing comma. A BOM is fine.
  return wire::hooks_file(path,
                          {{"SessionStart"},
                           {"UserPromptSubmit"},
                           {"PreToolUse", tools},
                           {"PostToolUse", tools},
                           {"PostToolUseFailure", "Bash|PowerShell"},
                           {"SubagentStart"},
                           {"PreCompact"},
                           {"Stop"},
                           {"SessionEnd"}},
                          handler)
      .set("strict", true);
}

bool holds_block(const std::string& path) {
  return text::contains(overhead::content_of(path), "<!-- openwolf:begin -->");
}

// Claude Code reads both of its own files, so a block in the inner one stays there. It reads
// AGENTS.md only while it has neither, so we must not create one beside it.
Json shared_instructions(const std::string& root) {
  const std::string inner = ".claude/CLAUDE.md";
  if (agent::imports(root, "CLAUDE.md", "AGENTS.md") || agent::imports(root, inner, "AGENTS.md")) {
    return agent::instructions_through("AGENTS.md", Json::array({"CLAUDE.md", inner}));
  }
  return holds_block(root + "/" + inner) ? wire::instructions({inner, "CLAUDE.md", "AGENTS.md"})
                                         : wire::instructions({"CLAUDE.md", inner, "AGENTS.md"});
}

Json project_instructions(const std::string& root, bool local) {
  const std::string personal = ".claude/rules/openwolf.local.md";
  const Json shared = shared_instructions(root);
  const auto has_it = [&](const std::string& name) { return holds_block(root + "/" + name); };
  return has_it(personal) || (local && std::ranges::none_of(shared["paths"].strings(), has_it))
             ? wire::instructions({personal}).set("personal", true)
             : shared;
}

Json server_entry(const Json& request, const std::string& user_file) {
  const bool global = request["scope"] == "global";
  Json file = wire::json_server({global ? user_file : ".mcp.json"}, {"mcpServers", "openwolf"},
                                request["mcp"]);
  file.set("strict", true);
  // Claude Code puts keys in the user's file, and keeps the permissions that it finds there.
  return global ? file.set("private", true)
                : file.set("notice", "Claude Code asks you once whether to use the openwolf "
                                     "server of .mcp.json.");
}

Json old_preamble(std::string_view path) {
  return Json::object({{"kind", "preamble"},
                       {"path", path},
                       {"heading", "# OpenWolf"},
                       {"lines", Json::array({"@.wolf/ENGINE.md", "@.wolf/OPENWOLF.md"})},
                       {"paragraphs", Json::array({"This project uses OpenWolf",
                                                   "For the full operating protocol"})}});
}

// People also move the preamble to another file that Claude Code reads.
Json old_wiring() {
  return wire::with_old_commands(
      Json::array({wire::old_hooks(".claude/settings.json"),
                   wire::old_hooks(".claude/settings.local.json"), old_preamble("CLAUDE.md"),
                   old_preamble(".claude/CLAUDE.md"), old_preamble("AGENTS.md"),
                   wire::old_file(".claude/rules/openwolf.md"),
                   wire::old_file(".claude/skills/openwolf/SKILL.md")}),
      ".claude/commands");
}

bool has_plugin(const std::string& user) {
  const std::string source = overhead::content_of(user + "/settings.json");
  try {
    return text::contains(source, agent::plugin_id) &&
           Json::parse(text::without_bom(source))["enabledPlugins"][agent::plugin_id].boolean();
  } catch (const Error&) {
    return false; // The host names a settings file that does not parse.
  }
}

// What Claude Code takes hooks from, if it is started in `folder`.
std::string settings_for(const std::string& folder) {
  std::string settings =
      overhead::content_of(folder + "/.claude/settings.json") +
      overhead::content_of(folder + "/.claude/settings.local.json") +
      overhead::content_of(transcript::agent_folder("CLAUDE_CONFIG_DIR", ".claude") +
                           "/settings.json");
  if (const std::string root = git::tree_holding(folder).value_or(folder); root != folder) {
    settings += overhead::content_of(root + "/.claude/settings.local.json");
  }
  return settings;
}

} // namespace

Json wiring_for(const Json& request) {
  const std::string project = request["root"].string() + "/.claude";
  const std::string moved = platform::environment("CLAUDE_CONFIG_DIR");
  const std::string user = moved.empty() ? request["home"].string() + "/.claude" : moved;
  const bool global = request["scope"] == "global";
  const Json instructions =
      global ? wire::instructions({user + "/CLAUDE.md"})
             : project_instructions(request["root"].string(), request["local"].boolean());
  const Json server =
      server_entry(request, (moved.empty() ? request["home"].string() : moved) + "/.claude.json");
  if (request["brief"].boolean()) {
    return overhead::brief_wiring(instructions, server).set("by_plugin", has_plugin(user));
  }

  // The shared file serves teammates and fresh worktrees, but a launch in a subfolder reads only
  // the personal one. Claude Code runs a handler that is in both once.
  const Json command = request["portable_command"];
  Json files = Json::array();
  if (!request["local"].boolean()) {
    files.push(settings_file((global ? user : ".claude") + "/settings.json", command));
  }
  if (!global) {
    files.push(settings_file(".claude/settings.local.json", command).set("personal", true));
  }
  files.push(instructions);
  // Always wired unless other agents are named, as by the tools that openwolf replaces.
  return Json::object({{"detected", true},
                       {"by_plugin", has_plugin(user)},
                       {"files", files},
                       {"old", old_wiring()},
                       {"mcp", server},
                       {"problems", agent::switched_off_in({project + "/settings.local.json",
                                                            project + "/settings.json",
                                                            user + "/settings.json"})}});
}

bool is_wired_in_settings(const std::string& folder) {
  return text::contains(settings_for(folder), "openwolf hook claude");
}

// It runs a command that several files hold once, but a pull can bring a newer one to one of them.
std::string doubled_hooks_notice(const std::string& folder) {
  const std::string settings = settings_for(folder);
  const bool has_old = text::contains(settings, "openwolf hook claude 2>/dev/null || true");
  const bool has_new = text::contains(settings, "try { openwolf hook claude }");
  return has_old && has_new ? "Claude Code's settings hold an old and a new hook command, so each "
                              "hook runs twice. Run `openwolf update`."
                            : "";
}

} // namespace wolf::claude
