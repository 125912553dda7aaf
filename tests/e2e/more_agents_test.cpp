// Copilot CLI, Qwen Code, Cursor and VS Code. The payloads of the last two are written from their
// makers' documentation, and those of the first two are captured.
#include "contracts/fields.hpp"
#include "support/captured.hpp"
#include "support/catch.hpp"
#include "support/locations.hpp"
#include "util/platform/clock.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string status = "Moving checkout to the second gateway";

struct Wired {
  explicit Wired(const std::string& agent) : hook(project, agent) {
    project.succeed({"init", "--agent", agent});
    project.write(".wolf/STATUS.md", "# Status\n\n" + status + "\n");
  }

  // The sessions have one name under each agent's own key.
  Json payload(const std::string& name) const {
    Json sent = hook.payload(name);
    for (const char* key : {"sessionId", "parentAgentId", "conversation_id"}) {
      if (sent.has(key)) {
        sent.set(key, "captured");
      }
    }
    return sent;
  }
  std::string play(const std::string& name) const { return hook.send(payload(name)).dump(); }
  std::string play(const std::string& name, const Json& input) const {
    Json sent = payload(name);
    return hook.send(sent.set(sent.has("toolArgs") ? "toolArgs" : "tool_input", input)).dump();
  }
  void keep_secret() const {
    project.write(".wolf/STATUS.md", status + "\n<private>vault-phrase</private>\n");
  }

  Project project{Project::Files{{"a.js", "one\ntwo\nthree\n"}}};
  Captured hook;
};

Project::Files agents_files(const Project& project) {
  Project::Files files = project.snapshot();
  files.merge(project.snapshot(project.home()));
  std::erase_if(files, [](const auto& file) {
    return file.first.starts_with(".wolf/") || text::contains(file.first, ".openwolf/");
  });
  return files;
}

const std::map<std::string, std::map<std::string, std::string>> expected_events = {
    {"copilot",
     {{"post-bash-failed", "after_shell:failed"},
      {"post-bash-saved", "after_shell"},
      {"post-edit", "after_write"},
      {"post-edit-failed", "after_write:failed"},
      {"post-grep", "after_search"},
      {"post-view", "after_read"},
      {"post-view-failed", "after_read:failed"},
      {"post-view-subagent", "after_read@subagent"},
      {"post-view-too-large", "after_read"},
      {"pre-bash", "before_shell before_read"},
      {"pre-compact", "compaction session_start:compact"},
      {"pre-edit", "before_write"},
      {"pre-patch", "before_write"},
      {"pre-rg", "before_search"},
      {"pre-view", "before_read"},
      {"prompt", "prompt"},
      {"session-end", "session_end"},
      {"session-start", "session_start:startup"},
      {"stop", "turn_end"},
      {"subagent-start", "subagent_start@subagent"}}},
    {"qwen",
     {{"post-edit", "after_write"},
      {"post-read", "after_read"},
      {"post-read-failed", "after_read:failed"},
      {"post-read-subagent", "after_read@subagent"},
      {"post-read-unchanged", "after_read"},
      {"post-shell", "after_shell after_read"},
      {"post-shell-failed", "after_shell:failed"},
      {"post-write", "after_write"},
      {"pre-edit", "before_write"},
      {"pre-grep", "before_search"},
      {"pre-read", "before_read"},
      {"pre-shell", "before_shell before_read"},
      {"prompt", "prompt"},
      {"session-start", "session_start:startup"},
      {"stop", "turn_end"},
      {"subagent-start", "subagent_start@subagent"}}},
    {"cursor",
     {{"post-read", "after_read"},
      {"post-shell", "after_shell"},
      {"post-shell-failed", "after_shell:failed"},
      {"pre-compact", "compaction session_start:compact"},
      {"pre-delete", "before_write"},
      {"pre-grep", "before_search"},
      {"pre-read", "before_read"},
      {"pre-shell", "before_shell"},
      {"pre-write", "before_write"},
      {"prompt", "prompt"},
      {"session-end", "session_end"},
      {"session-start", "session_start:startup"},
      {"stop", "turn_end"}}},
    {"vscode",
     {{"post-read", "after_read"},
      {"post-shell-failed", "after_shell:failed"},
      {"pre-compact", "compaction session_start:compact"},
      {"pre-create", "before_write"},
      {"pre-edit", "before_write"},
      {"pre-edits", "before_write"},
      {"pre-grep", "before_search"},
      {"pre-patch", "before_write"},
      {"pre-read", "before_read"},
      {"pre-shell", "before_shell"},
      {"prompt", "prompt"},
      {"session-start", "session_start:startup"},
      {"stop", "turn_end"},
      {"subagent-start", "subagent_start@subagent"}}}};

} // namespace

