#include "support/captured.hpp"
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/platform/paths.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string status_text = "# Status\n\nShipping\n\n<private>hunter2</private>\n";

// A session that was started in `project`, and may have moved to `cwd`.
struct Roamer {
  Roamer() {
    project.environment["CLAUDE_PROJECT_DIR"] = project.root();
    project.write(".gitignore", "/.claude/worktrees/\n");
    git("add . && git commit -qm code");
    project.init();
    project.succeed({"remember", "Own rule", "--forbid", "own(", "--in", "src/**"});
    project.write(".wolf/STATUS.md", status_text);
  }

  void git(const std::string& rest) const { REQUIRE(project.shell("git " + rest).exit_code == 0); }
  std::string place(const std::string& path) const {
    return platform::normal_path(project.path(path));
  }
  void add_project(const std::string& root) const {
    project.write(root + "/.wolf/cerebrum.md",
                  "## Do-Not-Repeat\n- Their rule\n  forbid: `their(`\n"
                  "  in: `src/**`\n- Their command\n  forbid-command: `npm`\n");
    project.write(root + "/.wolf/STATUS.md", status_text);
  }
  Told tool(const std::string& event, const std::string& name, const Json& input,
            const Json& response = {}) const {
    return agent.send(agent.tool_payload(event, name, input, response).set("cwd", cwd));
  }
  std::string write(const std::string& path, const std::string& content) const {
    return tool("PreToolUse", "Write", Json::object({{"file_path", path}, {"content", content}}))
        .denial;
  }
  std::string shell(const std::string& command) const {
    return tool("PreToolUse", "Bash", Json::object({{"command", command}})).denial;
  }
  void check_is_filtered(const std::string& note) const {
    const Told read = tool("PostToolUse", "Read", Json::object({{"file_path", note}}),
                           Json::object({{"file", Json::object({{"content", status_text}})}}));
    const Told printed = tool("PostToolUse", "Bash", Json::object({{"command", "cat " + note}}),
                              Json::object({{"stdout", status_text}}));
    for (const Told& told : {read, printed}) {
      CHECK_THAT(told.replacement.value_or(status_text),
                 contains("Shipping") && !contains("hunter2"));
    }
  }

  Project project{Project::Files{{"src/a.js", "1\n"}}};
  Conversation agent{project};
  std::string cwd = project.root();
};

} // namespace

TEST_CASE_METHOD(Roamer, "rules hold in a worktree that the session enters", "[worktree]") {
  const std::string tree = place(GENERATE(".claude/worktrees/side", "../beside"));
  const bool commits_notes = GENERATE(false, true);
  if (commits_notes) {
    git("add . && git commit -qm notes");
  }
  git("worktree add -q -b side '" + tree + "'");
  project.succeed({"remember", "Not yet committed", "--forbid", "late(", "--in", "!docs/**"});

  CHECK_THAT(write(tree + "/src/b.js", "own(1)"), contains("Own rule"));
  cwd = tree;
  const std::string denial = write(tree + "/src/b.js", "own(1)");
  CHECK_THAT(denial, contains("src/b.js") && contains("Own rule"));
  CHECK(denial.find("Own rule") == denial.rfind("Own rule"));
  CHECK_THAT(shell("echo 'own(1)' > src/b.js"), contains("Own rule"));
  CHECK_THAT(write(tree + "/b.js", "late(1)"), contains("Not yet committed"));
  CHECK(write(tree + "/docs/b.js", "own(1); late(1)").empty());
  check_is_filtered((commits_notes ? tree : project.root()) + "/.wolf/STATUS.md");
  CHECK(project.shell("git -C '" + tree + "' status -s").out.empty());
}

TEST_CASE_METHOD(Roamer, "the rules of a file's own project hold", "[root]") {
  const std::string other = place(GENERATE("packages/inner", "../added"));
  add_project(other);

  CHECK_THAT(write(other + "/src/b.js", "their(1)"), contains("Their rule") && contains(other));
  CHECK_THAT(shell("echo 'their(1)' >> " + other + "/src/b.js"), contains("Their rule"));
  CHECK(write(other + "/b.js", "their(1)").empty());
  CHECK(write(other + "/src/b.js", "own(1)").empty());
  CHECK(write(project.path("src/b.js"), "their(1)").empty());
  CHECK_THAT(shell("cd " + other + " && npm install"), contains("Their command"));
  CHECK(shell("cp " + other + "/package.json . && npm install").empty());
  check_is_filtered(other + "/.wolf/STATUS.md");

  project.write(other + "/.wolf/config.toml", "enabled = false\n");
  CHECK(write(other + "/src/b.js", "their(1)").empty());
}

