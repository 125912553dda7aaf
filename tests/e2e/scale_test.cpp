#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::test {
namespace {

const std::string note = ".wolf/anatomy.md";

// Each file defines one function, job_N.
void write_jobs(const Project& project, int count, const std::string& folder = "jobs") {
  project.write(".wolfignore", "/.*\n/*.md\n"); // What init adds would change the counts.
  for (int number = 0; number < count; ++number) {
    project.write(text::format("{}/j{}.py", folder, number),
                  text::format("\"\"\"Job {0}.\"\"\"\ndef job_{0}():\n    pass\n", number));
  }
}

void configure(const Project& project, const std::string& toml) {
  project.write(project.home() + "/.openwolf/config.toml", toml);
}

void edit_note(const Project& project, const std::string& from, const std::string& to) {
  REQUIRE_THAT(project.read(note), contains(from));
  project.write(note, text::replace_all(project.read(note), from, to));
}

Json find(const Project& project, const std::string& name) {
  return project.succeed({"find", "--json", name}).json();
}

int64_t stored_symbols(const Project& project) {
  for (const Json& module : project.run({"status", "--json"}).json()["modules"].items()) {
    if (module["name"].view() == "symbols") {
      return module["facts"]["symbols"].integer();
    }
  }
  throw Error("the status lacks the module symbols");
}

} // namespace

TEST_CASE("an init that runs out of time says what is left", "[scale][fault29]") {
  const Project project;
  write_jobs(project, 1200);
  configure(project, "[anatomy]\ninit_ms = 0\n[symbols]\ncatch_up_ms = 0\n");

  CHECK_THAT(project.succeed({"init", "--agent", "claude"}).out,
             contains("Indexed 500 files") && contains("700 more files not read yet") &&
                 contains("`openwolf scan` completes it"));
  CHECK_THAT(project.run({"status"}).out, contains("partly scanned"));
  project.write("jobs/late.js", source_text("Comes last", 100));
  CHECK_THAT(Conversation(project).read("jobs/late.js", 2, 3).notes, contains("Comes last"));
  CHECK_THAT(project.succeed({"find", "job_999"}).out, contains("index is partial"));
  CHECK(find(project, "job_999")["partial"] == true);

  // The two searches have read the other files, and parsed none.
  CHECK(project.succeed({"scan", "--json"}).json()["examined"] == 0);
  CHECK(find(project, "job_999")["hits"].at(0)["path"].string() == "jobs/j999.py");
  CHECK_FALSE(find(project, "job_999").has("partial"));
  CHECK_THAT(project.run({"status"}).out, contains("1,201 files indexed"));
}

TEST_CASE("an init that runs out of time takes nothing out of the index", "[scale][fault5]") {
  const Project project;
  write_jobs(project, 600);
  project.init();
  project.succeed({"scan"});
  const std::string before = project.read(note);
  project.write("a.py", "");
  configure(project, "[anatomy]\ninit_ms = 0\n[symbols]\ncatch_up_ms = 0\n");

  CHECK_THAT(project.succeed({"init", "--agent", "claude"}).out, contains("index is partial"));
  CHECK(project.read(note) == before);
  CHECK(stored_symbols(project) == 600);
}

TEST_CASE("a scan that is killed goes on where it stopped", "[scale][fault29]") {
  const Project project;
  configure(project, "[anatomy]\nauto_scan_on_init = false\n");
  project.init();
  write_jobs(project, 3000);

  Process scan = project.start({"scan"});
  for (int tries = 0; tries < 3000 && stored_symbols(project) == 0; ++tries) {
    platform::sleep_ms(1);
  }
  scan.kill();
  scan.wait();
  const int64_t kept = stored_symbols(project);
  REQUIRE(kept > 0);

  const Json report = project.succeed({"scan", "--json"}).json();
  CHECK(report["examined"] == 0);
  CHECK(report["symbols"]["parsed"].integer() == 3000 - kept);
  CHECK(find(project, "job_2999")["hits"].at(0)["startLine"] == 2);
  CHECK(project.run({"scan", "--check"}).exit_code == 0);
}

TEST_CASE("hooks keep working during a scan", "[scale][fault1]") {
  const Project project;
  configure(project, "[anatomy]\nauto_scan_on_init = false\n");
  project.init();
  write_jobs(project, 3000);
  const Conversation session(project);

  Process scan = project.start({"scan"});
  for (int number = 0; number < 20; ++number) {
    const std::string path = text::format("new{}.js", number);
    session.write(path, source_text("Written meanwhile", 100) +
                            text::format("function fresh{}() {{}}\n", number));
    CHECK_THAT(session.read(path, 2, 3).notes, contains("Written meanwhile"));
  }
  CHECK(scan.wait().exit_code == 0);
  session.stop();

  for (int number = 0; number < 20; ++number) {
    CHECK_THAT(project.read(note), contains(text::format("`new{}.js`", number)));
  }
  CHECK(find(project, "fresh19")["hits"].at(0)["path"].string() == "new19.js");
  CHECK_THAT(project.run({"doctor"}).out, !contains("locked"));
}

