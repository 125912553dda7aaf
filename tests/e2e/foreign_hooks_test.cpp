// Agents that run another agent's wiring, or their own twice.
#include "support/captured.hpp"
#include "support/catch.hpp"
#include "support/locations.hpp"
#include "util/platform/files.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

// As they were captured, with their own session and transcript.
std::vector<std::string> payloads_of(const Project& project, const std::string& agent) {
  std::vector<std::string> payloads;
  for (const auto& [name, text] : project.snapshot(source_path("tests/payloads/" + agent))) {
    if (name.ends_with(".json")) {
      payloads.push_back(text::replace_all(text, "\"/project", "\"" + project.root()));
    }
  }
  REQUIRE(!payloads.empty());
  return payloads;
}

bool has_sessions(const Project& project) {
  return !platform::list_folder(project.path(".git/openwolf/top/sessions")).empty();
}

} // namespace

TEST_CASE("an agent that runs another's hooks is passed over, and not in silence", "[agents]") {
  const auto [caller, adapter] =
      GENERATE(table<std::string, std::string>({{"copilot-as-claude", "claude"},
                                                {"vscode", "claude"},
                                                {"cursor", "claude"},
                                                {"codex", "claude"},
                                                {"qwen", "claude"},
                                                {"vscode", "copilot"},
                                                {"copilot-as-claude", "vscode"}}));
  Project project;
  project.succeed({"init", "--agent", adapter});
  project.succeed({"remember", "Spell numbers out.", "--forbid", "2"});
  project.environment["COPILOT_PROJECT_DIR"] = caller.starts_with("copilot") ? project.root() : "";
  for (const std::string& payload : payloads_of(project, caller)) {
    CAPTURE(payload);
    const Run run = project.run({"hook", adapter}, payload);
    CHECK(run.exit_code == 0);
    CHECK(run.out == "{}\n");
  }
  CHECK(!has_sessions(project));
  CHECK_THAT(project.run({"hook", adapter, "--explain"}, payloads_of(project, caller).front()).out,
             contains("another agent's"));
}

TEST_CASE("Claude Code keeps its hooks in another agent's shell, and with new fields", "[agents]") {
  Project project;
  project.init();
  project.environment["COPILOT_CLI"] = "1";
  Captured claude(project, "claude");
  claude.send(claude.payload("user-prompt-submit")
                  .set(GENERATE("timestamp", "turn_id"), "2026-01-01T00:00:00.000Z")
                  .set("transcript_path", project.home() + "/.claude/projects/-p/captured.jsonl"));
  CHECK(claude.new_events() == "prompt");
}

TEST_CASE("the hooks that Codex imports from Claude Code are named and taken out", "[agents]") {
  const Project project;
  project.init();
  Json imported = Json::parse(project.read(".claude/settings.json"));
  const Json theirs = Json::parse(R"({"hooks": [{"type": "command", "command": "notify"}]})");
  imported.set("hooks", imported["hooks"].set("Stop", imported["hooks"]["Stop"].push(theirs)));
  project.write(".codex/hooks.json", imported.pretty());

  project.succeed({"init"});
  const std::string mended = project.read(".codex/hooks.json");
  CHECK_THAT(mended, contains("hook codex") && contains("notify") && !contains("hook claude"));
  CHECK_THAT(project.read(".claude/settings.json"), contains("hook claude"));

  Json again = Json::parse(mended);
  again.set("hooks",
            again["hooks"].set("PostToolUseFailure", imported["hooks"]["PostToolUseFailure"]));
  project.write(".codex/hooks.json", again.pretty());
  CHECK_THAT(project.run({"status"}).out, contains("`openwolf hook claude` was copied here"));
  project.succeed({"update"});
  CHECK(Json::parse(project.read(".codex/hooks.json")) == Json::parse(mended));
}

TEST_CASE("of the user's hook and the project's, one acts", "[agents]") {
  const auto [agent, own, users, event, key] =
      GENERATE(table<std::string, std::string, std::string, std::string, std::string>(
          {{"copilot", ".github/hooks/openwolf.json", ".copilot/hooks/openwolf.json", "preToolUse",
            "bash"},
           {"cursor", ".cursor/hooks.json", ".cursor/hooks.json", "preToolUse", "command"},
           {"vscode", ".github/hooks/openwolf-vscode.json", ".copilot/hooks/openwolf-vscode.json",
            "PreToolUse", "command"}}));
  const Project project(Project::Files{{"a.js", "one\ntwo\nthree\n"}});
  project.succeed({"init", "--agent", agent});
  project.succeed({"remember", "Spell numbers out.", "--forbid", "2"});
  const std::string edit =
      Captured(project, agent).payload(agent == "cursor" ? "pre-write" : "pre-edit").dump();
  const auto denies = [&, event = event, key = key](const std::string& file) {
    const std::string command = Json::parse(project.read(file))["hooks"][event].at(0)[key].string();
    return text::contains(project.shell(command, edit).out, "deny");
  };
  CHECK(denies(own));
  project.succeed({"init", "--global", "--agent", agent});
  CHECK(denies(own) != denies(project.home() + "/" + users));
  project.remove(own);
  CHECK(denies(project.home() + "/" + users));
}

TEST_CASE("Cursor's hook prints an object also where openwolf has no say", "[agents]") {
  const Project project;
  project.succeed({"init", "--agent", "cursor"});
  const std::string command = Json::parse(project.read(".cursor/hooks.json"))["hooks"]["preToolUse"]
                                  .at(0)["command"]
                                  .string();
  CHECK(project.shell(command, R"({"hook_event_name": "preToolUse"})").out == "{}\n");
  const Run missing = project.shell("HOME=/nowhere PATH=/usr/bin:/bin; " + command, "{}");
  CHECK(missing.exit_code == 0);
  CHECK(missing.out == "{}\n");
}
