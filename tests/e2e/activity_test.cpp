#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"
#include "util/text/strings.hpp"

#include <set>

using namespace wolf;
using namespace wolf::test;

namespace {

using Lines = std::vector<std::string>;

const std::string log_file = ".wolf/activity.log";

struct Logging {
  Logging() {
    project.init();
    project.write(".wolf/config.toml", "[activity]\nenabled = true\n");
  }

  // Without their times.
  Lines logged() const {
    const std::string log = project.read(log_file);
    Lines commands;
    for (const std::string_view line : text::lines(log)) {
      REQUIRE((line[2] == ':' && line.substr(5, 2) == "  "));
      commands.emplace_back(line.substr(7));
    }
    return commands;
  }

  Project project;
  Conversation agent{project};
};

} // namespace

TEST_CASE("no command is logged by default", "[activity]") {
  const Project project;
  project.init();
  Conversation(project).shell("npm test", "", 1);
  CHECK_FALSE(project.exists(log_file));
}

TEST_CASE_METHOD(Logging, "notable commands and failures are logged", "[activity]") {
  project.write("Makefile", "all:\n");
  CHECK(agent.shell("git add . &&\n  git commit -m x").silent());
  agent.shell("ls");
  agent.shell("cat Makefile", "all:\n");
  agent.shell("cat missing", "No such file", 1);
  CHECK(logged() == Lines{"git add . && git commit -m x", "cat missing  → error"});
}

TEST_CASE_METHOD(Logging, "a secret in a command is nowhere under .wolf", "[activity][fault32]") {
  for (const char* command : {"mysql -pFAKE123", "docker login -p FAKE123",
                              R"(curl -d "{\"password\": \"FAKE123\"}" a.example)",
                              "git push https://me:FAKE123@a.example/r.git"}) {
    agent.shell(command, "denied for FAKE123", 1);
  }
  // Cut first, this URL would lose the "@" that shows it to hold a password.
  agent.shell("git push " + repeated("x", 170) + " https://me:FAKE123456789012345@a.example/r.git");
  agent.stop();
  CHECK(logged().size() == 5);
  CHECK(project.wolf_files_holding("FAKE").empty());
}

TEST_CASE_METHOD(Logging, "a huge command is cut between characters",
                 "[activity][fault15][fault17]") {
  agent.shell("make " + repeated("🐺", 1'000'000));
  CHECK(logged() == Lines{"make " + repeated("🐺", 194) + "…"});
}

TEST_CASE_METHOD(Logging, "an older config switches the log on and caps it", "[activity]") {
  project.remove(".wolf/config.toml");
  project.write(".wolf/config.json",
                R"({"openwolf": {"capture": {"enabled": true, "log_max_bytes": 30}}})");
  for (const char* command : {"make a", "make b", "make c"}) {
    agent.shell(command);
  }
  CHECK(logged() == Lines{"make b", "make c"});
}

TEST_CASE_METHOD(Logging, "parallel hooks lose no line", "[activity]") {
  std::vector<Process> hooks;
  std::multiset<std::string> commands;
  for (int index = 0; index < 64; ++index) {
    const std::string command = *commands.insert("make part" + std::to_string(index));
    const Json payload =
        agent.tool_payload("PostToolUse", "Bash", Json::object({{"command", command}}),
                           Json::object({{"stdout", ""}, {"stderr", ""}}));
    hooks.push_back(project.start({"hook", "claude"}, payload.dump()));
  }
  for (Process& hook : hooks) {
    CHECK(hook.wait().exit_code == 0);
  }
  agent.stop();
  const Lines lines = logged();
  CHECK(std::multiset(lines.begin(), lines.end()) == commands);
}

TEST_CASE_METHOD(Logging, "a line that cannot be written waits for the next hook", "[activity]") {
  const auto run_while_blocked = [&](const std::string& command) {
    project.shell("mv .wolf/activity.log kept; mkdir .wolf/activity.log");
    agent.shell(command);
    project.shell("rmdir .wolf/activity.log; mv kept .wolf/activity.log");
  };
  run_while_blocked("make a");
  agent.shell("make b");
  run_while_blocked("make c");
  agent.stop();
  agent.end();
  CHECK(logged() == Lines{"make a", "make b", "make c"});
}

TEST_CASE_METHOD(Logging, "the next digest shows the last eight commands", "[activity]") {
  for (char part = '1'; part <= '9'; ++part) {
    agent.shell(std::string("make part") + part);
  }
  const std::string digest = Conversation(project, "session-b").start().notes;
  CHECK_THAT(digest,
             contains("Recent commands") && contains("make part9") && contains("make part2"));
  CHECK_THAT(digest, !contains("make part1"));

  project.write(".wolf/config.toml", "lang = \"de\"\n[activity]\nenabled = true\n");
  CHECK_THAT(project.succeed({"resume"}).out, contains("Letzte Befehle"));
}
