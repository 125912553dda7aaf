#ifdef __linux__

#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/lived_in.hpp"
#include "support/odd_machine.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

struct FullDisk : LivedIn {
  std::string leftovers() const {
    return project.shell("find .. -name '*.tmp' -o -name .draft").out;
  }
};

} // namespace

TEST_CASE_METHOD(FullDisk, "on a full disk rules hold and no note changes", "[disk][fault41]") {
  SECTION("with its caches") {}
  SECTION("with rules to compile") { project.succeed({"remember", "Newer than the cache"}); }
  SECTION("without any state") { project.remove(".wolf/state"); }
  const Project::Files before = knowledge();
  fill_disk(project, 0);

  CHECK(rules_hold());
  CHECK_THAT(Conversation(project, "new").start().notes, contains("No eval"));
  work("second");
  for (const std::vector<std::string>& command : {std::vector<std::string>{"remember", "Lost"},
                                                  {"bug", "log", "Lost"},
                                                  {"config", "set", "lang", "de"},
                                                  {"scan"}}) {
    const Run run = project.run(command);
    CAPTURE(command);
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out + run.err, contains("No space left") || contains("disk is full"));
  }
  CHECK_THAT(problems(), contains("No space left"));
  CHECK(knowledge() == before);
  CHECK(leftovers().empty());

  free_disk(project);
  work("third");
  CHECK_THAT(project.read(".wolf/memory.md"), contains("third.js"));
  CHECK(project.exists(".wolf/state/.gitignore"));
}

TEST_CASE_METHOD(FullDisk, "a disk that fills in mid-write damages nothing", "[disk][fault41]") {
  const Project::Files before = knowledge();
  for (const int free_bytes : {20, 150, 700, 3000, 5000, 13'000, 30'000}) {
    CAPTURE(free_bytes);
    const std::string name = "with" + std::to_string(free_bytes);
    fill_disk(project, free_bytes);
    work(name);
    CHECK(rules_hold());
    const bool kept = project.run({"remember", name}).exit_code == 0;
    CHECK(text::contains(project.read(".wolf/cerebrum.md"), name + "\n") == kept);
    project.run({"bug", "log", "Crash " + name, "--fix", name});
    project.run({"scan"});
    project.run({"update"});
    free_disk(project);
    CHECK(leftovers().empty());
    CHECK(project.succeed({"doctor", "--dry-run", "--json"}).json()["damage"].empty());
  }

  for (const auto& [name, bytes] : before) {
    for (const std::string_view line :
         name == "anatomy.md" ? text::lines("") : text::lines(bytes)) {
      CHECK_THAT(knowledge().at(name), contains(std::string(line)));
    }
  }
  const int64_t writes = report()["writes"].integer();
  work("last");
  project.succeed({"scan"});
  CHECK(report()["writes"] == writes + 1);
  CHECK_THAT(project.succeed({"recall", "walruses"}).out, contains("first") && contains("last"));
  CHECK_THAT(project.succeed({"find", "chargeCard"}).out, contains("pay.js:62"));
  CHECK_THAT(problems(), !contains("set aside"));
}

TEST_CASE_METHOD(FullDisk, "no read is withheld while asking again could not be remembered",
                 "[disk][fault14][fault41]") {
  const Conversation agent(project, "reader");
  agent.read("pay.js");
  fill_disk(project, GENERATE(0, 20, 150));

  const bool withheld = agent.read("pay.js").denied();

  CHECK_FALSE((withheld && agent.read("pay.js").denied()));
}

#endif
