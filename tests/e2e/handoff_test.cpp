#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"
#include "util/platform/clock.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

struct StoppedWork {
  StoppedWork() {
    project.init();
    commit();
    first.start();
    first.prompt("Rename the parser");
    first.prompt("Make the date parser accept offsets <private>plum</private>");
    first.write("date.js", "// Dates\n");
    first.shell("npm run lint", "1 problem", 1);
    first.shell("mysql -pFAKE123 < seed.sql", "refused", 1);
    first.shell("grep -r offset .", "", 1);
    first.shell("npm run lint");
    first.prompt("Yes, go on.");
    first.send(first.payload(
        "Stop", Json::object({{"last_assistant_message", "Offsets parse;\nseeding fails."}})));
  }

  void commit() const {
    REQUIRE(
        project
            .shell(
                "git -c user.name=Dev -c user.email=dev@example.com commit -q --allow-empty -m x")
            .exit_code == 0);
  }
  void make_older(int64_t hours) const {
    Json checkpoint = Json::parse(project.read(".git/openwolf/top/handoffs.json")).at(0);
    checkpoint.set("time", platform::now_ms() - hours * 3'600'000);
    project.write(".git/openwolf/top/handoffs.json", Json::array({checkpoint}).dump());
  }
  std::string next_digest(const std::string& id = "next") const {
    return Conversation(project, id).start().notes;
  }

  Project project;
  Conversation first{project};
};

} // namespace

TEST_CASE_METHOD(StoppedWork, "the next session learns where the work stopped", "[handoff]") {
  CHECK_THAT(next_digest(), contains("Handoff (claude, just now)") &&
                                contains("Goal: Make the date parser accept offsets\n") &&
                                contains("Changed: date.js") && contains("Still failing: mysql") &&
                                contains("Last answer: Offsets parse; seeding fails.") &&
                                !contains("has moved") && !contains("lint") && !contains("grep"));
  CHECK(project.wolf_files_holding("plum").empty());
  CHECK(project.wolf_files_holding("FAKE123").empty());
}

TEST_CASE_METHOD(StoppedWork, "the digest names each changed file once", "[handoff][digest]") {
  const std::string summary = GENERATE("", "**Did:** offsets · **Files:** date.js\n");
  project.write(".wolf/memory.md", project.read(".wolf/memory.md") + summary);
  for (const std::string& digest : {next_digest(), first.compact().notes}) {
    CHECK_THAT(digest, contains("date.js"));
    CHECK(digest.find("date.js") == digest.rfind("date.js"));
  }
}

TEST_CASE_METHOD(StoppedWork, "of committed work the next session hears only the goal",
                 "[handoff]") {
  first.prompt("Commit and push");
  first.shell("mysql -pFAKE123 < seed.sql");
  first.shell(GENERATE("git add -A && git commit -m 'Accept offsets'", "git -C . commit -am x"));
  first.stop();
  CHECK_THAT(next_digest(),
             contains("just now, committed)\nGoal: Make the date parser accept offsets") &&
                 !contains("date.js") && !contains("Last answer") && !contains("failing"));
  CHECK_THAT(project.succeed({"handoff", "show"}).out, contains("Changed: date.js"));
}

TEST_CASE_METHOD(StoppedWork, "a handoff belongs to its branch", "[handoff]") {
  const bool is_one_session = GENERATE(true, false);
  REQUIRE(project.shell("git checkout -qb side").exit_code == 0);
  CHECK_THAT(next_digest(), !contains("offsets") && !contains("date.js"));
  for (int number = 0; number < (is_one_session ? 1 : 11); ++number) {
    const Conversation side(project,
                            is_one_session ? "session-a" : "side-" + std::to_string(number));
    side.prompt("Translate the licence into French");
    side.write("LICENCE.fr", "Libre\n");
    side.stop();
  }
  CHECK_THAT(next_digest("there"), contains("Goal: Translate") && !contains("date.js"));

  REQUIRE(project.shell("git checkout -q -").exit_code == 0);
  for (const std::string& told : {next_digest("back"), project.succeed({"handoff", "show"}).out}) {
    CHECK_THAT(told, contains("Goal: Make the date parser") && contains("date.js") &&
                         !contains("Translate") && !contains("LICENCE"));
  }
}

TEST_CASE_METHOD(StoppedWork, "a side question does not displace unfinished work", "[handoff]") {
  const bool on_another_branch = GENERATE(true, false);
  REQUIRE(project.shell(on_another_branch ? "git checkout -qb side" : "true").exit_code == 0);
  const Conversation aside(project, GENERATE("session-a", "aside"));
  aside.prompt("What does the licence allow?");
  aside.read("date.js");
  aside.send(aside.payload("Stop", Json::object({{"last_assistant_message", "Everything."}})));
  REQUIRE(project.shell(on_another_branch ? "git checkout -q -" : "true").exit_code == 0);

  CHECK_THAT(next_digest(), contains("Goal: Make the date parser") &&
                                contains("Last answer: Offsets") && !contains("licence") &&
                                !contains("Everything"));
}

