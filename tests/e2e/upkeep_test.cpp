#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string memory = ".wolf/memory.md";
const std::string bug_log = ".wolf/buglog.json";
const std::string old_memory = "# Memory\n\n## Session: 2020-01-05 09:00\n\n| 09:16 | Found that "
                               "zebras block the queue | | |\n"
                               "<private>\n## Session: 2020-01-06 09:00\nplum\n</private>\n\n"
                               "## Session: 2020-02-01 10:00\n<!-- pin -->\nKeep this.\n\n## "
                               "Session: 2020-03-01 10:00\n**Did:** last\n";

struct Upkeep {
  Upkeep() { project.init(); }

  void limit(const std::string& settings) const {
    project.write(".wolf/config.toml", "[retention]\n" + settings);
  }
  void work(const std::string& id) const {
    const Conversation session(project, id);
    session.write(id + ".js", "// Work\n");
    session.stop();
  }
  void write_bugs(int authored, int guessed) const {
    Json bugs = Json::array();
    for (int index = 0; index < authored + guessed; ++index) {
      bugs.push(Json::object({{"id", text::format("bug-{:03}", index)},
                              {"error_message", text::format("Crash{}", index)},
                              {"timestamp", text::format("2020-01-{:02}", index + 1)},
                              {"tags", index < authored ? "db" : "auto-detected"}}));
    }
    project.write(bug_log, bugs.pretty());
  }
  Json doctor(const std::string& flag = "--json") const {
    return (flag == "--json" ? project.succeed({"doctor", flag})
                             : project.succeed({"doctor", flag, "--json"}))
        .json();
  }

  Project project;
};

} // namespace

TEST_CASE_METHOD(Upkeep, "old sessions move to the archive whole and keep their ids",
                 "[upkeep][fault40]") {
  const std::string line_end = GENERATE("\n", "\r\n");
  const std::string before = text::replace_all(old_memory, "\n", line_end);
  project.write(memory, before);
  const Json hit = project.succeed({"recall", "zebras", "--json"}).json()["local"].at(0);
  Conversation(project).stop();
  doctor("--dry-run");
  CHECK(project.read(memory) == before);

  const std::string backup = doctor()["backup"].string();

  const std::string archived = project.read(".wolf/archive/memory/2020-01.md");
  CHECK_THAT(archived, contains("zebras") && contains("plum"));
  CHECK(project.read(memory) == text::replace_all(before, archived, ""));
  CHECK(project.read(".git/openwolf/top/backups/" + backup + "/memory.md") == before);
  CHECK(project.succeed({"recall", "zebras", "--json"}).json()["local"].at(0)["id"] == hit["id"]);
  CHECK(project.succeed({"recall", "plum", "--json"}).json()["local"].empty());
  CHECK(doctor()["compaction"].empty());
}

TEST_CASE_METHOD(Upkeep, "an archive is in git just if its note is", "[upkeep]") {
  const bool note_is_ignored = GENERATE(false, true);
  project.write(".wolf/.gitignore",
                project.read(".wolf/.gitignore") + (note_is_ignored ? "memory.md" : "archive/"));
  project.write(".wolf/archive/other/local.md", "Not for git\n");
  project.write(memory, old_memory);

  work("a");
  if (!note_is_ignored) {
    project.write(memory, old_memory);
    project.remove(".wolf/archive/memory");
    project.shell("git add -f " + memory);
    project.run({"doctor"});
  }

  REQUIRE(project
              .shell("git add -A && git -c user.name=Dev -c user.email=dev@example.com commit -qm "
                     "x && git clone -q . ../clone")
              .exit_code == 0);
  CHECK(project.exists(".wolf/archive/memory/2020-01.md"));
  CHECK(project.exists("../clone/.wolf/archive/memory/2020-01.md") == !note_is_ignored);
  CHECK(project.exists("../clone/.wolf/archive/other/local.md") == note_is_ignored);
}

TEST_CASE_METHOD(Upkeep, "hooks alone keep every limit of the notes that git ignores",
                 "[upkeep][fault40]") {
  limit("token_ledger_max_sessions = 3\nmemory_max_bytes = 1500\nbuglog_max_entries = "
        "4\nbackups_keep = 2\n");
  write_bugs(5, 2);
  project.write(".wolf/.gitignore", project.read(".wolf/.gitignore") + "buglog*.json\n");
  for (const char* name : {"2020-01-01T0900", "2020-01-02T0900", "2020-01-03T0900"}) {
    project.write(text::format(".git/openwolf/top/backups/{}/memory.md", name), "old\n");
  }
  for (int index = 0; index < 10; ++index) {
    work(text::format("s{}", index));
    project.write(memory,
                  project.read(memory) + (index == 1 ? "\n**Did:** tamed the zebras\n" : ""));
  }

  CHECK(project.read(memory).size() <= 1500);
  CHECK_THAT(project.read(memory), contains("s9.js"));
  const Project::Files archives = project.snapshot(".wolf/archive");
  REQUIRE(archives.size() == 1);
  CHECK_THAT(archives.begin()->second, contains("tamed the zebras") && !contains("s0.js"));
  CHECK(project.snapshot(".git/openwolf/top/sessions").size() == 3);
  CHECK(!project.exists(".git/openwolf/top/backups/2020-01-01T0900"));
  CHECK(project.exists(".git/openwolf/top/backups/2020-01-02T0900"));
  CHECK_THAT(project.read(bug_log), contains("Crash1") && contains("Crash4") &&
                                        !contains("Crash0") && !contains("auto-detected"));
  CHECK(project.succeed({"bug", "search", "crash", "--json"}).json()["total"] == 7);
  CHECK(project.succeed({"status", "--json"}).json().dump().find("\"sessions\":10") !=
        std::string::npos);
}

