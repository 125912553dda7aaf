// Settings and habits of the agents, and of the programs around them, that differ from the usual.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/model.hpp"
#include "support/odd_machine.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

TEST_CASE("Auto Memory is found where the settings move it", "[recall][fault45]") {
  const Project project;
  project.succeed({"init", "--agent", "codex"});
  project.write(project.home() + "/moved/ice.md", "Walruses need ice.\n");
  const auto [file, is_found] =
      GENERATE(table<std::string, bool>({{"~/.claude/settings.json", true},
                                         {".claude/settings.local.json", true},
                                         {".claude/settings.json", false}}));
  project.write(text::replace_all(file, "~", project.home()),
                R"({"autoMemoryDirectory": "~/moved"})");
  const auto finds = [&] {
    return text::contains(project.run({"recall", "walrus"}).out, "ice.md");
  };
  CHECK(finds() == is_found);

  // What comes with a clone cannot name a folder outside it.
  project.shell("git add -f .claude");
  CHECK(finds() == file.starts_with('~'));
}

TEST_CASE("a fork gets a digest only if the notes changed after its last reply", "[digest]") {
  const Project project;
  project.init();
  project.write(".wolf/STATUS.md", "# Status\n\nMoving checkout\n");
  const auto fork = [&](const std::string& session, int idle_seconds) {
    const Conversation agent(project, session);
    return agent.send(agent.payload("SessionStart")
                          .set("source", "fork")
                          .set("seconds_since_last_response", idle_seconds));
  };
  CHECK(fork("at-once", 0).silent());
  CHECK_THAT(Conversation(project, "at-once").compact().notes, contains("Moving checkout"));
  CHECK_THAT(fork("later", 3600).notes, contains("Moving checkout"));
}

TEST_CASE("Claude Code's own limit on output decides what it has seen", "[output]") {
  Project project({{"a.js", source_text("Some code.", 1500)}});
  project.init();
  project.succeed({"config", "set", "anatomy.outline_first", "false"});
  REQUIRE(project.read("a.js").size() > 30'000);
  project.environment["BASH_MAX_OUTPUT_LENGTH"] = "100000";
  const Conversation agent(project);

  agent.shell("cat a.js", project.read("a.js"));

  CHECK(!agent.read("a.js").denied());
}

TEST_CASE("no more is saved than Claude Code's own limits let through", "[output][fault39]") {
  std::string functions;
  for (int number = 0; number < 300; ++number) {
    functions += text::format("function step{}() {{\n{}}}\n", number, source_text("Body.", 4));
  }
  const bool is_shell = GENERATE(true, false);
  const auto avoided = [&](const std::string& limit) {
    Project project({{"a.js", functions.substr(0, functions.find("function", 27'000))}});
    project.init();
    project.succeed({"config", "set", "anatomy.outline_min_tokens", "2000"});
    project.environment[is_shell ? "BASH_MAX_OUTPUT_LENGTH"
                                 : "CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS"] = limit;
    const Conversation agent(project);
    CHECK((is_shell ? agent.shell("cat a.js") : agent.read("a.js")).denied());
    agent.stop();
    return project.succeed({"report", "--json"}).json()["estimated"]["avoided"].integer();
  };
  CHECK(3 * avoided("2000") < avoided("nonsense"));
}

TEST_CASE("a shell that waits for typing is refused while commands have rules", "[rules]") {
  const Project project;
  project.init();
  const Conversation agent(project);
  CHECK(!agent.shell("bash").denied());

  project.succeed({"remember", "Never publish", "--forbid-command", "npm publish"});

  for (const char* open : {"bash", "/bin/sh -i", "cd src && zsh -l", "env A=1 bash --norc"}) {
    CHECK_THAT(agent.shell(open).denial, contains("open shell"));
  }
  for (const char* other : {"bash build.sh", "bash --version", "bash -c ls", "echo ls | sh",
                            "sh < build.sh", "which bash", "command -v bash", "bash <<E\nls\nE"}) {
    CAPTURE(other);
    CHECK(!agent.shell(other).denied());
  }
}

TEST_CASE("a model that refuses max_tokens is given the limit by its other name", "[llm]") {
  const Project project;
  project.init();
  project.write(".wolf/cron-manifest.json", R"({"tasks": [{"id": "think", "schedule": "@daily",
      "action": {"type": "ai_task", "params": {"prompt": "Think"}}}]})");
  Model model(project,
              text::format("attempts = 1\n[daemon]\nai_projects = [\"{}\"]\n", project.root()));
  model.script({{400, R"({"error": {"message": "Unsupported parameter: 'max_tokens' is not )"
                      R"(supported with this model. Use 'max_completion_tokens' instead."}})"},
                Model::saying("Thought")});

  project.succeed({"cron", "run", "think"});

  REQUIRE(model.requests().size() == 2);
  const Json second = Json::parse(model.requests()[1].body);
  CHECK(!second.has("max_tokens"));
  CHECK(second["max_completion_tokens"] == Json::parse(model.requests()[0].body)["max_tokens"]);
}

#ifdef __linux__
TEST_CASE("a daemon with a bare PATH finds the agent in the user's folders", "[daemon]") {
  Project project;
  project.init();
  project.write(".wolf/cron-manifest.json", R"({"tasks": [{"id": "think", "schedule": "@daily",
      "action": {"type": "ai_task", "params": {"prompt": "Think"}}}]})");
  project.write(project.home() + "/.openwolf/config.toml",
                text::format("[daemon]\nai_projects = [\"{}\"]\n", project.root()));
  project.write(project.home() + "/.local/bin/claude", "#!/bin/sh\n: > \"$HOME/asked\"\n");
  project.shell("chmod +x ~/.local/bin/claude");
  project.environment["PATH"] = project.path("nothing");

  set_clock_ahead(project, 0);

  project.succeed({"daemon", "start"});
  int tries = 0;
  CHECK(eventually([&] {
    set_clock_ahead(project, tries++ / 100);
    return project.exists(project.home() + "/asked");
  }));
  project.succeed({"daemon", "stop"});
}
#endif

TEST_CASE("the branch of a reftable repository is shown by its name", "[handoff]") {
  Project project;
  project.init();
  if (project.shell("git refs migrate --ref-format=reftable").exit_code != 0) {
    // Before 2.46 git cannot make one, so a script stands in for it.
    project.write(".git/HEAD", "ref: refs/heads/.invalid\n");
    project.write(
        project.home() + "/bin/git",
        "#!/bin/sh\ncase $* in *'branch --show-current') echo topic ;; *) exit 1 ;; esac\n");
    project.shell("chmod +x ~/bin/git");
    project.environment["PATH"] = project.home() + "/bin:/usr/bin:/bin";
  }
  project.shell("git checkout -qb topic");
  const Conversation agent(project);
  agent.start();
  agent.prompt("Make the date parser accept offsets");
  agent.write("date.js", "// Dates\n");
  agent.stop();

  CHECK_THAT(project.succeed({"handoff", "show", "--json"}).out,
             contains("topic") && !contains(".invalid"));
}
