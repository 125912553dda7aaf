#include "support/catch.hpp"
#include "support/locations.hpp"
#include "support/project.hpp"
#include "util/text/strings.hpp"

#include <map>

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string cerebrum = ".wolf/cerebrum.md";
const std::string drifted =
    "# Cerebrum\n\n## Key Learnings\n\n- Ports start at 8080.\n"
    "- See [c-3edc10], [[Topic_One]], [[bug-001]] and [c-000000] `[[code]]`.\n\n"
    "## Do-Not-Repeat\n\n- [2020-01-05] Dated.\n- Undated.\n\n"
    "### 05.01.2020\n\n- Dated by its heading.\n\n## Deploys\n\n- On Fridays.\n";

struct Drifted {
  Drifted() {
    project.init();
    project.write(cerebrum, drifted);
  }

  Json lint() const { return project.run({"lint", "--json"}).json(); }

  Project project;
};

std::map<std::string, int> rules_of(const Json& report) {
  std::map<std::string, int> counts;
  for (const Json& finding : report["findings"].items()) {
    ++counts[finding["rule"].string()];
  }
  return counts;
}

} // namespace

TEST_CASE("a new project passes a strict lint", "[lint]") {
  const Project project;
  project.init();
  CHECK_THAT(project.succeed({"lint", "--strict"}).out, contains("100.0%"));
}

TEST_CASE_METHOD(Drifted, "lint weighs compliance by item", "[lint][fault6]") {
  const std::string topics = project.scratch() + "/topics";
  project.environment["OPENWOLF_NATIVE_MEMORY_DIR"] = topics;
  project.write(topics + "/MEMORY.md", "[gone](gone.md)\n");
  project.write(topics + "/a.md", "---\nname: topic-one\n---\nText\n");
  project.write(topics + "/lonely.md", "Text\n");
  project.write(".wolf/memory.md",
                "## Session: 1\n<!-- session summary -->\n## Session: 2\n**Did:** x\n");
  project.write(".wolf/buglog.json",
                R"([{"id": "bug-001-ab", "error_message": "a", "root_cause": "b", "fix": "c"},
                                         {"id": "bug-001-ab", "error_message": "d"}])");
  if (GENERATE(false, true)) {
    project.write(cerebrum, std::string(text::bom) + text::replace_all(drifted, "\n", "\r\n"));
  }

  const Json report = lint();

  CHECK(rules_of(report) == std::map<std::string, int>{{"buglog/duplicate-id", 1},
                                                       {"buglog/incomplete", 1},
                                                       {"cerebrum/dnr-undated", 1},
                                                       {"cerebrum/section-missing", 2},
                                                       {"cerebrum/section-unknown", 1},
                                                       {"links/dangling", 2},
                                                       {"links/orphans", 1},
                                                       {"memory/empty-summary", 1}});
  // Structure 4 of 7, dates 2 of 3, summaries 1 of 2, bugs 1 of 2, links 3 of 5, topics 1 of 2.
  CHECK(report["compliance"].number() == 12.0 / 21);
  const Run partial = project.run({"lint", "--skip-links"});
  CHECK_THAT(partial.out, contains("57.1% (8 of 14 items); partial"));
  CHECK(partial.exit_code == 1);
}

TEST_CASE_METHOD(Drifted, "warnings fail only a strict lint and damage fails any",
                 "[lint][fault2]") {
  CHECK(project.run({"lint"}).exit_code == 0);
  CHECK(project.run({"lint", "--strict"}).exit_code == 1);
  project.write(".wolf/buglog.json", "{\"bugs\": [");
  CHECK(project.run({"lint"}).exit_code == 1);
  CHECK(rules_of(lint())["buglog/unreadable"] == 1);
}

TEST_CASE_METHOD(Drifted, "an entry is settled after 30 days without a change", "[lint]") {
  project.environment["CI"] = "true";
  CHECK(lint()["maturity"] ==
        Json::object({{"stable", 1}, {"fresh", 5}, {"stableDays", 30}, {"firstRun", true}}));
  CHECK(!project.exists(".wolf/kb-state.json"));

  project.environment.erase("CI");
  lint();
  CHECK(lint()["maturity"]["stable"] == 1);
  project.write(cerebrum, text::replace_all(drifted, "] Dated.", "] Reworded."));
  CHECK(lint()["maturity"]["stable"] == 0);
  project.write(".wolf/kb-state.json", R"({"first_seen": {"c-3edc10": "2020-01-01"}})");
  CHECK(lint()["maturity"]["stable"] == 1);
}

TEST_CASE_METHOD(Drifted, "distill can be undone and so can a restore", "[distill][backups]") {
  project.succeed({"distill", "--dry-run"});
  CHECK(project.read(cerebrum) == drifted);

  const std::string before = project.succeed({"distill", "--json"}).json()["backup"].string();
  const std::string sorted = project.read(cerebrum);
  CHECK_THAT(sorted, contains("### Deploys"));
  CHECK(!rules_of(lint()).contains("cerebrum/section-missing"));

  project.succeed({"restore", before, "--dry-run"});
  CHECK(project.read(cerebrum) == sorted);
  const std::string saved =
      project.succeed({"restore", before, "--json"}).json()["saved_as"].string();
  CHECK(project.read(cerebrum) == drifted);
  CHECK(project.succeed({"restore"}).out.starts_with(saved));
  project.succeed({"restore", saved});
  CHECK(project.read(cerebrum) == sorted);
  CHECK(project.run({"restore", "../.."}).exit_code == 1);
}

TEST_CASE_METHOD(Drifted, "the undo command that distill prints leaves later work alone",
                 "[distill][backups]") {
  const auto undo = [&](const std::string& printed) {
    constexpr std::string_view start = "To undo: openwolf ";
    REQUIRE_THAT(printed, contains(std::string(start)));
    return project.shell(openwolf_path() + " " + printed.substr(printed.find(start) + start.size()))
        .out;
  };
  const std::string printed = project.succeed({"distill"}).out;
  const std::string sorted = project.read(cerebrum);
  project.succeed({"bug", "log", "zebra overflow", "--fix", "widen the pen"});
  project.write(".wolf/config.toml", "[recall]\nsessions = false\n");

  const std::string again = undo(printed);

  CHECK(project.read(cerebrum) == drifted);
  CHECK_THAT(project.read(".wolf/buglog.json"), contains("zebra overflow"));
  CHECK_THAT(project.read(".wolf/config.toml"), contains("sessions = false"));
  project.succeed({"bug", "log", "giraffe too tall", "--fix", "raise the roof"});
  undo(again);
  CHECK(project.read(cerebrum) == sorted);
  CHECK_THAT(project.read(".wolf/buglog.json"), contains("giraffe"));
  const std::string backup =
      project.succeed({"restore", "--json"}).json()["backups"].at(0)["name"].string();
  CHECK_THAT(project.run({"restore", backup, "--only", "../x.md"}).err, contains("cerebrum.md"));
}
