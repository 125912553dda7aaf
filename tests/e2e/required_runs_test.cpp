#include "support/catch.hpp"
#include "support/conversation.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const Project::Files api_tree = {
    {".wolf/cerebrum.md",
     "## Do-Not-Repeat\n- Test the API.\n  after: `api/**`\n  run: `npm test`\n"},
    {"api/a.js", "old\n"},
    {"README.md", "old\n"}};

void commit_api_tree(const Project& project) {
  REQUIRE(
      project.shell("git add api README.md && git -c user.name=t -c user.email=t@t commit -qm x")
          .exit_code == 0);
}

std::string answer_to_stop(const Project& project, const std::string& adapter,
                           const std::string& event, bool is_repeated = false) {
  const Json payload =
      Conversation(project).payload(event, Json::object({{"stop_hook_active", is_repeated}}));
  return project.run({"hook", adapter}, payload.dump()).out;
}

} // namespace

TEST_CASE("remember writes a rule that requires a command", "[cerebrum]") {
  const Project project(Project::Files{{"api/a.js", ""}});
  project.init();

  CHECK_THAT(project.succeed({"remember", "Test.", "--after", "api/**", "--run", "touch ran"}).out,
             contains("under Do-Not-Repeat") && contains("matches 1 file"));
  CHECK_THAT(project.read(".wolf/cerebrum.md"),
             contains("Test.\n  after: `api/**`\n  run: `touch ran`\n"));
  CHECK_THAT(project.run({"remember", "x", "--after", "api/**"}).err, contains("go together"));
  CHECK_THAT(project.run({"remember", "x", "--run", "make"}).err, contains("go together"));
  CHECK_THAT(project.run({"remember", "x", "--protect", "../x"}).err,
             contains("cannot use this --protect"));

  const Conversation agent(project);
  agent.write("api/a.js", "new\n");
  CHECK(agent.shell("git commit -am x").denied());
  agent.stop();
  CHECK_FALSE(project.exists("ran"));

  project.write(".wolf/cerebrum.md", "## Do-Not-Repeat\n- Test.\n  after: `api/**`\n");
  CHECK_THAT(project.run({"status"}).out, contains("cerebrum.md:3: this is not enforced"));
}

TEST_CASE("a commit waits for the required command, again after each change", "[cerebrum]") {
  const Project project(api_tree);
  const Conversation agent(project);
  agent.edit("README.md", "old", "new");
  project.write(".gitignore", "*.log\n");
  agent.shell("node api/a.js > api/server.log");
  CHECK_FALSE(agent.shell("git commit -am x").denied());

  agent.edit("api/a.js", "old", "new");
  CHECK_THAT(agent.shell("git add -A && git commit -m x").denial,
             contains("`git commit` after a change to api/a.js") && contains("Test the API.") &&
                 contains("`npm test` must pass"));
  CHECK(agent.shell("rtk git -C api push").denied());
  CHECK_FALSE(agent.shell("git status; echo git commit; cd /tmp && git commit").denied());
  agent.shell("npm test", "1 failed", 1);
  CHECK(agent.shell("git commit -am x").denied());
  agent.shell("npm test");
  CHECK_FALSE(agent.shell("git commit -am x && git push").denied());

  agent.shell("cd api && sed -i s/a/b/ a.js");
  CHECK(agent.shell("git commit -am x").denied());
  CHECK_FALSE(agent.shell("npm test && git commit -am x").denied());
  CHECK_FALSE(agent.shell("git push").denied());

  CHECK(agent.shell("npm test && rm api/a.js && git commit -am x").denied());
  CHECK_FALSE(agent.shell("rm api/a.js && npm test && git commit -am x").denied());
}

TEST_CASE("a command whose failure is hidden, or that has not ended, is no pass", "[cerebrum]") {
  const Project project(api_tree);
  const Conversation agent(project);
  agent.edit("api/a.js", "old", "new");

  for (const char* command : {"npm test || true", "npm test 2>&1 | tail", "npm test; echo done"}) {
    INFO(command);
    agent.shell(command);
    CHECK(agent.shell("git commit -am x").denied());
    CHECK(agent.shell(command + std::string(" && git commit -am x")).denied());
  }
  const Json input = Json::object({{"command", "npm test"}});
  for (const char* key : {"backgroundTaskId", "returnCodeInterpretation"}) {
    agent.send(agent.tool_payload("PreToolUse", "Bash", input));
    agent.send(agent.tool_payload("PostToolUse", "Bash", input,
                                  Json::object({{"stdout", ""}, {key, "some"}})));
    CHECK(agent.shell("git commit -am x").denied());
  }
}

