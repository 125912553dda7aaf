#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/strings.hpp"

#include <set>

using namespace wolf;
using namespace wolf::test;

namespace {

struct Team {
  Team() {
    project.init();
    git("config user.name Dev && git config user.email dev@example.com && git checkout -qb one");
  }

  void git(const std::string& arguments) const {
    const Run run = project.shell("git " + arguments);
    INFO(run.out << run.err);
    REQUIRE(run.exit_code == 0);
  }
  void commit() const { git("add -A && git commit -qm work"); }
  // Commits what there is, does each side's work on a branch of its own, and merges.
  template <class Work> Run diverge(Work work) const {
    commit();
    git("branch two");
    for (const std::string side : {"one", "two"}) {
      git("checkout -q " + side);
      work(side);
      commit();
    }
    return project.shell("git merge -q --no-edit one");
  }
  size_t copies(const std::string& note, const std::string& piece) const {
    const std::string whole = project.read(".wolf/" + note);
    return (whole.size() - text::replace_all(whole, piece, "").size()) / piece.size();
  }
  static std::multiset<std::string> ids(const Json& items) {
    std::multiset<std::string> found;
    for (const Json& item : items.items()) {
      found.insert(item["id"].string());
    }
    return found;
  }

  Project project;
};

} // namespace

TEST_CASE_METHOD(Team, "two branches' rules and rows and bugs merge with their ids", "[merge]") {
  const std::string retired =
      project.succeed({"remember", "Retired", "--forbid", "old(", "--json"}).json()["id"].string();
  std::multiset<std::string> bugs = {
      project.succeed({"bug", "log", "Shared crash", "--json"}).json()["id"].string()};
  std::multiset<std::string> rules;
  project.shell("git add -f .wolf/memory.md");

  const Run merge = diverge([&](const std::string& side) {
    rules.insert(project.succeed({"remember", "Rule " + side, "--forbid", "eval(", "--json"})
                     .json()["id"]
                     .string());
    bugs.insert(project.succeed({"bug", "log", "Crash " + side, "--json"}).json()["id"].string());
    project.succeed({"bug", "log", "Shared crash", "--fix", "Fix " + side, "--tags", side});
    if (side == "one") {
      project.succeed({"forget", retired});
    }
    const Conversation session(project, side);
    session.write(side + ".js", "// " + side + "\n");
    session.stop();
    project.succeed({"scan"});
  });

  INFO(merge.out << merge.err);
  REQUIRE(merge.exit_code == 0);
  CHECK(ids(project.succeed({"rules", "--json"}).json()) == rules);
  CHECK(ids(project.succeed({"bug", "search", "crash", "--json"}).json()["bugs"]) == bugs);
  const Json shared = Json::parse(project.read(".wolf/buglog.json"))["bugs"].at(0);
  CHECK(shared["occurrences"] == 3);
  CHECK_THAT(shared.dump(),
             contains("Fix one") && contains("Fix two") && contains(R"(["two","one"])"));
  const std::string memory = project.read(".wolf/memory.md");
  CHECK(memory.find("Created two.js") < memory.rfind("## Session"));
  CHECK(memory.find("Created one.js") > memory.rfind("## Session"));
}

TEST_CASE_METHOD(Team, "two bugs that an older tool gave one id both survive", "[merge]") {
  project.write(".wolf/buglog.json", "[]\r\n");
  const Run merge = diverge([&](const std::string& side) {
    project.write(".wolf/buglog.json",
                  "[\r\n {\"id\": \"bug-001\", \"error_message\": \"" + side + "\"}\r\n]\r\n");
  });

  CHECK(merge.exit_code == 0);
  CHECK(project.read(".wolf/buglog.json") ==
        "[\r\n {\"id\": \"bug-001\", \"error_message\": \"two\"},\r\n"
        " {\"id\": \"bug-001\", \"error_message\": \"one\"}\r\n]\r\n");
}

TEST_CASE_METHOD(Team, "a damaged bug log merges as an ordinary conflict", "[merge][fault2]") {
  const Run merge = diverge([&](const std::string& side) {
    project.write(".wolf/buglog.json", "{\"bugs\": [{\"fix\": \"" + side + "\"\n");
  });

  CHECK(merge.exit_code == 1);
  CHECK_THAT(project.read(".wolf/buglog.json"),
             contains("<<<<<<<") && contains("one") && contains("two"));
}