TEST_CASE("anatomy.md sums up folders and keeps what people wrote in them",
          "[scale][fault5][fault29]") {
  const Project project;
  write_jobs(project, 30);
  write_jobs(project, 2, "jobs/few");
  project.init();
  edit_note(project, "## jobs/\n", "## jobs/\n\nStart with j1.\n");
  edit_note(project, "Job 17.", "The nightly one");
  edit_note(project, "- `j21.py`", "  Never run this twice.\n- `j21.py`");
  project.succeed({"scan"});
  const std::string whole = project.read(note);

  configure(project, "[anatomy]\nmax_entries = 10\n");
  CHECK(project.run({"scan", "--check"}).exit_code == 1);
  project.succeed({"scan"});
  const std::string bounded = project.read(note);
  CHECK_THAT(bounded, contains("> Files: 32 tracked, 30 of them summarised by folder") &&
                          contains("> Summarised: 30 files here (~") && !contains("j5.py") &&
                          contains("## jobs/few/\n\n- `j0.py`"));
  CHECK_THAT(bounded, contains("Start with j1.") && contains("`j17.py` — The nightly one") &&
                          contains("`j20.py`") && contains("tok)\n  Never run this twice."));
  CHECK(find(project, "nightly")["hits"].at(0)["path"].string() == "jobs/j17.py");
  CHECK_THAT(project.run({"status"}).out, contains("32 files indexed; anatomy.md sums up 30"));

  project.remove(".wolf/state/anatomy.db");
  CHECK(project.run({"scan", "--check"}).exit_code == 0);
  project.succeed({"scan"});
  CHECK(project.read(note) == bounded);

  SECTION("a write adds no entry to a summarised folder") {
    const Conversation session(project);
    session.write("jobs/extra.py", "def extra():\n    pass\n");
    session.stop();
    CHECK(project.read(note) == bounded);
    CHECK_THAT(project.run({"scan", "--check"}).out, contains("changed: jobs/\n"));
  }
  SECTION("a higher bound brings the entries back") {
    configure(project, "");
    project.succeed({"scan"});
    CHECK(project.read(note) == whole);
  }
}

TEST_CASE("a rescan notices an edit of anatomy.md alone", "[scale]") {
  const Project project;
  write_jobs(project, 2);
  project.init();
  edit_note(project, "- `j1.py` — Job 1.", "- `j1.py`");

  CHECK(project.succeed({"scan", "--json"}).json()["updated"] == true);
  CHECK_THAT(project.read(note), contains("Job 1."));
}

TEST_CASE("a rescan notices what git has begun to track in an ignored place", "[scale][fault30]") {
  const Project project(
      Project::Files{{".gitignore", "out/\n"}, {"out/a.js", ""}, {"out/b.js", ""}});
  project.shell("git add -f out/a.js");
  project.init();
  project.remove("out/a.js");
  project.succeed({"scan"});
  CHECK_THAT(project.read(note), !contains("a.js"));

  project.write("out/a.js", "");
  project.succeed({"scan"});
  CHECK_THAT(project.read(note), contains("a.js") && !contains("b.js"));
  project.shell("git add -f out/b.js");
  project.succeed({"scan"});
  CHECK_THAT(project.read(note), contains("b.js"));
}

TEST_CASE("in a large project an exact hit ends the search and find says so", "[scale][fault29]") {
  const Project project(Project::Files{{"a.py", "def tax():\n    pass\ndef taxi():\n    pass\n"},
                                       {"b.py", "def syntax():\n    pass\n"},
                                       {"Tax.js", "// Rates by country\n"}});
  configure(project, "[symbols]\nfull_search_max_files = 1\n");
  project.init();

  CHECK_THAT(project.succeed({"find", "tax"}).out,
             contains("fn tax ") && contains("Tax.js  Rates by country") && contains("fn taxi") &&
                 !contains("syntax") && contains("Add --all"));
  CHECK(find(project, "tax")["quick"] == true);
  CHECK_THAT(project.succeed({"find", "tax", "--all"}).out,
             contains("syntax") && !contains("--all"));
  CHECK_THAT(project.succeed({"find", "ntax"}).out, contains("syntax") && !contains("--all"));
}

} // namespace wolf::test
