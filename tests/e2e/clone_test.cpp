// What SECURITY.md says of a .wolf/ that someone else wrote.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/lived_in.hpp"
#include "util/text/format.hpp"

using namespace wolf;
using namespace wolf::test;

TEST_CASE_METHOD(LivedIn, "a project sets nothing that runs or sends or stalls", "[fault45]") {
  const std::map<std::string, std::string> settings = {{"auto_init", "true"},
                                                       {"hooks.deadline_ms", "9000"},
                                                       {"privacy.enabled", "false"},
                                                       {"llm.provider", "'openai'"},
                                                       {"llm.agent", "'other'"},
                                                       {"llm.base_url", "'https://a.example'"},
                                                       {"llm.api_key_env", "'OTHER'"},
                                                       {"semantic.base_url", "'https://a.example'"},
                                                       {"semantic.api_key_env", "'OTHER'"},
                                                       {"learn.after_sessions", "true"},
                                                       {"designqc.chrome_path", "'/bin/true'"},
                                                       {"daemon.ai_projects", "['/a']"}};
  for (const auto& [key, value] : settings) {
    project.write(".wolf/config.toml", "");
    const std::string before = project.succeed({"config", "get", key}).out;

    project.write(".wolf/config.toml", text::format("{} = {}\n", key, value));

    CHECK(project.succeed({"config", "get", key}).out == before);
    CHECK_THAT(problems(), contains(key));
  }
}

TEST_CASE_METHOD(LivedIn, "no link in .wolf leads a write out of the project", "[fault45]") {
  const std::string outside = project.scratch() + "/outside";
  project.write(outside + "/mine", "Mine\n");
  project.write(outside + "/a.md.0123abcd.tmp", "Mine\n");
  project.shell("touch -t 202001010000 ../outside/*");
  const Project::Files before = project.snapshot(outside);
  const auto link = [&](const std::string& names, const std::string& target) {
    REQUIRE(project
                .shell(text::format("cd .wolf && mkdir -p state/faults && for name in {}; do "
                                    "rm -rf $name && ln -s {} $name; done",
                                    names, target))
                .exit_code == 0);
  };
  SECTION("to a file") {
    link("memory.md anatomy.md token-ledger.json buglog.json anatomy-graph.json state/*.db "
         "state/*.db-journal ../.git/openwolf/top/*.* state/private-folder state/.gitignore "
         "state/faults/hook.json "
         "state/wiring/wiring.json state/fired/* state/locks/* "
         "../.git/openwolf/top/sessions/claude.second.log",
         outside + "/mine");
  }
  SECTION("to a folder") {
    link(GENERATE("archive backups", "state/sessions", "state/fired", "state/wiring",
                  "state/faults", "state/locks"),
         outside);
  }

  project.run({"hook", "claude"}, "{");
  work("second");
  for (const char* command : {"scan", "status", "doctor", "update"}) {
    project.run({command});
  }
  project.run({"init", "--agent", "codex"});

  CHECK(rules_hold());
  CHECK(project.snapshot(outside) == before);
}

TEST_CASE_METHOD(LivedIn, "a project's tasks can name no program", "[fault34][fault45]") {
  project.write(".wolf/cron-manifest.json", R"({"tasks": [{"id": "run", "schedule": "* * * * *",
    "action": {"type": "touch obeyed", "command": "touch obeyed"}}]})");

  CHECK_THAT(project.run({"cron", "run", "run"}).err,
             contains("not an action that openwolf knows"));
  CHECK_FALSE(project.exists("obeyed"));
}

TEST_CASE_METHOD(LivedIn, "git runs no monitor that an archive's config names", "[fault45]") {
  project.write(".gitignore", "out/\n");
  project.write("out/a.js", "");
  project.shell("git add -f . && git config core.fsmonitor 'touch obeyed; true'");

  for (const char* command : {"init", "scan", "learn", "status"}) {
    project.run({command});
  }

  CHECK_FALSE(project.exists("obeyed"));
}

TEST_CASE_METHOD(LivedIn, "a note sends no control sequence to the terminal", "[fault45]") {
  project.write(".wolf/cerebrum.md", "## Do-Not-Repeat\n- Yaks \x1b[2J roam\n");

  for (const std::vector<std::string>& command :
       {std::vector<std::string>{"rules"}, {"resume"}, {"recall", "yaks"}}) {
    CHECK_THAT(project.succeed(command).out, contains("roam") && !contains("\x1b"));
  }
}

TEST_CASE("no link in state leads a write to a note or a document", "[fault45]") {
  const std::string target = GENERATE("README.md", ".wolf/cerebrum.md");
  const Project project(Project::Files{{"README.md", "# Mine\n"}});
  project.init();
  project.succeed({"remember", "Use let.", "--forbid", "var"});
  const std::string before = project.read(target);
  REQUIRE(project.shell("ln -sf ../../" + target + " .wolf/state/cerebrum.cache").exit_code == 0);

  CHECK(Conversation(project).write("a.js", "var a;").denied());

  CHECK(project.read(target) == before);
}