TEST_CASE("each payload of a further agent gives its event and grants nothing",
          "[agents][fault18]") {
  const std::string agent = GENERATE("copilot", "qwen", "cursor", "vscode");
  Wired wired(agent);
  wired.project.write("s.txt", "SECRET\n");
  std::map<std::string, std::string> events;
  for (const std::string& name : wired.hook.names()) {
    CHECK_THAT(wired.play(name), !contains("\"allow\""));
    if (const std::string logged = wired.hook.new_events(); !logged.empty()) {
      events[name] = logged;
    }
  }
  CHECK(to_wire(events) == to_wire(expected_events.at(agent)));
  wired.project.succeed({"plugins", "check", build_path("lib/openwolf/" + agent)});
}

TEST_CASE("a further agent is denied every kind of forbidden edit in its own words", "[agents]") {
  const auto [agent, name, denial] = GENERATE(table<std::string, std::string, std::string>(
      {{"copilot", "pre-edit", R"({"permissionDecision":"deny")"},
       {"qwen", "pre-edit", R"("PreToolUse","permissionDecision":"deny")"},
       {"cursor", "pre-write", R"("permission":"deny","agent_message":"[openwolf])"},
       {"vscode", "pre-edit", R"("PreToolUse","permissionDecision":"deny")"},
       {"vscode", "pre-edits", R"("permissionDecision":"deny")"},
       {"vscode", "pre-patch", R"("permissionDecision":"deny")"},
       {"vscode", "pre-create", R"("permissionDecision":"deny")"}}));
  const Wired wired(agent);
  CHECK_THAT(wired.play(name), !contains("deny"));
  wired.project.succeed({"remember", "Spell numbers out.", "--forbid", "2"});
  CHECK_THAT(wired.play(name), contains(denial) && contains("Spell numbers out."));
}

TEST_CASE("an editor gets the digest at the start and after a compaction", "[agents]") {
  const Wired wired(GENERATE("cursor", "vscode"));
  CHECK_THAT(wired.play("session-start"), contains(status));
  CHECK_THAT(wired.play("post-read"), !contains(status));
  CHECK_THAT(wired.play("pre-compact"), !contains(status));
  CHECK_THAT(wired.play("prompt"), !contains(status));
  CHECK_THAT(wired.play("post-read"), contains(status));
}

TEST_CASE("a turn goes on once for a run that is required, and that is no prompt", "[agents]") {
  const auto [agent, goes_on] = GENERATE(table<std::string, std::string>(
      {{"copilot", R"({"decision":"block")"}, {"qwen", R"({"decision":"block")"}}));
  Wired wired(agent);
  wired.project.succeed({"remember", "Test it.", "--after", "*.js", "--run", "make test"});
  wired.play("prompt");
  wired.play("pre-edit");
  wired.project.write("a.js", "one\n2\nthree\n");
  wired.play("post-edit");
  const Json reply = wired.hook.send(wired.payload("stop"));
  CHECK_THAT(reply.dump(), contains(goes_on) && contains("make test"));

  wired.hook.new_events();
  Json prompt = wired.payload("prompt").set("prompt", reply["reason"]);
  prompt.erase("submitted_prompt");
  wired.hook.send(prompt);
  CHECK(wired.hook.new_events().empty());
  CHECK(!wired.hook.send(wired.payload("stop").set("stop_hook_active", true)).has("decision"));
}