TEST_CASE_METHOD(Upkeep, "one endless table loses its oldest rows to the archive", "[upkeep]") {
  limit("memory_max_bytes = 2000\n");
  std::string rows;
  for (int index = 0; index < 100; ++index) {
    rows += text::format("| 2020-01-05T09:00:00Z | edit | `f{}.js` | ~3 tok |\n", index);
  }
  const std::string head =
      "# memory.md\n| Timestamp | Action | File | Tokens |\n|---|---|---|---|\n";
  project.write(memory, head + rows);

  doctor();

  const std::string left = project.read(memory);
  REQUIRE(left.starts_with(head));
  CHECK(left.size() <= 2000);
  CHECK(project.read(".wolf/archive/memory/undated.md") + left.substr(head.size()) ==
        "## Earlier rows\n\n" + rows);
}

TEST_CASE_METHOD(Upkeep, "repair mends after a backup and only when asked", "[doctor][fault2]") {
  const std::string bugs =
      R"({"bugs": [{"id": "bug-1", "fix": "Add zebras"}, {"id": "bug-1", "fix": "B"},]})";
  project.write(bug_log, bugs);
  project.write(".wolf/cerebrum.md", "## Key Learnings\n<<<<<<< HEAD\n- Ours\n||||||| base\n- "
                                     "Old\n=======\n- Theirs\n>>>>>>> two\n");

  CHECK(doctor()["damage"].size() == 2);
  CHECK(project.read(bug_log) == bugs);
  const Run search = project.run({"bug", "search", "zebras"});
  CHECK_THAT(search.out, contains("Add zebras"));
  CHECK_THAT(search.err, contains("buglog.json is damaged") && contains("line 1"));

  const std::string backup = doctor("--repair")["backup"].string();

  CHECK(project.read(".git/openwolf/top/backups/" + backup + "/buglog.json") == bugs);
  CHECK(project.read(".wolf/cerebrum.md") == "## Key Learnings\n- Ours\n- Theirs\n");
  const Json records = Json::parse(project.read(bug_log))["bugs"];
  CHECK(records.at(0)["id"] == "bug-1");
  CHECK(records.at(1)["id"].view().starts_with("bug-1-"));
  CHECK(project.run({"lint"}).exit_code == 0);
}

TEST_CASE_METHOD(Upkeep, "repair leaves a conflict over private text to the user", "[doctor]") {
  const auto [file, before, hidden, reworded, after] =
      GENERATE(table<std::string, std::string, std::string, std::string, std::string>(
          {{".wolf/cerebrum.md", "## Key Learnings\n", "- <private>Acme pays late</private>\n",
            "- Acme is slow to pay\n", ""},
           {".wolf/STATUS.md", "# Status\n", "<Private>\r\nAcme pays late\r\n",
            "Acme is slow to pay\r\n", "</Private>\r\n"},
           {bug_log, "[\n", "{\"fix\": \"<private>Ask Acme</private>\"}\n",
            "{\"fix\": \"Call Acme\"}\n", "]\n"}}));
  const bool is_ours = GENERATE(true, false);
  const std::string conflict =
      text::format("{}<<<<<<< HEAD\n{}=======\n{}>>>>>>> two\n{}", before,
                   is_ours ? hidden : reworded, is_ours ? reworded : hidden, after);
  project.write(file, conflict);
  project.write(memory, "<private>plum</private>\n<<<<<<< HEAD\nA\n=======\nB\n>>>>>>> two\n");

  const Run run = project.run({"doctor", "--repair"});

  CHECK(run.exit_code != 0);
  CHECK(project.read(file) == conflict);
  CHECK_THAT(run.out + run.err,
             contains(text::format("{} has a merge conflict over private text, at line {}", file,
                                   is_ours ? 3 : 5)));
  CHECK(project.read(memory) == "<private>plum</private>\nA\nB\n");
}

TEST_CASE_METHOD(Upkeep, "doctor names clutter and twins and dead projects", "[doctor]") {
  for (int index = 0; index < 40; ++index) {
    for (const char* folder : {"src", "third_party/z", "tools/env", "vendor"}) {
      project.write(text::format("{}/f{}.py", folder, index), "x = 1\n");
    }
  }
  project.write("tools/env/pyvenv.cfg", "");
  project.write(".wolfignore", "vendor/\n");
  project.succeed(
      {"remember", "Always close database connections before forking worker processes"});
  project.succeed({"remember", "Close database connections before forking the worker processes"});
  project.write("../gone/package.json", "{}");
  REQUIRE(project.run({"init"}, "", project.scratch() + "/gone").exit_code == 0);
  REQUIRE(project.shell("rm -r ../gone").exit_code == 0);

  const Json report = doctor("--dry-run");

  REQUIRE(report["ignore_suggestions"].size() == 2);
  CHECK(report["ignore_suggestions"].at(0)["pattern"] == "/tools/env/");
  CHECK(report["ignore_suggestions"].at(1)["pattern"] == "/third_party/");
  CHECK(report["near_duplicates"].size() == 1);
  CHECK(report["registry"]["dead"].size() == 1);
}
