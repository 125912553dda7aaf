#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/platform/clock.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string git_as_tester = "git -c user.name=t -c user.email=t@t ";
const std::string team_rules =
    "## Do-Not-Repeat\n- Log through the logger.\n  forbid: `console.log(`\n  in: `src/`\n"
    "- The client is generated.\n  protect: `gen/**`\n"
    "- Test the API.\n  after: `api/**`\n  run: `npm test`\n";
const std::string added_log = "added `console.log(` to ";

// A project whose shell commands really run, between their two hooks.
struct Workshop {
  explicit Workshop(const Project::Files& files, bool has_git = true)
      : project(files), agent(project) {
    outside(has_git ? "git add -A && " + git_as_tester + "commit -qm first" : "rm -rf .git");
    project.init();
    project.write(".wolf/cerebrum.md", team_rules);
    agent.start();
  }

  // What the user does. The pauses let the clock of files tick.
  void outside(const std::string& script) const {
    platform::sleep_ms(20);
    const Run run = project.shell(script);
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
    platform::sleep_ms(20);
  }

  // `script` stands for what the command does, if its program is not installed.
  Told run(const std::string& command, const std::string& script = "") const {
    const Json input = Json::object({{"command", command}});
    Told before = agent.send(agent.tool_payload("PreToolUse", "Bash", input));
    if (before.denied()) {
      return before;
    }
    outside(script.empty() ? command : script);
    Told after = agent.send(agent.tool_payload("PostToolUse", "Bash", input,
                                               Json::object({{"stdout", ""}, {"stderr", ""}})));
    after.notes = before.notes + after.notes;
    return after;
  }

  std::string end_turn() const {
    return project.run({"hook", "claude"}, agent.payload("Stop").dump()).out;
  }

  Project project;
  Conversation agent;
};

} // namespace

TEST_CASE("a pattern that sed or a script adds to 23 files is reported with the result",
          "[changes]") {
  Project::Files files{{"src/other.js", "console.log(1);\n"},
                       {"tool.sh", "sed -i 's/logger.info/console.log/' src/*.js\n"}};
  for (int number = 10; number < 33; ++number) {
    files["src/f" + std::to_string(number) + ".js"] = "logger.info(\"classified words\");\n";
  }
  const bool has_git = GENERATE(true, false);
  const std::string command = has_git ? "sh tool.sh" : "sed -i s/logger.info/console.log/ src/*.js";
  const Workshop shop(files, has_git);
  shop.agent.prompt("Change the logging of every module");

  const std::string notes = shop.run(command).notes;

  CHECK_THAT(notes, contains(added_log + "src/f10.js, src/f11.js, src/f12.js and 20 more") &&
                        contains("Log through the logger."));
  CHECK(notes.size() < 300);
  CHECK(shop.run(command).silent());
  CHECK_THAT(shop.end_turn(), !contains("console.log"));
  CHECK_THAT(shop.project.read(".wolf/memory.md"), contains("src/f32.js") && !contains("other.js"));
  CHECK_THAT(Conversation(shop.project, "session-b").start().notes, contains("src/f"));
  CHECK(shop.project.shell("grep -rl 'classified words' .git/openwolf .wolf").out.empty());
}

TEST_CASE("files that a command creates, moves and deletes reach the journal and the index",
          "[changes]") {
  const Workshop shop({{"src/old/a.js", "console.log(1);\n"}, {"src/b.js", "b\n"}});

  CHECK(shop.run("mv src/old src/new && rm src/b.js && seq 50 > src/c.js").silent());
  shop.end_turn();

  CHECK_THAT(shop.project.read(".wolf/memory.md"), contains("Renamed") &&
                                                       contains("src/new/a.js") &&
                                                       contains("Deleted") && contains("Created"));
  CHECK_THAT(shop.project.read(".wolf/anatomy.md"), contains("c.js") && !contains("b.js"));
}

TEST_CASE("what was there before a command is not its doing", "[changes]") {
  const Workshop shop({{"src/a.js", "one\n"}, {"src/b.js", "one\n"}, {".gitignore", "out*\n"}});
  shop.outside("echo 'console.log(1)' | tee -a src/a.js > src/mine.js");
  shop.agent.prompt("Rename one");
  shop.outside("echo 'console.log(2)' >> src/b.js");

  CHECK(shop.run("sed -i s/1/3/ src/a.js src/mine.js && cp src/a.js src/out.js").silent());
  CHECK_THAT(shop.run("sed -i s/one/'console.log()'/ src/a.js").notes,
             contains(added_log + "src/a.js,"));
  shop.end_turn();

  CHECK_THAT(shop.project.read(".wolf/memory.md"),
             contains("src/mine.js") && !contains("src/b.js") && !contains("out.js"));
}