TEST_CASE_METHOD(StoppedWork, "work that was only asked for is named beside the unfinished",
                 "[handoff]") {
  const Conversation other(project, "other");
  other.prompt("Design a cache for the parser");
  other.stop();
  CHECK_THAT(next_digest(),
             contains("Goal: Make the date parser") && contains("with no change: Design a cache"));
}

TEST_CASE_METHOD(StoppedWork, "a prompt that changed nothing hides no goal of unfinished work",
                 "[handoff]") {
  first.prompt("Никогда не трогай папку vendor");
  first.stop();
  CHECK_THAT(next_digest(), contains("were changed: Make the date parser") && contains("vendor"));
  first.prompt("Translate the licence into French");
  first.write("LICENCE.fr", "Libre\n");
  first.stop();
  CHECK_THAT(next_digest("later"), contains("Goal: Translate") && !contains("Goal before"));
}

TEST_CASE_METHOD(StoppedWork, "a command fails no more once it has passed in any form",
                 "[handoff]") {
  const auto fails_after = [&](const std::string& failed, const std::string& passed) {
    first.shell(failed, "no", 1);
    first.shell(passed);
    first.stop();
    return project.succeed({"handoff", "show", "--json"}).json()["failing"].at(0) == failed;
  };
  CHECK_FALSE(fails_after("npm test", "cd . && CI=1 npm run test 2>&1"));
  CHECK_FALSE(fails_after("pnpm test date.test.js", "pnpm test"));
  CHECK_FALSE(fails_after("git push origin mian", "git push origin main"));
  CHECK_FALSE(fails_after("pytest -x tests/c.py", "pytest"));
  CHECK(fails_after("make test", "make"));
  CHECK(fails_after("pytest tests/a.py", "pytest tests/b.py"));
  CHECK(fails_after("cargo test", "cargo test parser"));
  CHECK(fails_after("cd api && yarn test", "cd web && yarn test"));

  for (int number = 0; number < 11; ++number) {
    first.shell("ls");
  }
  first.stop();
  CHECK_THAT(next_digest(), contains("cargo test") && contains("pytest") && !contains("mysql"));
}

TEST_CASE_METHOD(StoppedWork, "a handoff gives its age and says that the branch moved",
                 "[handoff]") {
  commit();
  REQUIRE(project.shell("git pack-refs --all").exit_code == 0);
  make_older(5);
  CHECK_THAT(next_digest(), contains("5 hours ago") && contains("The branch has moved since"));

  make_older(9);
  CHECK(Conversation(project, "next").start("resume").silent());
  make_older(15 * 24);
  CHECK_THAT(next_digest("later"), !contains("Handoff"));
}

TEST_CASE_METHOD(StoppedWork, "a compacted session gets its own bounded checkpoint",
                 "[handoff][fault20]") {
  first.prompt("Now the lexer. " + repeated("😀", 50'000));
  first.compact();
  const Conversation other(project, "other");
  other.prompt("Write the changelog");
  other.stop();

  CHECK_THAT(first.start("compact").notes, contains("Goal: Now the lexer.") &&
                                               !contains("changelog") && !contains("Last answer"));
  CHECK(project.read(".git/openwolf/top/handoffs.json").size() < 4000);
}

TEST_CASE_METHOD(StoppedWork, "a cleared handoff stays gone", "[handoff]") {
  const std::string id =
      project.succeed({"handoff", "list", "--json"}).json()["checkpoints"].at(0)["id"].string();
  CHECK(project.run({"handoff", "show", "nope"}).exit_code == 1);
  project.succeed({"handoff", "clear", "--dry-run"});
  CHECK_THAT(project.succeed({"handoff", "show", id}).out, contains("date parser"));

  project.succeed({"handoff", "clear"});
  first.end();

  CHECK(project.succeed({"handoff", "--json"}).json().is_null());
  CHECK_THAT(next_digest(), !contains("Handoff"));
}

TEST_CASE_METHOD(StoppedWork, "a script fails as a lookup only if it does nothing else",
                 "[handoff]") {
  first.shell("cat seed.sql | psql", "refused", 1);
  first.shell("cd src && grep -r 'a;b' . 2>&1", "", 1);
  first.stop();
  CHECK_THAT(next_digest(), contains("Still failing: cat seed.sql | psql") && !contains("grep"));
}

TEST_CASE_METHOD(StoppedWork, "neither assent nor an agent's own message is a goal", "[handoff]") {
  first.prompt("Yes — go ahead; thanks 👍");
  first.prompt("<task-notification>\n<status>completed</status>\n</task-notification>\n");
  first.stop();
  CHECK_THAT(next_digest(), contains("Goal: Make the date parser accept offsets\n"));
}

TEST_CASE_METHOD(StoppedWork, "a slash command is a goal only if it states work", "[handoff]") {
  const auto goal_after = [&](const std::string& prompt) {
    first.prompt(prompt);
    first.stop();
    return project.succeed({"handoff", "show", "--json"}).json()["goal"].string();
  };

  CHECK(goal_after("/fix the date parser") == "/fix the date parser");
  CHECK(goal_after("/cost") == "/fix the date parser");
  CHECK(goal_after("/model the-other") == "/fix the date parser");
  CHECK(goal_after("/etc/hosts is wrong") == "/etc/hosts is wrong");
}
