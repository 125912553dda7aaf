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
                                contains("Branch unchanged") && !contains("lint") &&
                                !contains("grep"));
  CHECK(project.wolf_files_holding("plum").empty());
  CHECK(project.wolf_files_holding("FAKE123").empty());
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