TEST_CASE_METHOD(Roamer, "a command that names another project's protected file is denied",
                 "[root]") {
  const std::string other = place(GENERATE("packages/inner", "../added"));
  project.write(other + "/.wolf/cerebrum.md", "## Do-Not-Repeat\n- Theirs\n  protect: `gen/**`\n");
  project.write(other + "/gen/a.js", "1\n");

  CHECK_THAT(shell("sed -i s/1/2/ " + other + "/gen/a.js"), contains("Theirs") && contains(other));
  const std::string denial = shell("echo 2 > " + other + "/gen/a.js");
  CHECK_THAT(denial, contains("Theirs"));
  CHECK(denial.find("Theirs") == denial.rfind("Theirs"));
  CHECK(shell("cp " + other + "/gen/a.js . && rm -rf gen").empty());
}

TEST_CASE_METHOD(Roamer, "a path stays protected in a worktree that lacks the rule", "[worktree]") {
  git("add . && git commit -qm notes");
  cwd = place(GENERATE(".claude/worktrees/side", "../beside"));
  git("worktree add -q -b side '" + cwd + "'");
  project.succeed({"remember", "Not yet committed", "--protect", "src/a.js"});

  CHECK_THAT(shell("sed -i s/1/2/ src/a.js"), contains("Not yet committed"));
  CHECK(shell("cp src/a.js src/b.js").empty());
}

TEST_CASE_METHOD(Roamer, "a session outside any project obeys the rules of a file's", "[root]") {
  cwd = project.environment["CLAUDE_PROJECT_DIR"] = project.home();
  const Json input = Json::object({{"file_path", project.path("src/b.js")}, {"content", "own(1)"}});
  const Json payload = agent.tool_payload("PreToolUse", "Write", input).set("cwd", cwd);
  CHECK_THAT(project.run({"hook", "claude"}, payload.dump(), cwd).out, contains("Own rule"));
}

TEST_CASE_METHOD(Roamer, "rules hold wherever Codex runs a command", "[codex]") {
  project.succeed({"remember", "Own command", "--forbid-command", "rm"});
  add_project(place("../added"));
  const Captured codex(project, "codex");
  const auto answer = [&](const std::string& folder, const std::string& command) {
    const Json payload = codex.payload("pre-shell")
                             .set("cwd", folder)
                             .set("tool_input", Json::object({{"command", command}}));
    return project.run({"hook", "codex"}, payload.dump()).out;
  };

  CHECK_THAT(answer(project.scratch(), "rm x"), contains("Own command"));
  CHECK_THAT(answer(project.scratch(), "echo 'own(' > project/src/b.js"), contains("Own rule"));
  CHECK_THAT(answer(place("../added"), "rm x"), contains("Own command"));
  CHECK_THAT(answer(place("../added"), "npm install"), contains("Their command"));

  project.write(".wolf/STATUS.md", "Nothing private\n");
  project.write("../added/.wolf/STATUS.md", "<private>\nhunter2 is the word\n</private>\n");
  for (const auto& [folder, command] : {std::pair{place("../added"), "sed -n 2p .wolf/STATUS.md"},
                                        {project.root(), "grep -rh word ../added"}}) {
    const Json input = Json::parse(answer(folder, command))["hookSpecificOutput"]["updatedInput"];
    const Run run = project.shell("cd " + folder + " && bash", input["command"].string());
    CHECK_THAT(input["command"].string(), contains(command));
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out + run.err, !contains("hunter2"));
  }
  CHECK_THAT(project.run({"filter"}, "../added/.wolf/STATUS.md:2:hunter2 is the word\n").out,
             !contains("hunter2"));
}

TEST_CASE("a rule that is added under run holds in that folder alone", "[run]") {
  Project project;
  const std::string first = project.home() + "/first";
  const std::string second = project.home() + "/second";
  project.write(first + "/a.js", "");
  project.write(second + "/a.js", "");
  project.write(project.home() + "/.openwolf/anywhere/config.toml", "");
  const Conversation agent(project);
  const auto told_in = [&](const std::string& folder) {
    project.environment["OPENWOLF_RUN_FOLDER"] = folder;
    std::string told;
    for (Json payload :
         {agent.payload("SessionStart"),
          agent.tool_payload("PreToolUse", "Bash", Json::object({{"command", "npm i"}})),
          agent.tool_payload(
              "PreToolUse", "Write",
              Json::object({{"file_path", folder + "/a.js"}, {"content", "eval(1)"}}))}) {
      told += project.run({"hook", "claude"}, payload.set("cwd", folder).dump(), folder).out;
    }
    return told;
  };
  project.environment["OPENWOLF_RUN_FOLDER"] = first;
  CHECK_THAT(
      project
          .run({"remember", "Here only", "--forbid", "eval(", "--forbid-command", "npm"}, "", first)
          .out,
      contains("only in " + first));

  CHECK_THAT(told_in(first), contains("Adding `eval(`") && contains("`npm` is forbidden"));
  CHECK_THAT(told_in(second), !contains("Here only"));
}