TEST_CASE("what git brings is not the agent's change", "[changes]") {
  const Workshop shop({{"src/a.js", "one\n"}, {"gen/b.js", "one\n"}, {"src/c.js", "one\n"}});
  shop.outside("git checkout -qb other && echo 'console.log(1)' | tee -a src/a.js > gen/b.js && " +
               git_as_tester + "commit -qam other && git checkout -q - && " +
               "echo 'console.log(2)' >> src/c.js");
  shop.agent.prompt("Try the other branch");

  for (const char* command : {"checkout -q other", "stash -q", "stash pop -q", "checkout -q -",
                              "merge -q other", "reset -q --hard HEAD~"}) {
    CAPTURE(command);
    CHECK(shop.run(git_as_tester + command).silent());
  }
  CHECK(shop.run("./sync.sh", "git merge -q other").silent());
  shop.end_turn();
  CHECK_THAT(shop.project.read(".wolf/memory.md"), !contains(".js"));

  CHECK_THAT(shop.run("git reset -q --hard HEAD~ && sed -i 's/one/console.log()/' src/c.js").notes,
             contains(added_log + "src/c.js,"));
  CHECK_THAT(
      shop.run("sed -i 's/one/console.log()/' src/a.js && " + git_as_tester + "commit -qam x")
          .notes,
      contains(added_log + "src/a.js,"));
}

TEST_CASE("a command's change is its own although git ends the command", "[changes]") {
  const Workshop shop({{"src/a.js", "one\n"}, {"src/b.js", "console.log()\n"}});
  shop.outside("echo two > src/b.js");
  shop.agent.prompt("Start a fix");

  const std::string then = GENERATE("checkout -qb fix", "checkout -- src/b.js", "reset -q");
  CHECK_THAT(shop.run("sed -i 's/one/console.log()/' src/a.js && sleep 0.02 && git " + then).notes,
             contains(added_log + "src/a.js,"));
}

TEST_CASE("a stash that a writing command pops is not its change", "[changes]") {
  const Workshop shop({{"src/a.js", "one\n"}, {"src/b.js", "one\n"}});
  shop.outside("echo 'console.log()' > src/a.js && " + git_as_tester + "stash -q");
  shop.agent.prompt("Go on");
  CHECK(shop.run("touch out.txt && git stash pop -q").silent());
}

TEST_CASE("a file whose past is unknown is not passed in silence", "[changes]") {
  const Workshop shop({{"src/a.js", "one\n"}, {"src/b.js", "two\n"}});
  shop.agent.prompt("Go on");
  shop.outside("rm .git/objects/$(git rev-parse :src/a.js | sed 's,..,&/,')");
  CHECK_THAT(shop.run("sed -i 's/one/console.log()/' src/a.js").notes,
             contains("1 file that a command changed could not be checked"));
}

TEST_CASE("a handoff calls no file deleted that git has brought back", "[changes]") {
  const Workshop shop({{"src/a.js", "one\n"}, {"src/b.js", "two\n"}});
  shop.agent.prompt("Remove the dead code");
  shop.run("rm src/a.js src/b.js");
  shop.run("git restore src/a.js");
  shop.end_turn();
  CHECK_THAT(Conversation(shop.project, "session-b").start().notes,
             contains("src/b.js (deleted)") && !contains("src/a.js (deleted)"));
}

TEST_CASE("a script's change counts for protected paths and required commands", "[changes]") {
  const Workshop shop({{"gen/a.js", "one\n"}, {"api/b.js", "one\n"}});

  CHECK(shop.run("./same.sh", "touch gen/a.js api/b.js").silent());
  CHECK_THAT(shop.run("./tool.sh", "echo two | tee gen/a.js > api/b.js").notes,
             contains("changed gen/a.js") && contains("The client is generated."));
  CHECK_THAT(shop.end_turn(), contains("api/b.js has changed, and `npm test` has not passed"));

  shop.run("make build", "echo three > api/b.js");
  shop.run("npm test", "true");
  const Told commit = shop.run(git_as_tester + "commit -qam x");
  CHECK(commit.denial.empty());
  CHECK(commit.notes.empty());
}