TEST_CASE("an editor is denied what would show private text, and only that", "[agents][fault31]") {
  const auto [agent, path, glob] = GENERATE(table<std::string, std::string, std::string>(
      {{"cursor", "file_path", "glob"}, {"vscode", "filePath", "includePattern"}}));
  const Wired wired(agent);
  const Json note = Json::object({{path, wired.project.path(".wolf/STATUS.md")}});
  const auto command = [](const char* text) { return Json::object({{"command", text}}); };
  CHECK_THAT(wired.play("pre-read", note) + wired.play("pre-grep"), !contains("deny"));

  wired.keep_secret();
  CHECK_THAT(wired.play("pre-read", note), contains("deny") && contains("openwolf filter"));
  CHECK_THAT(wired.play("pre-shell", command("cat .wolf/STATUS.md")), contains("deny"));
  CHECK_THAT(wired.play("pre-grep"), contains("deny"));
  for (const char* wide : {"**/*.md", "*.{js,md}", "**/*", ".wolf/**", "!*.js", "STATUS.*",
                           "src/**,*.md", "src/../**"}) {
    CHECK_THAT(wired.play("pre-grep", Json::object({{glob, wide}})), contains("deny"));
  }
  if (agent == "cursor") {
    const auto search = [&](const std::string& place, const char* only) {
      return wired.play("pre-grep", Json::object({{"path", place}, {"glob", only}}));
    };
    CHECK_THAT(search(".wolf/STATUS.md", "*.js"), contains("deny"));
    CHECK_THAT(search(wired.project.scratch(), "project/**"), contains("deny"));
  }
  for (const char* narrow : {"**/*.ts", "src/**"}) {
    CHECK_THAT(wired.play("pre-grep", Json::object({{glob, narrow}})), !contains("deny"));
  }
  CHECK_THAT(wired.play("pre-read") + wired.play("pre-shell") +
                 wired.play("pre-shell", command("openwolf filter .wolf/STATUS.md")) +
                 wired.play("pre-shell", command("grep -rn x . 2>&1 | openwolf filter")),
             !contains("deny"));
}

TEST_CASE("what Copilot types into a running program is a command", "[agents]") {
  const Wired wired("copilot");
  wired.project.succeed({"remember", "No pushing.", "--forbid-command", "git push"});
  const Json typed = wired.payload("pre-bash")
                         .set("toolName", "write_bash")
                         .set("toolArgs", Json::object({{"input", "git push{enter}"}}));
  CHECK(wired.hook.send(typed)["permissionDecision"] == "deny");
}

TEST_CASE("a first turn is booked although Copilot has not begun its log", "[agents]") {
  const Wired copilot("copilot");
  const std::string log = copilot.project.scratch() + "/events.jsonl";
  Json stop = copilot.payload("stop");
  Process hook = copilot.project.start({"hook", "copilot"}, stop.set("transcriptPath", log).dump());
  platform::sleep_ms(100);
  copilot.project.write(
      log, R"({"type":"session.usage_record","id":"a","timestamp":"2099-01-01T00:00:00Z",)"
           R"("data":{"usage":{"inputTokens":900,"outputTokens":50}}})"
           "\n");
  hook.wait();
  CHECK(Json::parse(copilot.project.read(
            ".wolf/token-ledger.json"))["lifetime"]["real_output_tokens"] == 50);
}

TEST_CASE("VS Code's hooks in Copilot's folder are no sign of Copilot", "[agents]") {
  const Project project;
  project.succeed({"init", "--global", "--agent", "vscode"});
  project.succeed({"init"});
  CHECK_FALSE(project.exists(".github/hooks/openwolf.json"));
}

