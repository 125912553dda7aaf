#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/strings.hpp"

namespace wolf::test {
namespace {

const std::string note = ".wolf/anatomy.md";

void edit_note(const Project& project, const std::string& from, const std::string& to) {
  REQUIRE_THAT(project.read(note), contains(from));
  project.write(note, text::replace_all(project.read(note), from, to));
}

int check_code(const Project& project) { return project.run({"scan", "--check"}).exit_code; }

} // namespace

TEST_CASE("a scan says what it left out and opens only what changed",
          "[anatomy][fault29][fault33]") {
  const Project project(Project::Files{{"a.js", "// Adds numbers\n"},
                                       {"blob", std::string("a\0b", 3)},
                                       {"big.txt", std::string(1'100'000, 'x')},
                                       {"deploy/Server.KEY", source_text("Key material", 100)},
                                       {"two\nlines.js", ""}});
  for (int number = 0; number < 1200; ++number) {
    project.write("many/" + std::to_string(number) + ".js", "");
  }
  project.write(project.scratch() + "/outside/b.js", "// Outside\n");
  project.shell("ln -s ../outside linked && ln -s ../outside/b.js b.js");
  project.init();

  CHECK_THAT(project.succeed({"scan"}).out,
             contains("left out 1 binary, 1 over 1 MiB, 1 secret, 1 unreadable"));
  CHECK_THAT(project.read(note),
             contains("- `1199.js` (~0 tok)") && !contains("Server") && !contains("b.js"));
  CHECK(Conversation(project).read("deploy/Server.KEY", 2, 3).silent());
  CHECK(project.wolf_files_holding("Key material").empty());
  project.write("a.js", "// Subtracts numbers\n");
  const Json report = project.succeed({"scan", "--json"}).json();
  CHECK(report["examined"] == 1);
  CHECK(report["files"].integer() > 1200);
}

TEST_CASE("scans and hooks agree on what is ignored", "[anatomy][fault30]") {
  const std::map<std::string, bool> is_indexed = {{"src/build/tracked.js", true},
                                                  {"src/build/output.js", false},
                                                  {"lib/v1.js", false},
                                                  {"lib/v2.js", true},
                                                  {"local.js", false},
                                                  {"docs/page.js", false},
                                                  {"node_modules/m/main.js", false}};
  const Project project(Project::Files{{".gitignore", "build/\n"},
                                       {"lib/.gitignore", "v[0-9].js\r\n!v2.js\r\n"},
                                       {".git/info/exclude", "local.js\n"},
                                       {".wolfignore", "docs/**\n"}});
  for (const auto& [path, expected] : is_indexed) {
    project.write(path, source_text("About " + path, 30));
  }
  project.shell("git add -f src/build/tracked.js");
  project.init();
  if (GENERATE(false, true)) {
    project.remove(".wolf/state");
  }

  const Conversation agent(project);
  for (const auto& [path, expected] : is_indexed) {
    INFO(path);
    CHECK(text::contains(project.read(note), "About " + path) == expected);
    CHECK(text::contains(agent.read(path, 2, 3).notes, "About " + path) == expected);
    agent.write(path, source_text("New " + path, 30));
    agent.stop();
    CHECK(text::contains(project.read(note), "New " + path) == expected);
  }
}

TEST_CASE("what people wrote survives while generated descriptions follow their file",
          "[anatomy][fault5][fault6]") {
  const Project project(
      Project::Files{{"a.js", source_text("Old a", 30)}, {"b.js", source_text("Old b", 30)}});
  project.init();
  const std::string front = "---\nbudget_tokens: 9\n---\n";
  const std::string prose = "Start here.\n<private>\n## x/\n- `b.js` — hush (~1 tok)\n</private>\n";
  edit_note(project, "- `a.js` — Old a", prose + "- `a.js` — Mine <private>hush</private>");
  project.write(note, front + project.read(note) + "<PRIVATE>\nnever closed");
  const bool is_windows = GENERATE(false, true);
  if (is_windows) {
    project.write(note,
                  std::string(text::bom) + text::replace_all(project.read(note), "\n", "\r\n"));
  }
  CHECK_THAT(Conversation(project).read("a.js", 2, 3).notes,
             contains("a.js — Mine") && !contains("hush"));

  project.remove(".wolf/state"); // As in a fresh clone.
  project.write("a.js", source_text("New a", 40));
  project.write("b.js", source_text("New b", 30));
  project.write("z/c.js", "// Added\n");
  project.succeed({"scan"});

  const std::string plain = text::normalised(project.read(note));
  CHECK(plain.starts_with(front));
  CHECK(plain.ends_with("<PRIVATE>\nnever closed"));
  CHECK_THAT(plain, contains(prose + "- `a.js` — Mine <private>hush</private> (~") &&
                        contains("`b.js` — New b"));
  CHECK(project.read(note) ==
        (is_windows ? std::string(text::bom) + text::replace_all(plain, "\n", "\r\n") : plain));
  CHECK(project.wolf_files_holding("hush") == std::vector{note});
  CHECK(check_code(project) == 0);
}

TEST_CASE("descriptions are filtered before they are chosen and cut",
          "[anatomy][fault17][fault31][fault33]") {
  std::string emoji;
  for (int count = 0; count < 99; ++count) {
    emoji += "😀";
  }
  const Project project(
      {{"a.md", "<private>\n# Merger plan\n</private>\n# Roadmap\n"},
       {"b.js", "// " + std::string(84, 'x') + " ghp_" + std::string(36, 'Q') + "\n"},
       {"c.md", "# " + emoji + "😀😀\n"},
       {"d.py", "\xEF\xBB\xBF\"\"\"Caf\xE9 menu\r\n\"\"\"\r\n"}});
  project.init();
  CHECK_THAT(project.read(note), contains("`a.md` — Roadmap (") && contains("— " + emoji + "… (") &&
                                     contains("`d.py` (~"));
  CHECK(project.wolf_files_holding("Merger").empty());
  CHECK(project.wolf_files_holding("QQQQ").empty());
}

TEST_CASE("check and dry run change nothing and need no store", "[anatomy]") {
  const Project project(Project::Files{{"a.js", "// Old one\n"}, {"b.js", ""}});
  project.init();
  project.succeed({"scan"});
  const std::string before = project.read(note);
  project.remove(".wolf/state");
  CHECK(check_code(project) == 0);

  project.write("a.js", "// New one\n");
  project.write("c.js", "");
  project.remove("b.js");
  CHECK(check_code(project) == 1);
  CHECK_THAT(project.succeed({"scan", "--dry-run"}).out,
             contains("new: c.js") && contains("changed: a.js") && contains("gone: b.js"));
  CHECK(project.read(note) == before);
}

TEST_CASE("an older tool's scan is taken over without loss", "[anatomy][fault5]") {
  const std::string old_scan =
      "# anatomy.md\n\n> Auto-maintained by OpenWolf. Last scanned: 2026-05-01T09:00:00.000Z\n"
      "> Files: 9 tracked | Anatomy hits: 0 | Misses: 0\n\n## ../../x/\n\n- `far.js` — Far (~1 "
      "tok)\n\n"
      "## ./\n\nA remark.\n- `a.js` — Exports old (~5 tok)\n  - fn `old` L1-2 (~4 tok)\n- `b.js` — "
      "Improved\n";
  const Project project(
      {{note, old_scan},
       {"a.js", "// Fresh\n"},
       {"b.js", "// Plain\n"},
       {"src/build/c.js", ""},
       {"mine/d.js", ""},
       {".wolf/config.json",
        R"({"openwolf":{"anatomy":{"auto_scan_on_init":false,"exclude_patterns":["build","mine"]}}})"}});
  project.init();
  CHECK(project.read(note) == old_scan);
  project.succeed({"scan"});
  CHECK_THAT(project.read(note), contains("\nA remark.\n") && contains("- `a.js` — Fresh (~") &&
                                     contains("`b.js` — Improved (~") && contains("c.js") &&
                                     !contains("d.js") && !contains("2026") && !contains("../") &&
                                     !contains("L1-2"));
  CHECK(project.snapshot(".wolf/archive").begin()->second == old_scan);
}

TEST_CASE("a merge conflict in anatomy.md is reported and left alone", "[anatomy][fault2]") {
  const Project project(Project::Files{{"a.js", ""}, {"b.js", ""}});
  project.init();
  edit_note(project, "- `a.js`", "<<<<<<< HEAD\nours\n=======\n>>>>>>> theirs\n- `a.js`");
  const std::string before = project.read(note);
  const Run run = project.run({"scan"});
  CHECK(run.exit_code != 0);
  CHECK_THAT(run.err, contains("anatomy.md holds merge conflict markers"));
  CHECK_THAT(project.run({"status"}).out, contains("anatomy.md holds merge conflict markers"));
  CHECK(project.read(note) == before);
}

} // namespace wolf::test