TEST_CASE("what a test or a build changes is caught up with, once", "[changes]") {
  const Workshop shop({{"src/a.js", "one\n"}, {"src/b.js", "one\n"}, {"src/c.js", "one\n"}});
  shop.agent.prompt("Build it");

  CHECK(shop.run("npm run build", "echo 'console.log(1)' >> src/a.js").silent());
  CHECK_THAT(shop.run("git add src").notes, contains(added_log + "src/a.js,"));

  CHECK(shop.run("npm run build", "echo 'console.log(1)' >> src/b.js").silent());
  shop.outside("echo 'console.log(1)' >> src/c.js");
  Conversation(shop.project, "session-b").prompt("Something else");
  CHECK_THAT(shop.end_turn(), contains(added_log + "src/b.js,") && !contains("c.js"));
  CHECK_THAT(shop.end_turn(), !contains("console.log"));
}

TEST_CASE("looking for changes leaves git alone and runs nothing that its config names",
          "[changes]") {
  const Workshop shop(
      {{"src/a.js", "one\n"}, {"api/b.js", "one\n"}, {".gitattributes", "*.js filter=f diff=f\n"}});
  shop.outside("for key in filter.f.clean filter.f.smudge diff.f.textconv core.fsmonitor; do "
               "git config $key 'touch ran; cat'; done; git config filter.f.required true");
  const std::string index = shop.project.read(".git/index");

  CHECK_THAT(shop.run("sed -i 's/one/console.log()/' src/a.js").notes, contains(added_log));
  shop.outside("sed -i s/one/two/ api/b.js");
  CHECK(shop.run("git commit -am x", "true").denied());

  CHECK_FALSE(shop.project.exists("ran"));
  CHECK(shop.project.read(".git/index") == index);
}

TEST_CASE("a damaged snapshot is made again", "[changes]") {
  const Workshop shop(Project::Files{{"src/a.js", "one\n"}});
  shop.agent.prompt("Go on");
  shop.outside("truncate -s 30 .git/openwolf/top/seen/*");

  CHECK_THAT(shop.run("sed -i 's/one/console.log()/' src/a.js").notes, contains(added_log));
}

TEST_CASE("a read through cd, a pipe or a list gets its notes and nothing else", "[changes]") {
  const Project project(Project::Files{{"packages/nuxt/app.js", source_text("The app.", 3000)},
                                       {"ui/Cart.vue", "<template/>\n"}});
  project.init();
  project.succeed({"remember", "Everything in packages/nuxt/ is rendered twice."});
  project.succeed({"remember", "Use script setup.", "--in", "*.vue"});
  int sessions = 0;
  const auto told = [&](const std::string& command) {
    return Conversation(project, "s" + std::to_string(++sessions)).shell(command);
  };

  for (const char* command :
       {"cd packages/nuxt && sed -n 1,5p app.js", "cd packages; cat nuxt/app.js"}) {
    const Told read = told(command);
    CHECK_THAT(read.notes, contains("rendered twice") && !contains("The app."));
    CHECK_FALSE(read.denied());
  }
  for (const char* command : {"cat ui/Cart.vue | head", "ls; tail -n 3 ui/*.vue",
                              "(cd packages && ls); grep -n template ui/Cart.vue"}) {
    CHECK_THAT(told(command).notes, contains("Use script setup."));
  }
  for (const char* command :
       {"wc -l ui/Cart.vue", "grep ui/Cart.vue log", "cd $X; cat ui/Cart.vue"}) {
    CHECK(told(command).silent());
  }
}

TEST_CASE("what another session's tool writes during a command is not that command's",
          "[changes]") {
  const Workshop shop({{"src/a.js", "one\n"}, {"src/b.js", "one\n"}});
  shop.agent.prompt("Change the first module");
  const Json input = Json::object({{"command", "sed -i s/one/two/ src/a.js"}});

  shop.agent.send(shop.agent.tool_payload("PreToolUse", "Bash", input));
  shop.outside(input["command"].string());
  Conversation(shop.project, "session-b").write("src/b.js", "two\n");
  shop.agent.send(shop.agent.tool_payload("PostToolUse", "Bash", input,
                                          Json::object({{"stdout", ""}, {"stderr", ""}})));
  shop.end_turn();

  CHECK_THAT(shop.project.read(".wolf/memory.md"), contains("src/a.js") && !contains("src/b.js"));
}