TEST_CASE("the block leaves an agent's own file once a shared one holds it", "[agents]") {
  const Project project;
  project.succeed({"init", "--agent", "qwen"});
  project.succeed({"adapters", "enable", "codex"});
  project.succeed({"update"});
  CHECK_FALSE(project.exists("QWEN.md"));
}

TEST_CASE("output that only looks like Copilot's notice gets no note rewritten", "[agents]") {
  const Wired wired("copilot");
  wired.keep_secret();
  const std::string before = wired.project.read(".wolf/STATUS.md");
  const std::string notice =
      "Output too large to read at once (1 KB). Saved to: " + wired.project.path(".wolf/STATUS.md");
  wired.hook.send(wired.payload("post-bash-saved")
                      .set("toolArgs", Json::object({{"command", "cat x .wolf/STATUS.md"}}))
                      .set("toolResult", Json::object({{"textResultForLlm", notice}})));
  CHECK(wired.project.read(".wolf/STATUS.md") == before);
}

TEST_CASE("enabling and disabling a further agent leaves every byte", "[agents][wiring][fault11]") {
  const std::string agent = GENERATE("copilot", "qwen", "cursor", "vscode");
  const std::string theirs = "{\r\n\t\"mcpServers\": {\"db\": {\"command\": \"db\"}}\r\n}";
  const Project::Files files = GENERATE_COPY(
      Project::Files{},
      Project::Files{{".github/copilot-instructions.md", "# Ours\r\n"},
                     {".github/hooks/lint.json", "{}"},
                     {".mcp.json", theirs},
                     {".qwen/settings.json", "// Mine\n{\"hooks\": {\"Stop\": []},}"},
                     {".cursor/hooks.json", R"({"version":1,"hooks":{"stop":[{"command":"x"}]}})"},
                     {".cursor/mcp.json", theirs},
                     {".vscode/mcp.json", "{ /* Mine */ \"servers\": {} }\n"},
                     {"AGENTS.md", "No last newline"}});
  const Project project(files);
  project.init();
  const Project::Files before = agents_files(project);
  for (const std::string scope : {"--json", "--global"}) {
    project.succeed({"adapters", "enable", agent, scope});
    const Project::Files once = agents_files(project);
    CHECK(once != before);
    CHECK_THAT(project.succeed({"adapters", "list"}).out, !contains("partly"));
    project.succeed({"adapters", "enable", agent, scope});
    CHECK(agents_files(project) == once);
    project.succeed({"adapters", "disable", agent, scope});
    CHECK(agents_files(project) == before);
  }
}

TEST_CASE("Claude Code and Copilot share a server and a block until both have gone", "[agents]") {
  const Project project;
  project.succeed({"init", "--agent", "claude", "copilot"});
  CHECK(!project.exists(".github/copilot-instructions.md"));
  const bool claude_first = GENERATE(false, true);
  project.succeed({"adapters", "disable", claude_first ? "claude" : "copilot"});
  CHECK_THAT(project.read(".mcp.json"), contains("openwolf mcp"));
  CHECK_THAT(project.read("CLAUDE.md"), contains("openwolf:begin"));
  project.succeed({"adapters", "disable", claude_first ? "copilot" : "claude"});
  CHECK(agents_files(project).empty());
}

TEST_CASE("a new settings file gives the version that its agent wants", "[agents]") {
  const Project project;
  project.succeed({"init", "--agent", "qwen", "cursor"});
  CHECK(Json::parse(project.read(".qwen/settings.json"))["$version"] == 4);
  CHECK(Json::parse(project.read(".cursor/hooks.json"))["version"] == 1);
}

TEST_CASE("the adapters that were never run say so wherever they are named", "[agents]") {
  const std::string agent = GENERATE("cursor", "vscode");
  const Project project;
  const std::string mark = "run against the real program";
  CHECK_THAT(project.succeed({"init", "--agent", agent}).out, contains(mark));
  CHECK_THAT(project.succeed({"adapters", "list"}).out, contains(mark));
  CHECK_THAT(project.run({"status"}).out, contains("has not been run against"));
}
