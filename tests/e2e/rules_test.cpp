#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string cerebrum = ".wolf/cerebrum.md";
const std::string buglog = ".wolf/buglog.json";
const std::string no_var = "## Do-Not-Repeat\n- Declare with const.\n  forbid: `var`\n";

std::string repeated(const std::string& text, size_t times) {
  std::string whole;
  for (; times > 0; --times) {
    whole += text;
  }
  return whole;
}

Json bug(const std::string& file, const std::string& message, const std::string& tag = "logic") {
  return Json::object({{"file", file}, {"error_message", message}, {"tags", Json::array({tag})}});
}

} // namespace

TEST_CASE("a write is denied only when it adds what is forbidden", "[cerebrum][fault23]") {
  const Project project(Project::Files{{"src/a.js", "var old = 1;\nlet variance = 2;\n"}});
  project.init();
  const Run run = project.succeed(
      {"remember", "Declare with const.", "--forbid", "var", "--in", "src/", "--json"});
  const Conversation agent(project);

  const Told told = agent.edit("src/a.js", "let", "var");
  CHECK_THAT(told.denial, contains("Declare with const.") && contains(run.json()["id"].string()));
  CHECK_FALSE(agent.edit("src/a.js", "old = 1", "older = 1").denied());
  CHECK_FALSE(agent.edit("src/a.js", "let variance", "let variant").denied());
  CHECK_FALSE(agent.write("src/a.js", "var kept;\n").denied());
  CHECK_FALSE(agent.edit("src/a.js", "var", "const").denied());
  CHECK_FALSE(agent.write("tests/a.js", "var a;\n").denied());
}

TEST_CASE("a hand edit of the rules counts at the next hook", "[cerebrum][fault6]") {
  const Project project(Project::Files{{cerebrum, no_var}});
  const Conversation agent(project);
  REQUIRE(agent.write("a.js", "var a;").denied());
  CHECK_FALSE(agent.write(".wolf/STATUS.md", "Remove each var").denied());

  project.write(cerebrum,
                "\xEF\xBB\xBF## do-not-repeat\r\n* No debugging. Forbid-Regex: `debugger;?$`\r\n"
                "* Keep history.\r\n  forbid-command: git push --force");

  CHECK_FALSE(agent.write("a.js", "var a;").denied());
  CHECK(agent.write("b.js", "debugger;\r\nrun();\r\n").denied());
  CHECK_THAT(agent.shell("cd x && git push origin main --force").denial, contains("Keep history."));
  CHECK_FALSE(agent.shell("git push --force-with-lease").denied());
}

TEST_CASE("damage never costs a denial and status names it", "[cerebrum][fault2]") {
  const Project project;
  project.init();
  project.write(cerebrum,
                no_var + "<<<<<<< HEAD\n- Bad\n  forbid-regex: `(a`\n=======\n>>>>>>> other\n");
  project.write(buglog, "{\"bugs\": [\n{\"id\":");
  const Conversation agent(project);
  CHECK(agent.write("a.js", "var a;").denied());

  REQUIRE(project.exists(".wolf/state/cerebrum.cache"));
  project.write(".wolf/state/cerebrum.cache", repeated("junk", 4096));
  CHECK(agent.write("a.js", "var a;").denied());

  CHECK_THAT(project.run({"status"}).out, contains("buglog.json is damaged") &&
                                              contains("cerebrum.md:4: merge-conflict") &&
                                              contains("cerebrum.md:5: the forbid-regex check"));
  CHECK(project.read(buglog) == "{\"bugs\": [\n{\"id\":");
}

TEST_CASE("rules hold when no state can be written", "[cerebrum]") {
  const Project project(Project::Files{{cerebrum, no_var}, {".wolf/state", "not a folder"}});
  CHECK(Conversation(project).write("a.js", "var a;").denied());
}

TEST_CASE("a huge write is checked against many rules to its end", "[cerebrum][fault15]") {
  std::string rules = no_var + "- Slow elsewhere\n  forbid-regex: `(a+)+z`\n";
  for (int index = 0; index < 200; ++index) {
    rules += "- Rule\n  forbid: `banned" + std::to_string(index) + "`\n";
  }
  const Project project(Project::Files{{cerebrum, rules}});
  const std::string content = std::string(100'000, 'a') + repeated("const b = 1;\n", 400'000);
  CHECK(Conversation(project).write("a.js", content + "var c;\n").denied());
}

TEST_CASE("a negated span warns once for each file and context", "[cerebrum][fault23]") {
  const Project project(
      Project::Files{{cerebrum, "## Key Learnings\n- Never use `let`\n"
                                "## Do-Not-Repeat\n- Never use `var`, use `const`\n"}});
  const Conversation agent(project);
  CHECK(agent.write("a.js", "const variance = 1; let b;\n").silent());

  const Told told = agent.write("a.js", "var a;\n");
  CHECK_FALSE(told.denied());
  CHECK_THAT(told.notes, contains("adds `var`"));
  CHECK(agent.write("a.js", "var a; var b;\n").silent());
  CHECK_THAT(agent.write("b.js", "var a;\n").notes, contains("adds `var`"));
  agent.compact();
  CHECK(agent.edit("b.js", "var", "const").silent());
  CHECK_THAT(agent.write("b.js", "var a;\n").notes, contains("adds `var`"));
}

