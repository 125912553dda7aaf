#include "adapters/codex/services.hpp"

#include "adapters/common/agent/payload.hpp"
#include "adapters/common/overhead/wired.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/programs.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/wiring.hpp>

namespace wolf::codex {
namespace {

constexpr const char* global_mark = "OPENWOLF_GLOBAL_HOOK";

std::string user_folder(const std::string& home) {
  const std::string moved = platform::environment("CODEX_HOME");
  return moved.empty() ? home + "/.codex" : moved;
}

bool holds(const std::string& file, std::string_view part) {
  try {
    return text::contains(platform::read_file(file).value_or(""), part);
  } catch (const Error&) {
    return false; // Then Codex cannot read it either.
  }
}

bool holds_global_hook(const std::string& folder) {
  return holds(folder + "/hooks.json", global_mark);
}

bool has_plugin(const Host& host, const std::string& user) {
  try {
    const std::string source = overhead::content_of(user + "/config.toml");
    return text::contains(source, agent::plugin_id) &&
           host.parse_toml(source)["plugins"][agent::plugin_id]["enabled"].boolean();
  } catch (const Error&) {
    return false; // Codex refuses to start then, and `status` names the file.
  }
}

// Codex hashes only the command that it runs on that system.
std::string approval_notice(const std::string& file, bool global) {
  if (holds(file, "openwolf hook codex") && !holds(file, "try { openwolf hook codex }")) {
    return text::format("The hooks in {} get a command for Windows, so there Codex asks you to "
                        "approve them again in /hooks. On other systems your approval stays valid.",
                        file);
  }
  return text::format(
      "Codex skips hooks until you approve them: start codex{}, then approve openwolf's hooks in "
      "/hooks.",
      global ? "" : " here and trust the project");
}

Json handler(const Json& request, int timeout_seconds) {
  std::string command = request["command"].string();
  std::string windows = request["powershell_command"].string();
  if (request["scope"] == "global") {
    command = text::format("{}=1 {}", global_mark, command);
    windows = text::format("${{env:{}}}=1; {}", global_mark, windows);
  }
  return Json::object({{"type", "command"},
                       {"command", command},
                       {"timeout", timeout_seconds},
                       {"commandWindows", windows}});
}

// Any change to a matcher, a command or a timeout revokes every user's approval of that hook.
Json hooks_file(const std::string& path, const Json& request) {
  constexpr std::string_view tools = "Bash|apply_patch";
  Json file = wire::hooks_file(path,
                               {{"SessionStart"},
                                {"UserPromptSubmit"},
                                {"PreToolUse", tools},
                                {"PostToolUse", tools},
                                {"SubagentStart"},
                                {"PreCompact"},
                                {"Stop"}},
                               handler(request, 10));
  // Codex allows this one no more than 3 seconds.
  const Json end = wire::hooks_file(path, {{"SessionEnd"}}, handler(request, 3));
  return file.set("entries", file["entries"].push(end["entries"].at(0)))
      .set("strict", true)
      .set("copied", Json::array({"claude"})); // By Codex's import of Claude Code's settings.
}

// Codex reads an override in place of AGENTS.md. A block in an empty one could hide the user's
// text.
Json instructions_in(const std::string& root, const std::string& prefix) {
  const std::string usual = prefix + "AGENTS.md";
  const std::string override_file = prefix + "AGENTS.override.md";
  return !text::trim(overhead::content_of(platform::join_path(root, override_file))).empty()
             ? wire::instructions({override_file, usual})
             : wire::instructions({usual});
}

// Codex reads no further in a project's instructions.
int64_t instructions_limit(const Host& host) {
  const int64_t chosen = setting_of(host, "project_doc_max_bytes").integer();
  return chosen > 0 ? chosen : 32 << 10;
}

// `hooks = true` stays in config.toml, since the user's own hooks may need it.
Json old_wiring() {
  return wire::with_old_commands(
      Json::array({wire::old_hooks(".codex/hooks.json"), wire::old_block("AGENTS.md")}),
      ".codex/prompts");
}

} // namespace

Json wiring_for(Host host, const Json& request) {
  const std::string root = request["root"].string();
  const std::string user = user_folder(request["home"].string());
  const bool global = request["scope"] == "global";
  Json instructions = instructions_in(root, global ? user + "/" : "");
  const Json server = wire::toml_server({(global ? user : ".codex") + "/config.toml"},
                                        {"mcp_servers", "openwolf"}, request["mcp"]);
  if (request["brief"].boolean()) {
    return overhead::brief_wiring(instructions, server).set("by_plugin", has_plugin(host, user));
  }

  if (!global) {
    instructions.set("within", instructions_limit(host));
  }
  const std::string hooks = (global ? user : ".codex") + "/hooks.json";
  const Json files = Json::array({hooks_file(hooks, request), instructions});
  const std::string owner = global ? root : hooks_owner(root);
  const std::string notice =
      owner == root || holds(platform::join_path(owner, hooks), "openwolf hook codex")
          ? approval_notice(platform::join_path(owner, hooks), global)
          : text::format("In a worktree Codex takes its hooks from the main checkout, so run "
                         "`openwolf init --agent codex` in {} too.",
                         owner);
  // AGENTS.md is no sign of Codex: many agents read it.
  const bool detected = (!global && platform::is_folder(root + "/.codex")) ||
                        platform::is_folder(user) || platform::is_on_path("codex");
  const std::string project = global || holds_global_hook(user) ? "" : root;
  return Json::object({{"detected", detected},
                       {"by_plugin", has_plugin(host, user)},
                       {"files", files},
                       {"old", old_wiring()},
                       {"mcp", server},
                       {"notices", Json::array({notice})},
                       {"problems", Json::array_of(trust_problems(host, user, project))}});
}

// The settings' hooks win over the plugin's only once they are approved, so that a clone with
// committed hooks does not silence the plugin.
bool is_left_to_another_hook(const Host& host, bool is_from_plugin) {
  const std::string user = user_folder(platform::home_as_set());
  const bool has_global = holds_global_hook(user);
  if (!is_from_plugin && has_global && platform::environment(global_mark).empty()) {
    return true;
  }
  if (!is_from_plugin && !has_plugin(host, user)) {
    return false;
  }
  const std::string project = has_global ? "" : host.project_root();
  const bool settings_act =
      (has_global || holds(hooks_owner(project) + "/.codex/hooks.json", "openwolf hook codex")) &&
      trust_problems(host, user, project).empty();
  return is_from_plugin == settings_act;
}

} // namespace wolf::codex
