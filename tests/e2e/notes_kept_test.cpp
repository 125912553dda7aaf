// No line of a note is lost to `git clean`, to an editor or to `restore`.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/locations.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

struct Ignored {
  explicit Ignored(const std::vector<std::string>& init = {"init", "--agent", "claude"})
      : project(Project::Files{{"a.js", source_text("Adds", 3)}}) {
    project.succeed(init);
    project.succeed({"remember", "No eval", "--forbid", "eval("});
    must("git add -A && git commit -qm all");
  }
  void must(const std::string& script) const { REQUIRE(project.shell(script).exit_code == 0); }

  Project project;
};

struct Local : Ignored {
  Local() : Ignored({"init", "--local", "--agent", "claude"}) {}
};

} // namespace

TEST_CASE_METHOD(Ignored, "ignored notes come back after git clean", "[private][clean]") {
  const Conversation agent(project);
  SECTION("appended to, with nothing of ours running since") {
    must("echo '- By hand' >> .wolf/memory.md");
  }
  SECTION("replaced, before the agent cleans") {
    project.write(".wolf/memory.md", project.read(".wolf/memory.md") + "- By hand\n");
    agent.shell("git clean -xfd");
  }
  const std::string memory = project.read(".wolf/memory.md");
  const std::string anatomy = project.read(".wolf/anatomy.md");

  must(GENERATE("git clean -qxfd", "git clean -qxf", "git clean -qXfd"));
  REQUIRE_FALSE(project.exists(".wolf/memory.md"));

  CHECK_THAT(agent.start().notice, contains("are back") && contains("memory.md"));
  CHECK(project.read(".wolf/memory.md") == memory);
  CHECK(project.read(".wolf/anatomy.md") == anatomy);
  CHECK(project.shell("git status --porcelain").out.empty());
}

TEST_CASE_METHOD(Ignored, "a note that the user deleted stays away", "[private][clean]") {
  must("rm .wolf/memory.md");
  Conversation(project).start();
  CHECK_FALSE(project.exists(".wolf/memory.md"));

  must("git clean -qxfd");
  project.succeed({"rules"});
  CHECK_FALSE(project.exists(".wolf/memory.md"));
  CHECK(project.exists(".wolf/anatomy.md"));

  must("rm -r .wolf");
  CHECK(Conversation(project, "later").start().silent());
  CHECK_FALSE(project.exists(".wolf"));
}

TEST_CASE_METHOD(Ignored, "a note written since the clean keeps both texts", "[private][clean]") {
  must("echo '- Before' >> .wolf/memory.md && git clean -qxfd && echo '- After' > .wolf/memory.md");

  CHECK_THAT(project.succeed({"rules"}).err, contains("set-aside"));

  CHECK(project.read(".wolf/memory.md") == "- After\n");
  CHECK_THAT(project.shell("cat .git/openwolf/top/set-aside/*/memory.md").out,
             contains("- Before"));
}

TEST_CASE_METHOD(Ignored, "what waits for a tracked note comes back too", "[private][clean]") {
  must("git add -f .wolf/memory.md && git commit -qm tracked");
  const Conversation agent(project);
  agent.write("b.js", "let b;\n");
  agent.stop();
  const std::string waiting = project.read(".wolf/state/memory-waiting.md");

  must("git clean -qxfd");
  agent.start();

  CHECK(project.read(".wolf/state/memory-waiting.md") == waiting);
}

TEST_CASE_METHOD(Local, "a wholly ignored .wolf comes back for parallel hooks",
                 "[private][clean]") {
  must("echo 'Be brief.' >> .wolf/identity.md && mkdir src && git clean -qxfd && mkdir src");
  REQUIRE_FALSE(project.exists(".wolf"));
  const Conversation agent(project);
  const Json write = Json::object({{"file_path", project.path("b.js")}, {"content", "eval(x)"}});
  const Json payload =
      agent.tool_payload("PreToolUse", "Write", write).set("cwd", project.path("src"));

  std::vector<Process> hooks;
  for (int count = 0; count < 4; ++count) {
    hooks.push_back(project.start({"hook", "claude"}, payload.dump()));
  }

  for (Process& hook : hooks) {
    CHECK_THAT(hook.wait().out, contains("No eval"));
  }
  CHECK_THAT(project.read(".wolf/identity.md"), contains("Be brief."));

  project.succeed({"uninstall"});
  must("rm -r .wolf");
  CHECK(project.run({"rules"}).exit_code == 1);
  CHECK_FALSE(project.exists(".wolf"));
}

TEST_CASE("lines that an editor appends during our rewrites are all kept", "[private][race]") {
  const Project project;
  project.init();
  const std::string script = text::format(
      "(for n in $(seq 30); do '{}' remember \"Note number $n.\" >/dev/null || echo failed; done; "
      "touch done) & n=0; while [ ! -e done ] || [ $n -lt 300 ]; do n=$((n+1)); "
      "echo \"<!-- line $n -->\" >> .wolf/cerebrum.md; sleep 0.002; done; wait; echo $n",
      openwolf_path());

  const int lines = std::stoi(project.shell(script).out);

  const std::string note = project.read(".wolf/cerebrum.md");
  CHECK(project.shell("grep -c '<!-- line' .wolf/cerebrum.md").out == text::format("{}\n", lines));
  for (int line = 1; line <= lines; ++line) {
    REQUIRE(text::contains(note, text::format("<!-- line {} -->\n", line)));
  }
  for (int number = 1; number <= 30; ++number) {
    CHECK(text::contains(note, text::format("Note number {}.", number)));
  }
}

TEST_CASE("restore loses no note that was remembered meanwhile", "[private][race][backups]") {
  const Project project;
  project.init();
  project.succeed({"config", "set", "retention.backups_keep", "1000"});
  project.write(".wolf/OPENWOLF.md", "# openwolf in this project\nAn older guide.\n");
  const std::string backup = project.succeed({"update", "--json"}).json().at(0)["backup"].string();
  Process others(
      {"/bin/sh", "-c",
       text::format("(while [ ! -e done ]; do '{0}' restore {1} >/dev/null || echo failed; done) & "
                    "for n in $(seq 50); do '{0}' remember \"Note number $n.\" >/dev/null || echo "
                    "failed; done; touch done; wait",
                    openwolf_path(), backup)},
      project.root(), project.environment, "");
  const Conversation agent(project);
  for (int turn = 0; turn < 5; ++turn) {
    agent.write(text::format("f{}.js", turn), "let a;\n");
    agent.stop();
  }

  CHECK(others.wait().out.empty());

  const std::string all =
      project.shell("cat .wolf/cerebrum.md .git/openwolf/top/backups/*/cerebrum.md").out;
  for (int number = 1; number <= 50; ++number) {
    CAPTURE(number);
    CHECK(text::contains(all, text::format("Note number {}.", number)));
  }
}