TEST_CASE_METHOD(Team, "a rule that one side moved is there once after a merge", "[merge]") {
  std::string learnings = "## Key Learnings\n\n";
  for (const char topic : std::string_view("abcdefgh")) {
    learnings += std::string("- Learning ") + topic + "\n";
  }
  const std::string rules = "## Do-Not-Repeat\n\n- Old rule\n";
  project.write(".wolf/cerebrum.md", rules + "\n" + learnings);

  const Run merge = diverge([&](const std::string& side) {
    project.write(".wolf/cerebrum.md",
                  side == "one" ? learnings + "\n" + rules : rules + "- New rule\n\n" + learnings);
  });

  CHECK(merge.exit_code == 0);
  const std::string merged = project.read(".wolf/cerebrum.md");
  CHECK_THAT(merged, contains(rules + "- New rule\n") && contains(learnings));
  CHECK(merged.find("Old rule") == merged.rfind("Old rule"));
}

TEST_CASE_METHOD(Team, "the driver stays while a project of the repository uses it", "[merge]") {
  project.write("web/.wolf/memory.md", "# Memory\n");
  REQUIRE(project.run({"init", "--agent", "claude"}, "", "web").exit_code == 0);

  project.succeed({"uninstall"});
  CHECK(project.shell("git config merge.openwolf.driver").exit_code == 0);

  REQUIRE(project.run({"uninstall"}, "", "web").exit_code == 0);
  CHECK_THAT(project.read(".git/config"), !contains("openwolf"));
}

TEST_CASE_METHOD(Team, "an entry that one side continued stays whole", "[merge]") {
  const std::string continued =
      GENERATE("- Old rule\n  and its reason\n", "<private>\n- Old rule\n</private>\n");
  const std::string continuer = GENERATE("one", "two");
  const std::string heading = "## Do-Not-Repeat\n\n";
  project.write(".wolf/cerebrum.md", heading + "- Old rule\n");

  const Run merge = diverge([&](const std::string& side) {
    project.write(".wolf/cerebrum.md",
                  heading + (side == continuer ? continued : "- Old rule\n- New rule\n"));
  });

  CHECK(merge.exit_code == 0);
  CHECK(project.read(".wolf/cerebrum.md") == heading + continued + "- New rule\n");
}

TEST_CASE_METHOD(Team, "two bugs with one id and one date both survive", "[merge]") {
  const auto bug = [](const std::string& side) {
    return Json::object({{"id", "bug-001"}, {"timestamp", "2026-05-01"}, {"error_message", side}});
  };

  const Run merge = diverge([&](const std::string& side) {
    project.write(".wolf/buglog.json", Json::array({bug(side)}).pretty());
  });

  CHECK(merge.exit_code == 0);
  CHECK(Json::parse(project.read(".wolf/buglog.json")) == Json::array({bug("two"), bug("one")}));
}

TEST_CASE_METHOD(Team, "work that reached a branch twice is there once", "[merge]") {
  const bool squashes = GENERATE(true, false);
  const auto work = [&](const std::string& name) {
    project.succeed({"remember", "Rule " + name, "--forbid", "eval("});
    project.succeed({"bug", "log", "Crash " + name});
    const Conversation session(project, name == "c" ? "other" : "long");
    session.write(name + ".js", "// " + name + "\n");
    session.stop();
    project.succeed({"scan"});
    git("add -f .wolf/memory.md .wolf/anatomy.md");
    commit();
  };
  commit();
  git("checkout -qb two");
  work("a");
  git("checkout -q one");
  git(squashes ? "merge -q --squash two && git commit -qm squashed" : "cherry-pick -x two");
  work("c");
  git("checkout -q two");
  work("b");

  git(squashes ? "merge -q --no-edit one" : "rebase -q --reapply-cherry-picks --empty=drop one");

  for (const std::string name : {"a", "b", "c"}) {
    CHECK(copies("cerebrum.md", "Rule " + name + "\n  forbid: `eval(`\n") == 1);
    CHECK(copies("memory.md", "Created " + name + ".js") == 1);
    CHECK(copies("anatomy.md", "`" + name + ".js`") == 1);
    CHECK(copies("buglog.json", "Crash " + name) == 1);
  }
  // Each `scan` enters what has waited as a section of its own.
  CHECK(copies("memory.md", "## Session") == 3);
  CHECK(copies("memory.md", "openwolf:journal") == 3);
}