TEST_CASE("the agent is told why its last run did not count", "[cerebrum]") {
  const Project project(api_tree);
  const Conversation agent(project);
  agent.edit("api/a.js", "old", "new");
  const auto refusal = [&] { return agent.shell("git commit -am x").denial; };
  CHECK_THAT(refusal(), contains("must pass") && !contains("count"));

  agent.shell("npm test", "1 failed", 1);
  CHECK_THAT(refusal(), contains("The last command that ran it failed."));
  agent.shell("npm test; echo done");
  CHECK_THAT(refusal(), contains("Your last run does not count: the command after `;`"));
  agent.shell("npm test 2>&1 | tail -5", "12 passed");
  agent.shell("git status");
  const auto names_pipe = contains("Your last run does not count: a pipe hides its exit status");
  CHECK_THAT(refusal(), names_pipe);
  CHECK_THAT(answer_to_stop(project, "claude", "Stop"), names_pipe);
  CHECK_THAT(agent.shell("npm test || true && git commit -am x").denial,
             contains("The run in this command does not count: `||`"));

  agent.shell("set -o pipefail; npm test 2>&1 | tail -5");
  CHECK(refusal().empty());
}

TEST_CASE("a change that no command names counts, unless it is older or came from git",
          "[cerebrum]") {
  const Project project(api_tree);
  commit_api_tree(project);
  project.write("api/a.js", "the user's\n");
  const Conversation agent(project);
  agent.start();
  CHECK_FALSE(agent.shell("git commit -m x README.md").denied());
  project.shell("git checkout -q api");
  CHECK_FALSE(agent.shell("git push").denied());

  agent.shell("python3 generate.py");
  project.write("api/new/b.js", "generated\n");
  CHECK_THAT(agent.shell("git commit -am x").denial, contains("api/new/b.js"));
  agent.shell("npm test");
  CHECK_FALSE(agent.shell("git commit -am x").denied());
}

TEST_CASE("a command stays owed in the next session, until someone else commits", "[cerebrum]") {
  const Project project(api_tree);
  commit_api_tree(project);
  Conversation(project, "first", "helper").edit("api/a.js", "old", "new");
  const Conversation next(project, "next");

  CHECK(next.shell("git commit -am x").denied());
  commit_api_tree(project);
  CHECK_FALSE(next.shell("git push").denied());
  CHECK(Conversation(project, "first").shell("git push").denied());
}

TEST_CASE("a turn that would end without the command is held once", "[cerebrum]") {
  const Project project(api_tree);
  const Conversation agent(project);
  CHECK(answer_to_stop(project, "claude", "Stop").empty());

  agent.edit("api/a.js", "old", "new");
  const Json held = Json::parse(answer_to_stop(project, "claude", "Stop"));
  CHECK(held["decision"] == "block");
  CHECK_THAT(held["reason"].string(), contains("`npm test` has not passed"));
  agent.edit("api/a.js", "new", "newer");
  CHECK(answer_to_stop(project, "claude", "Stop").empty());

  // Another hook has made the turn go on already, so the word waits for the next prompt.
  agent.shell("npm test");
  agent.edit("api/a.js", "newer", "newest");
  CHECK(answer_to_stop(project, "claude", "Stop", true).empty());
  CHECK_THAT(agent.prompt("Go on").notes, contains("`npm test` has not passed"));
}

TEST_CASE("the rules are not loaded after a command that only reads", "[cerebrum]") {
  const Project project(api_tree);
  const Conversation agent(project);
  const auto modules_after = [&](const std::string& command) {
    const Json input = Json::object({{"command", command}});
    agent.send(agent.tool_payload("PreToolUse", "Bash", input));
    const Json after = agent.tool_payload("PostToolUse", "Bash", input, Json::object());
    return project.run({"hook", "claude", "--explain"}, after.dump()).out;
  };

  CHECK_THAT(modules_after("grep -r old api"), !contains("cerebrum"));
  CHECK_THAT(modules_after("npm test"), contains("cerebrum"));
}
