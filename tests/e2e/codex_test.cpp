#include "support/captured.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "support/locations.hpp"
#include "util/platform/roots.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

struct Codex {
  Codex() { project.succeed({"init", "--agent", "codex"}); }

  std::string problems() const {
    return project.run({"status", "--json"}).json()["problems"].dump();
  }
  void configure(const std::string& toml) const {
    project.write(project.home() + "/.codex/config.toml", toml);
  }
  Json shell(const std::string& name, const std::string& command, const std::string& output) const {
    return codex.payload(name)
        .set("tool_input", Json::object({{"command", command}}))
        .set("tool_response", output);
  }
  void record_execution(const Json& call, int exit_code, const std::string& folder) const {
    const Json item =
        Json::object({{"type", "CommandExecution"},
                      {"id", call["tool_use_id"]},
                      {"cwd", (platform::is_windows ? "file:///" : "file://") + folder},
                      {"aggregated_output", std::string(50'000, 'x')},
                      {"exit_code", exit_code}});
    project.write(codex.transcript(),
                  "{}\n" + Json::object({{"payload", Json::object({{"item", item}})}}).dump() +
                      "\n");
  }

  Project project{Project::Files{{"src/util.js", "export const add = (a, b) => a + b;\n"},
                                 {"src/app.js", source_text("The app.", 400)},
                                 {"old.txt", "older\n"},
                                 {"gone.txt", "gone\n"}}};
  Captured codex{project, "codex"};
};

void check_is_valid(const Json& reply, const Json& payload) {
  if (reply.is_null()) {
    return;
  }
  const Json name = payload["hook_event_name"];
  const Json notes = reply["hookSpecificOutput"]["additionalContext"];
  CHECK_THAT("SessionStart UserPromptSubmit PreToolUse PostToolUse SubagentStart",
             contains(name.string()));
  CHECK(notes.view().size() <= 10'000);
  CHECK(reply == Json::object({{"hookSpecificOutput", Json::object({{"additionalContext", notes},
                                                                    {"hookEventName", name}})}}));
}

} // namespace

TEST_CASE_METHOD(Codex, "every Codex payload gives its event and a valid reply",
                 "[codex][fault18]") {
  const std::map<std::string, std::string> expected = {
      {"permission-request", ""},
      {"post-compact", ""},
      {"post-edit", "after_write"},
      {"post-mcp", ""},
      {"post-patch-multi-file", "after_write"},
      {"post-patch-via-shell", "after_write"},
      {"post-read", "after_shell after_read"},
      {"post-read-failed", "after_shell"},
      {"post-read-ranged", "after_shell after_read"},
      {"post-shell", "after_shell"},
      {"post-shell-failed", "after_shell"},
      {"post-subagent-read", "after_shell@subagent after_read@subagent"},
      {"post-subagent-spawn", ""},
      {"post-write", "after_write"},
      {"pre-compact", "compaction"},
      {"pre-edit", "before_write"},
      {"pre-mcp", ""},
      {"pre-patch-multi-file", "before_write"},
      {"pre-patch-via-shell", "before_write"},
      {"pre-read", "before_shell before_read"},
      {"pre-read-other-workdir", "before_shell before_read"},
      {"pre-read-ranged", "before_shell before_read"},
      {"pre-shell", "before_shell"},
      {"pre-shell-wrapping-patch", ""},
      {"pre-subagent-read", "before_shell@subagent before_read@subagent"},
      {"pre-subagent-spawn", ""},
      {"pre-write", "before_write"},
      {"session-end", "session_end"},
      {"session-start-compact", "session_start:compact"},
      {"session-start-resume", "session_start:resume"},
      {"session-start-startup", "session_start:startup"},
      {"stop", "turn_end"},
      {"subagent-start", "subagent_start@subagent"},
      {"subagent-stop", ""},
      {"user-prompt-submit", "prompt"}};
  REQUIRE(codex.names().size() == expected.size());
  for (const std::string& name : codex.names()) {
    CAPTURE(name);
    check_is_valid(codex.play(name), codex.payload(name));
    CHECK(codex.new_events() == expected.at(name));
  }
}

TEST_CASE_METHOD(Codex, "a rule sees each file of a patch", "[codex][fault18]") {
  project.succeed({"remember", "No superlatives", "--forbid", "oldest"});
  const Json output = codex.play("pre-patch-multi-file")["hookSpecificOutput"];
  CHECK(output.size() == 3);
  CHECK(output["hookEventName"] == "PreToolUse");
  CHECK(output["permissionDecision"] == "deny");
  CHECK_THAT(output["permissionDecisionReason"].string(), contains("No superlatives"));
}

TEST_CASE_METHOD(Codex, "a patch of three files reaches index and memory and ledger",
                 "[codex][fault18]") {
  REQUIRE_THAT(project.read(".wolf/anatomy.md"), contains("gone.txt") && contains("old.txt"));
  codex.play("session-start-startup");
  codex.play("pre-patch-multi-file");
  project.write("docs/a.md", "# A\n");
  project.write("renamed.txt", "oldest\n");
  project.remove("old.txt");
  project.remove("gone.txt");
  codex.play("post-patch-multi-file");
  codex.play("stop");

  CHECK_THAT(project.read(".wolf/anatomy.md"), contains("`a.md`") && contains("renamed.txt") &&
                                                   !contains("gone.txt") && !contains("old.txt"));
  CHECK_THAT(project.read(".wolf/memory.md"),
             contains("docs/a.md") && contains("renamed.txt") && contains("gone.txt"));
  CHECK(project.succeed({"report", "--json"}).json()["writes"] == 3);
}

TEST_CASE_METHOD(Codex, "a command beside a patch is still judged", "[codex]") {
  project.succeed({"remember", "Never publish", "--forbid-command", "npm publish"});
  const Json reply =
      codex.send(shell("pre-shell", "apply_patch <<E\n*** Begin Patch\nE\nnpm publish", ""));
  CHECK(reply["hookSpecificOutput"]["permissionDecision"] == "deny");
}

TEST_CASE_METHOD(Codex, "Codex is told of a repeated read and still gets the file", "[codex]") {
  const Json before = shell("pre-read", "cat src/app.js", "");
  CHECK_THAT(codex.send(before).dump(), contains("The app"));
  codex.send(shell("post-read", "cat src/app.js", project.read("src/app.js")));
  const Json reply = codex.send(before);
  check_is_valid(reply, before);
  CHECK_THAT(reply.dump(), contains("already read"));
}

TEST_CASE_METHOD(Codex, "the transcript gives a command's exit code and folder", "[codex]") {
  const Json failing = codex.payload("post-shell-failed");
  record_execution(failing, 3, project.root());
  codex.send(failing);
  CHECK(codex.new_events() == "after_shell:failed");

  codex.play("post-shell");
  CHECK(codex.new_events() == "after_shell");

  project.write("my lib/b.js", "b\n");
  const Json elsewhere = shell("post-read", "cat b.js", "b\n");
  record_execution(elsewhere, 0, project.root() + "/my%20lib");
  codex.send(elsewhere);
  CHECK(codex.new_events() == "after_shell after_read");
}

TEST_CASE_METHOD(Codex, "status says what keeps Codex from running the hooks", "[codex]") {
  CHECK_THAT(problems(), contains("does not trust") && contains("not approved"));

  const std::string state = "[hooks.state.\"" + project.path(".codex/hooks.json");
  configure("[projects.\"" + project.root() + "\"]\ntrust_level = \"trusted\"\n" + state +
            ":stop:0:0\"]\ntrusted_hash = \"sha256:00\"\n" + state +
            ":pre_compact:0:0\"]\nenabled = false\n");
  CHECK_THAT(problems(), !contains("does not trust") && contains("for Stop in") &&
                             contains("changed after") && contains("for PreCompact in"));

  configure("features.hooks = false\n");
  CHECK_THAT(problems(), contains("features.hooks"));
  configure("[broken");
  CHECK_THAT(problems(), contains("config.toml") && !contains("not approved"));

  configure("");
  project.write(".codex/hooks.json",
                "{\"version\": 1," + project.read(".codex/hooks.json").substr(1));
  CHECK_THAT(problems(), contains("top-level key"));
}

TEST_CASE_METHOD(Codex, "the project's Codex hook stands back for the global one", "[codex]") {
  project.environment["CODEX_HOME"] = project.home() + "/moved";
  project.succeed({"init", "--global", "--agent", "codex"});
  const Json hooks = Json::parse(project.read(project.home() + "/moved/hooks.json"))["hooks"];

  codex.play("pre-shell");
  CHECK(codex.new_events().empty());
  project.shell(hooks["PreToolUse"].at(0)["hooks"].at(0)["command"].string(),
                codex.payload("pre-shell").dump());
  CHECK(codex.new_events() == "before_shell");
}

TEST_CASE("disabling Codex gives its files back byte for byte", "[codex]") {
  const std::string theirs = R"({"hooks":{"Stop":[{"hooks":[{"type":"command","command":"x"}]}]}})";
  const Project project({{".codex/hooks.json", theirs}, {"AGENTS.md", "# Ours\r\nNo end"}});
  CHECK_THAT(project.succeed({"init", "--agent", "codex"}).out, contains("/hooks"));
  const Json wired = Json::parse(project.read(".codex/hooks.json"));
  CHECK(wired.size() == 1);
  CHECK(wired["hooks"]["Stop"].at(0) == Json::parse(theirs)["hooks"]["Stop"].at(0));
  CHECK(!project.exists(project.home() + "/.codex"));

  project.succeed({"adapters", "disable", "codex"});
  CHECK(project.read(".codex/hooks.json") == theirs);
  CHECK(project.read("AGENTS.md") == "# Ours\r\nNo end");
}

TEST_CASE_METHOD(Codex, "rules hold for a command whose folder is outside the project", "[codex]") {
  project.succeed({"remember", "Never publish", "--forbid-command", "npm publish"});
  const Json reply =
      codex.send(shell("pre-shell", "npm publish", "").set("cwd", project.scratch()));
  CHECK(reply["hookSpecificOutput"]["permissionDecision"] == "deny");
}

TEST_CASE("in a worktree, the Codex hooks of the main checkout count", "[codex][fault27]") {
  const Project project;
  const std::string tree = project.scratch() + "/tree";
  project.shell("git -c user.name=Dev -c user.email=dev@example.com commit -q --allow-empty -m x "
                "&& git worktree add -q ../tree");
  project.write(project.home() + "/.codex/config.toml",
                "[projects.\"" + project.root() + "\"]\ntrust_level = \"trusted\"\n");
  const std::string advice = "`openwolf init --agent codex` in " + project.root();

  CHECK_THAT(project.run({"init", "--agent", "codex"}, "", tree).out, contains(advice));
  CHECK_THAT(project.run({"status"}, "", tree).out, contains(advice) && !contains("not trust"));

  project.succeed({"init", "--agent", "codex"});
  CHECK_THAT(project.run({"status"}, "", tree).out,
             !contains(advice) && !contains("tree/.codex") &&
                 contains(project.path(".codex/hooks.json") + ": they are not approved"));
}

TEST_CASE_METHOD(Codex, "run keeps its environment out of Codex's daemon", "[codex][run]") {
  const bool has_daemon = GENERATE(true, false);
  project.write("bin/codex", std::string("#!/bin/sh\necho \"$*\" > ~/arguments\necho ") +
                                 (has_daemon ? "--no-daemon" : "--model"));
  project.shell("chmod +x bin/codex");
  project.environment["PATH"] = project.path("bin") + ":/usr/bin:/bin";
  project.succeed({"config", "set", "--global", "learn.after_run", "false"});

  project.succeed({"run", "codex", "resume"});

  CHECK(project.read(project.home() + "/arguments") ==
        (has_daemon ? "--no-daemon resume\n" : "resume\n"));
}

TEST_CASE("the instructions stay in the part of AGENTS.md that Codex reads", "[codex][fault6]") {
  const std::string start = GENERATE("", "\n", "\xEF\xBB\xBF# Ours\r\n", "---\ntitle: Ours\n---\n");
  const std::string theirs = start + repeated("Keep it short.\n", 2200);
  const Project project({{"AGENTS.md", theirs}});

  project.succeed({"init", "--agent", "codex"});
  CHECK(project.read("AGENTS.md").find("openwolf:end") < 1000);
  CHECK(project.read("AGENTS.md").starts_with("---") == start.starts_with("---"));
  project.succeed({"adapters", "disable", "codex"});
  CHECK(project.read("AGENTS.md") == theirs);

  project.write("AGENTS.md", "# Ours\n");
  project.succeed({"adapters", "enable", "codex"});
  project.write("AGENTS.md", theirs + project.read("AGENTS.md"));
  CHECK_THAT(project.run({"status"}).out, contains("AGENTS.md: openwolf's instructions are"));
  project.succeed({"adapters", "enable", "codex"});
  CHECK(project.read("AGENTS.md").find("openwolf:end") < 1000);
}

TEST_CASE_METHOD(Codex, "a packed Codex transcript is found and read", "[codex]") {
  const std::string plain =
      text::replace_all(project.read(source_path("tests/payloads/codex/transcript.jsonl")),
                        "\"/project", "\"" + project.root()) +
      repeated("{\"type\":\"other\"}\n", 70'000) +
      R"({"type":"event_msg","payload":{"type":"user_message","message":"Count the walruses"}})";
  // A Zstandard frame of blocks that are stored as they are.
  std::string packed("\x28\xB5\x2F\xFD\x00\x58", 6);
  for (size_t at = 0; at < plain.size(); at += 100'000) {
    const std::string block = plain.substr(at, 100'000);
    const size_t header = block.size() << 3U | (at + block.size() == plain.size() ? 1U : 0U);
    packed += std::string{static_cast<char>(header), static_cast<char>(header >> 8U),
                          static_cast<char>(header >> 16U)} +
              block;
  }
  const std::string folder = project.home() + "/.codex/sessions/2026/01/01/";
  project.write(folder + "rollout-a.jsonl.zst", packed);
  project.write(folder + "rollout-b.jsonl.zst", "damaged");

  project.succeed({"sessions", "index"});

  CHECK_THAT(project.succeed({"recall", "walruses"}).out, contains("Count the walruses"));
}

// Users approve each hook by a hash of it, so an update that changes one silences it everywhere.
TEST_CASE_METHOD(Codex, "the definitions of the Codex hooks never change", "[codex]") {
  std::string definitions;
  for (const auto& [event, groups] :
       Json::parse(project.read(".codex/hooks.json"))["hooks"].members()) {
    const Json handler = groups.at(0)["hooks"].at(0);
    CHECK(handler["command"] ==
          R"(PATH="$HOME/.openwolf/bin:$PATH" openwolf hook codex 2>/dev/null || true)");
    definitions +=
        event + "(" + groups.at(0)["matcher"].string() + ")" + handler["timeout"].dump() + " ";
  }
  CHECK(definitions == "SessionStart()10 UserPromptSubmit()10 PreToolUse(Bash|apply_patch)10 "
                       "PostToolUse(Bash|apply_patch)10 SubagentStart()10 PreCompact()10 Stop()10 "
                       "SessionEnd()3 ");
}