TEST_CASE_METHOD(Team, "a rule keeps its section when the other side distills", "[merge]") {
  const std::string distiller = GENERATE("one", "two");
  const auto note = [](const std::string& rule, const std::string& gotcha) {
    return "# Cerebrum\n\n## Do-Not-Repeat\n\n- Old rule\n\n## Gotchas\n\n" + gotcha +
           "\n## Key Learnings\n\n- Prices are in cents\n\n## Do not repeat\n\n- Late rule\n" +
           rule;
  };
  project.write(".wolf/cerebrum.md", note("", "- The cache is cold\n"));

  const Run merge = diverge([&](const std::string& side) {
    if (side == distiller) {
      project.succeed({"distill"});
    } else {
      project.write(".wolf/cerebrum.md", note("- New rule\n  forbid: `eval(`\n",
                                              "- The cache is always cold\n- Queues stall\n"));
    }
  });

  INFO(merge.out << merge.err);
  CHECK(merge.exit_code == 0);
  CHECK(project.read(".wolf/cerebrum.md") ==
        "# Cerebrum\n\n## User Preferences\n\n## Key Learnings\n\n- Prices are in cents\n\n"
        "### Gotchas\n\n- The cache is always cold\n- Queues stall\n\n## Do-Not-Repeat\n\n"
        "- Old rule\n\n- Late rule\n- New rule\n  forbid: `eval(`\n\n## Decision Log\n");
}

TEST_CASE_METHOD(Team, "an entry that is made private and reworded is a conflict", "[merge]") {
  const std::string hider = GENERATE("one", "two");
  const std::string reworded = GENERATE("- Acme pays 40k a month\n", "- Big client: ask Jo\n");
  const std::string hidden = "<private>\n- Acme pays 40k a year\n</private>\n";
  const auto note = [](const std::string& entry, const std::string& rule) {
    return "## Key Learnings\n\n- First\n" + entry + "- Last\n\n## Do-Not-Repeat\n\n- Old\n" + rule;
  };
  project.write(".wolf/cerebrum.md", note("- Acme pays 40k a year\n", ""));

  const Run merge = diverge([&](const std::string& side) {
    project.write(".wolf/cerebrum.md", note(side == hider ? hidden : reworded, "- " + side + "\n"));
  });

  CHECK(merge.exit_code == 1);
  CHECK_THAT(merge.err, contains("choose between the marked versions"));
  CHECK(copies("cerebrum.md", "<<<<<<<") == 1);
  CHECK_THAT(project.read(".wolf/cerebrum.md"),
             contains(hidden) && contains(reworded) && contains("- Old\n- two\n- one\n"));
}

TEST_CASE_METHOD(Team, "a conflict stands although the lines would merge", "[merge]") {
  const std::string rules = "\n\n- A\n- B\n- C\n- D\n- E\n";
  project.write(".wolf/cerebrum.md", "## Do-Not-Repeat" + rules);

  const Run merge = diverge([&](const std::string& side) {
    project.write(".wolf/cerebrum.md",
                  side == "one" ? "## Retired" + rules
                                : "## Do-Not-Repeat" + rules + "- New\n  forbid: `eval(`\n");
  });

  CHECK(merge.exit_code == 1);
  CHECK_THAT(project.read(".wolf/cerebrum.md"), contains("<<<<<<< ours\n- New\n"));
}

TEST_CASE_METHOD(Team, "a rule that was replaced after a squash does not come back", "[merge]") {
  const std::string target = GENERATE("one", "two");
  const std::string note = "## Do-Not-Repeat\n\n- Kept\n";
  project.write(".wolf/cerebrum.md", note);
  commit();
  git("checkout -qb two");
  project.write(".wolf/cerebrum.md", note + "- Use port 6432\n");
  commit();
  git("checkout -q one && git merge -q --squash two && git commit -qm squashed");
  git("checkout -q two");
  project.write(".wolf/cerebrum.md", note + "- The pool listens on 7000\n");
  commit();

  git("checkout -q " + target + " && git merge -q --no-edit " + (target == "one" ? "two" : "one"));

  CHECK(project.read(".wolf/cerebrum.md") == note + "- The pool listens on 7000\n");
}
