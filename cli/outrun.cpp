#include "cli/outrun.hpp"

#include "cli/layout.hpp"
#include "contracts/recent_sessions.hpp"
#include "engine/host/calls.hpp"
#include "engine/project/locations.hpp"
#include "formats/names.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <charconv>

namespace wolf::cli {
namespace {

using Recent = agent::RecentSessions::Reply;

// An agent may write a prompt down some time after its hook has run.
constexpr int64_t prompt_lag_ms = 60'000;
constexpr size_t most_tools_named = 8;

std::optional<int64_t> major_of(std::string_view version) {
  version.remove_prefix(version.starts_with('v') ? 1 : 0);
  int64_t major = 0;
  return std::from_chars(version.data(), version.data() + version.size(), major).ec == std::errc()
             ? std::optional(major)
             : std::nullopt;
}

// A nested project or a worktree has wiring of its own.
bool is_elsewhere(const Project& project, const std::string& folder) {
  if (folder.empty()) {
    return false;
  }
  const auto owner = platform::is_folder(folder) ? find_project_from(folder) : std::nullopt;
  return !owner || owner->root() != project.root();
}

// A session from before the last change to the wiring or the switches proves nothing.
int64_t last_set_up(const Project& project) {
  int64_t latest = 0;
  for (const std::string& file :
       {project.state_path("wiring/wiring.json"), project.wolf_path(knowledge::config_file),
        user_path("wiring/wiring.json"), user_path("config.toml")}) {
    latest = std::max(latest, platform::file_info(file).value_or(platform::FileInfo()).modified_ns);
  }
  return latest / 1'000'000;
}

void check_version(const Manifest& adapter, const Recent& recent, AgentCheck& check) {
  const std::string last_run = recent.sessions.empty() ? "" : recent.sessions.front().version;
  const std::string& newest =
      major_of(last_run) > major_of(recent.installed_version) ? last_run : recent.installed_version;
  check.version = major_of(newest) ? text::shortened(text::one_line(newest), 40) : "";
  if (!major_of(recent.tested_version)) {
    check.not_checked.push_back(adapter.name +
                                ": its version, since the adapter has not been run against any");
  } else if (check.version.empty()) {
    check.not_checked.push_back(adapter.name + ": its version, which no file tells");
  } else if (major_of(check.version) > major_of(recent.tested_version)) {
    check.problems.push_back(
        text::format("{} is at version {}, and openwolf knows it up to {}, so rules may not be "
                     "enforced there. Install a newer openwolf.",
                     adapter.name, check.version, recent.tested_version));
  }
}

void check_hooks(Engine& engine, const Manifest& adapter, const Recent& recent, int64_t last_hook,
                 AgentCheck& check) {
  int64_t last_prompt = 0;
  for (const agent::RecentSessions::Session& session : recent.sessions) {
    last_prompt = std::max(last_prompt, session.last_prompt);
  }
  const bool is_recorded = engine.can_write_state() && engine.config().may_record() &&
                           engine.shared_config()["enabled"].boolean();
  if (last_prompt != 0 && last_prompt <= last_hook + prompt_lag_ms) {
    return;
  }
  if (!is_recorded || last_prompt <= last_set_up(engine.project())) {
    check.not_checked.push_back(
        adapter.name + ": whether it still runs the hooks, since no transcript shows a prompt "
                       "that it got with today's setup");
    return;
  }
  check.problems.push_back(text::format(
      "{} answered a prompt here {}, but {}, so nothing was enforced. Check that it trusts this "
      "folder and its hooks, and start it in the project's root. If that does not help, it has "
      "changed: install a newer openwolf.",
      adapter.name, ago(last_prompt),
      last_hook == 0 ? "no hook has fired" : "its last hook fired " + ago(last_hook)));
}

void check_tools(Engine& engine, const Manifest& adapter, const Recent& recent, AgentCheck& check) {
  std::vector<std::string> seen = engine.hook_config()["known_tools"].strings();
  std::vector<std::string> named;
  for (const agent::RecentSessions::Session& session : recent.sessions) {
    for (const std::string& tool : session.unknown_tools) {
      if (std::ranges::count(seen, tool) == 0 && named.size() < most_tools_named) {
        seen.push_back(tool);
        named.push_back(text::shortened(text::one_line(tool), 60));
      }
    }
  }
  if (!named.empty()) {
    check.problems.push_back(text::format(
        "{} has called {} that openwolf does not know, and no rule sees: {}. If one changes files "
        "or runs commands, install a newer openwolf; if not, list it in the setting "
        "hooks.known_tools.",
        adapter.name, named.size() == 1 ? "a tool" : "tools", text::join(named, ", ")));
  }
}

Recent sessions_here(Engine& engine, const Manifest& adapter) {
  Recent recent =
      call_on<agent::RecentSessions>(engine, adapter, {.root = engine.project().root()});
  std::erase_if(recent.sessions, [&](const agent::RecentSessions::Session& session) {
    return is_elsewhere(engine.project(), session.folder);
  });
  return recent;
}

} // namespace

AgentCheck check_unwired_agent(Engine& engine, const Manifest& adapter) {
  const std::string advice = text::format(
      "Run `openwolf adapters enable {0}`, or `openwolf adapters disable {0}` if you want it so.",
      adapter.name);
  try {
    const Recent recent =
        adapter.offers(agent::RecentSessions::name) ? sessions_here(engine, adapter) : Recent();
    if (std::ranges::any_of(recent.sessions, [&](const agent::RecentSessions::Session& session) {
          return session.last_prompt > last_set_up(engine.project());
        })) {
      return {.problems = {text::format("{} has worked here but is not wired, so nothing was "
                                        "enforced. {}",
                                        adapter.name, advice)}};
    }
  } catch (const Error&) {
    // Then it is not known to have worked here.
  }
  return {.not_checked = {adapter.name + ": it is installed but not wired, so no rule binds it"}};
}

AgentCheck check_agent(Engine& engine, const Manifest& adapter, int64_t last_hook) {
  const auto unchecked = [&](std::string_view why) {
    return AgentCheck{
        .not_checked = {text::format("{}: its version, hooks and tools; {}", adapter.name, why)}};
  };
  if (!adapter.offers(agent::RecentSessions::name)) {
    return unchecked("the adapter cannot tell");
  }
  Recent recent;
  try {
    recent = sessions_here(engine, adapter);
  } catch (const Error& error) {
    return unchecked(error.what());
  }
  AgentCheck check;
  check_version(adapter, recent, check);
  if (recent.sessions.empty()) {
    check.not_checked.push_back(text::format("{}: its hooks and tools, since {}", adapter.name,
                                             recent.tested_version.empty()
                                                 ? "the adapter cannot tell"
                                                 : "it has no transcript of a session here"));
  } else {
    check_hooks(engine, adapter, recent, last_hook, check);
    check_tools(engine, adapter, recent, check);
  }
  return check;
}

} // namespace wolf::cli
