// What makes one entry of the cerebrum, and how the commands agree on it.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;
using Strings = std::vector<std::string>;

namespace {

const std::string cerebrum = ".wolf/cerebrum.md";
const std::string archive = ".wolf/cerebrum-archive.md";

const std::string queue = "### [2026-05-02] Queue over polling\n"
                          "Polling drained the battery.\n\n"
                          "- Retries back off\n\n"
                          "```sh\n# start it\nmake broker\n```\n";
const std::string cache = "### [2026-05-01] Cache by tenant\nKeys collided.\n";

struct Notes {
  Notes() { project.init(); }

  Json json(Strings command) const {
    command.emplace_back("--json");
    return project.succeed(command).json();
  }

  Project project;
};

} // namespace

TEST_CASE_METHOD(Notes, "a dated heading and its body are one entry", "[cerebrum]") {
  const std::string line_end = GENERATE("\n", "\r\n");
  const auto saved = [&](const std::string& lines) {
    return text::replace_all(lines, "\n", line_end);
  };
  project.write(cerebrum, saved("## Decision Log\n\n" + queue + "\n" + cache));

  const Json entries = json({"rules"});
  REQUIRE(entries.size() == 2);
  const std::string id = entries.at(0)["id"].string();
  CHECK(entries.at(0)["date"] == "2026-05-02");
  CHECK(entries.at(1)["text"] == "Cache by tenant: Keys collided.");
  for (const std::string word : {"queue", "battery", "broker"}) {
    const Json hits = json({"recall", word})["local"];
    REQUIRE(hits.size() == 1);
    CHECK(hits.at(0)["id"] == id);
    CHECK_THAT(hits.at(0)["snippet"].string(), contains("Queue over polling"));
  }
  for (const std::string& part : entries.at(0)["other_ids"].strings()) {
    CHECK_THAT(project.succeed({"recall", "--id", part}).out, contains("Queue over polling"));
  }

  project.succeed({"remember", "Logs are JSON", "--section", "decisions"});
  CHECK(json({"rules"}).size() == 3);
  project.succeed({"forget", id});
  CHECK_THAT(project.read(cerebrum),
             contains(saved(cache)) && !contains("Queue") && !contains("broker"));
  CHECK_THAT(text::replace_all(project.read(archive), "\r", ""), contains(queue));
  CHECK(json({"recall", "battery"})["local"].at(0)["id"] == id);
}

TEST_CASE_METHOD(Notes, "a heading that groups entries keeps them apart", "[cerebrum]") {
  const std::string group =
      GENERATE("### 2026-05-01 Session\n- One\n- Two\n", "### [2026-05-01]\n- One\n- Two\n",
               "### [2026-05-01] Sprint\n- [2026-05-01] One\n- [2026-05-02] Two\n",
               "### [2026-05-01] Bans\n- One forbid: `a(`\n- Two forbid: `b(` in: `src/**`\n");
  project.write(cerebrum, "## Do-Not-Repeat\n\n" + group);

  const Json entries = json({"rules"});
  REQUIRE(entries.size() == 2);
  CHECK(entries.at(0)["text"] == "One");
}

TEST_CASE_METHOD(Notes, "a rule under a dated heading is enforced", "[cerebrum]") {
  project.write(cerebrum, "## Do-Not-Repeat\n\n### [2026-05-01] No eval\nIt ran user input.\n"
                          "forbid: `eval(`\n");

  CHECK_THAT(Conversation(project).write("a.js", "eval(1)\n").denial,
             contains("No eval: It ran user input."));
}

TEST_CASE_METHOD(Notes, "a new entry keeps its lines", "[cerebrum]") {
  const std::string lines = GENERATE("Release so:\n- tag\n- push\n\n```sh\n# last\nmake dist\n```",
                                     "- tag\n- push", "### Releases\nTag, then push.");
  project.succeed({"remember", "--", lines});
  project.succeed({"remember", "Next"});

  const Json entries = json({"rules"});
  REQUIRE(entries.size() == 2);
  CHECK(entries.at(0)["markdown"] == lines);
}

TEST_CASE_METHOD(Notes, "firings and citations follow a rule through its edits", "[cerebrum]") {
  const std::string first = json({"remember", "No eval", "--forbid", "eval("})["id"].string();
  project.succeed({"remember", text::format("The sandbox exists because of [{}]", first)});
  REQUIRE(!Conversation(project).write("a.js", "eval(1)\n").denial.empty());

  std::string last = first;
  for (const std::string words : {"Never eval", "Never call eval"}) {
    last = json({"remember", words, "--forbid", "eval(", "--replace", last})["id"].string();
  }

  CHECK(json({"rules", "--section", "do-not-repeat"}).at(0)["other_ids"].size() == 2);
  CHECK_THAT(project.succeed({"recall", "--id", first}).out,
             contains("No eval") && contains("Replaced by") && contains("Never call eval"));
  CHECK(json({"recall", "--id", last})["cited_by"].size() == 1);
  CHECK_THAT(project.succeed({"lint"}).out, !contains("dangling"));
  CHECK_THAT(project.succeed({"remember", "Eval is slow", "--replace", last}).out,
             contains("lacks forbid: `eval(`"));
}

TEST_CASE_METHOD(Notes, "lint is never at 100% beside a finding", "[lint]") {
  Json bugs = Json::array();
  for (int number = 0; number < 2500; ++number) {
    bugs.push(Json::object({{"id", text::format("bug-{}", number)},
                            {"error_message", "a"},
                            {"root_cause", "b"},
                            {"fix", "c"}}));
  }
  SECTION("an id that is used twice") { bugs.push(Json(bugs.at(0))); }
  SECTION("a conflict") {
    project.write(cerebrum, project.read(cerebrum) + "<<<<<<< a\n- A\n=======\n- B\n>>>>>>> b\n");
  }
  project.write(".wolf/buglog.json", bugs.dump());

  const Run run = project.run({"lint"});
  CHECK(run.exit_code == 1);
  CHECK_THAT(run.out, contains("Compliance: 99.9%"));
}

TEST_CASE_METHOD(Notes, "consolidate accounts for each pair that doctor finds", "[consolidate]") {
  const std::string line = "database connections before forking worker processes\n";
  project.write(cerebrum, text::format("## Key Learnings\n- Close {0}## Decision Log\n"
                                       "- Always close {0}## Workers\n- We close {0}",
                                       line));

  const std::string doctor = project.succeed({"doctor", "--dry-run"}).out;
  CHECK_THAT(doctor, contains("3 pairs, of which `openwolf consolidate` can merge 0"));
  const Json skipped = json({"consolidate"})["skipped"];
  REQUIRE(skipped.size() == 3);
  const std::string said = project.succeed({"consolidate"}).out;
  CHECK_THAT(said, contains("different sections") && !contains("No two entries"));
  for (const Json& pair : skipped.items()) {
    const std::string figure =
        text::format("{} ({:.0f}% alike)", text::join(pair["ids"].strings(), " and "),
                     pair["similarity"].number() * 100);
    CHECK_THAT(doctor, contains(figure));
    CHECK_THAT(said, contains(figure));
  }
}