TEST_CASE("prose is shown once and only for the file that it names",
          "[cerebrum][fault21][fault34]") {
  const Project project(
      Project::Files{{cerebrum, "## Key Learnings\n- TOP: index.js starts it.\n"
                                "- INNER: see `src/index.js`.\n- ONLY: queue.js retries.\n"
                                "- VAGUE: util.js is old.\n"},
                     {"index.js", "1"},
                     {"src/index.js", "1"},
                     {"src/myindex.js", "1"},
                     {"src/net/queue.js", "1"},
                     {"a/util.js", "1"},
                     {"b/util.js", "1"}});
  const Conversation agent(project);

  CHECK_THAT(agent.read("src/index.js").notes,
             contains("Project note on src/index.js (.wolf/cerebrum.md, c-") && contains("INNER") &&
                 !contains("TOP"));
  CHECK_THAT(agent.write("index.js", "2").notes, contains("TOP") && !contains("INNER"));
  CHECK_THAT(agent.read("src/net/queue.js").notes, contains("ONLY"));
  CHECK(agent.read("src/myindex.js").silent());
  CHECK(agent.read("a/util.js").silent());
  CHECK(agent.write("src/index.js", "2").silent());
  agent.compact();
  CHECK_THAT(agent.read("src/net/queue.js").notes, contains("ONLY"));
}

TEST_CASE("authored bugs are shown for their file and guesses are not", "[cerebrum][fault21]") {
  const Project project(Project::Files{{"src/a.js", "1"}, {"src/b.js", "1"}, {"a.js", "1"}});
  project.write(buglog, Json::array({bug("src/a.js", "OLDEST"), bug("src\\a.js", "BACKSLASH"),
                                     bug(project.path("src/a.js"), "ABSOLUTE"),
                                     bug("src/a.js", "GUESS", "auto-detected"),
                                     bug("C:\\work\\app\\src\\b.js", "TEAMMATE"),
                                     bug("/nowhere/app/lib/a.js", "ELSEWHERE")})
                            .dump());
  const Conversation agent(project);

  CHECK_THAT(agent.read("src/a.js").notes, contains("ABSOLUTE") && contains("BACKSLASH") &&
                                               !contains("OLDEST") && !contains("GUESS"));
  CHECK_THAT(agent.read("src/b.js").notes, contains("TEAMMATE"));
  CHECK(agent.read("a.js").silent());
}

TEST_CASE("private text reaches no note or denial or listing or store", "[cerebrum][fault31]") {
  const Project project(Project::Files{
      {"a.js", "1"},
      {cerebrum,
       "## Do-Not-Repeat\n- Mind a.js <PRIVATE>HUSH <private>HUSH</private> HUSH</private>\n"
       "- Const <private>HUSH</private>\n  forbid: `var`\n<private>\n- HUSH a.js\n"}});
  project.write(buglog,
                Json::array({bug("a.js", "Open <private>HUSH"), bug("a.js", "Later")}).dump());
  const Conversation agent(project);

  const std::string told = agent.start().notes + agent.read("a.js").notes +
                           agent.write("a.js", "var a;").denial + project.succeed({"rules"}).out;

  CHECK_THAT(told, contains("Mind a.js") && contains("Later") && contains("forbidden") &&
                       !contains("HUSH"));
  CHECK(project.wolf_files_holding("HUSH").size() == 2);
}

TEST_CASE("a shortened note is valid UTF-8", "[cerebrum][fault17]") {
  const Project project(Project::Files{
      {"a.js", "1"}, {cerebrum, "## Key Learnings\n- a.js \xFF" + repeated("🐺", 500)}});
  const std::string notes = Conversation(project).read("a.js").notes;

  CHECK_THAT(notes, contains("🐺…"));
  CHECK(text::valid_utf8(notes) == notes);
}

TEST_CASE("a 1 MB cerebrum gives a short digest with the newest rule first",
          "[cerebrum][fault16]") {
  const Project project(Project::Files{
      {cerebrum, "## Do-Not-Repeat\n- [2026-02-01] NEWEST\n  forbid: `var`\n" +
                     repeated("- [2026-01-01] " + repeated("old ", 250) + "\n", 1000)},
      {".wolf/STATUS.md", "# STATUS\n## Done\n" + repeated("- a finished step\n", 5000) +
                              "## Next phase\n- SHIP IT\n"}});
  const std::string digest = Conversation(project).start().notes;

  CHECK(digest.size() < 10'000);
  CHECK_THAT(digest, contains("SHIP IT") && contains("NEWEST (enforced; forbid: `var`)"));
  CHECK(digest.find("NEWEST") < digest.find("old old"));
}

TEST_CASE("rules hold from a cache that is too large to read at once", "[cerebrum]") {
  std::string notes = no_var;
  for (int number = 0; number < 2000; ++number) {
    notes += "- Mind the gap in src/part" + std::to_string(number) + ".js\n";
  }
  const Project project(Project::Files{{cerebrum, notes}, {"src/part1999.js", "let a;\n"}});
  project.init();
  const Conversation agent(project);
  CHECK(agent.write("a.js", "var a;").denied());
  const std::string stamp = wolf::platform::file_stamp(project.path(".wolf/state/cerebrum.cache"));

  CHECK(agent.write("a.js", "var a;").denied());
  CHECK_THAT(agent.read("src/part1999.js").notes, contains("Mind the gap in src/part1999.js"));
  CHECK(wolf::platform::file_stamp(project.path(".wolf/state/cerebrum.cache")) == stamp);
}
