#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

using Strings = std::vector<std::string>;

const std::string cerebrum = ".wolf/cerebrum.md";

struct App {
  App() { project.write(cerebrum, "## Do-Not-Repeat\n"); }

  void by_hand(const std::string& lines) const {
    project.write(cerebrum, "## Do-Not-Repeat\n- Mind this.\n  " + lines + "\n");
  }
  bool denies(const std::string& content, const std::string& path = "src/new.js") const {
    const Json input = Json::object({{"file_path", project.path(path)}, {"content", content}});
    return agent.send(agent.tool_payload("PreToolUse", "Write", input)).denied();
  }
  std::string problems() const {
    return project.run({"status", "--json"}).json()["problems"].dump();
  }

  Project project{Project::Files{{"src/a.js", "1"},
                                 {"src/ui/b.ts", "1"},
                                 {"src/c.css", "1"},
                                 {"ui/d.ts", "1"},
                                 {"app/[id]/e.ts", "1"}}};
  Conversation agent{project};
};

} // namespace

TEST_CASE_METHOD(App, "a scope is understood as people type it", "[cerebrum]") {
  struct Case {
    std::string scope, folder, inside, outside;
    int files;
  };
  const std::vector<Case> cases = {{"src/**/*.{js,ts}", "", "src/ui/x.ts", "src/x.css", 2},
                                   {"*.ts,*.js", "", "x.js", "x.css", 4},
                                   {" *.ts, *.css ", "", "x.css", "x.js", 4},
                                   {project.path("src/**"), "", "src/x.js", "ui/x.js", 3},
                                   {project.path("ui"), "src", "ui/x.js", "src/ui/x.js", 1},
                                   {"ui/**", "src", "src/ui/x.js", "ui/x.js", 1},
                                   {"src/ui/**", "src", "src/ui/x.js", "ui/x.js", 1},
                                   {"../ui/", "src", "ui/x.js", "src/ui/x.js", 1},
                                   {".", "src", "src/x.js", "x.js", 3},
                                   {"src\\ui\\*.ts", "", "src/ui/x.ts", "src/x.ts", 1},
                                   {"app/[id]/**", "", "app/[id]/x.ts", "app/x.ts", 1},
                                   {"later/**", "", "later/x.js", "x.js", 0}};
  for (const auto& [scope, folder, inside, outside, files] : cases) {
    CAPTURE(scope, folder);
    project.write(cerebrum, "## Do-Not-Repeat\n");
    const Run run = project.run({"remember", "No", "--forbid", "eval(", "--in", scope}, "", folder);
    CHECK_THAT(run.out, contains("matches " + std::to_string(files) + " file"));
    CHECK(denies("eval(1)", inside));
    CHECK_FALSE(denies("eval(1)", outside));
  }
  CHECK_THAT(problems(), contains("matches no file"));

  by_hand("forbid: `eval(`\n  in: `" + project.path("src/*.{js,ts}") + "`");
  CHECK(denies("eval(1)"));
  CHECK_FALSE(denies("eval(1)", "ui/x.js"));
}

TEST_CASE_METHOD(App, "a scope that cannot work is refused", "[cerebrum]") {
  for (const std::string& scope :
       Strings{"src/*.{js,ts", "../other/**", project.home() + "/x/**"}) {
    CAPTURE(scope);
    CHECK_THAT(project.run({"remember", "No", "--forbid", "x", "--in", scope}).err,
               contains("cannot use this --in"));
  }
  CHECK(project.read(cerebrum) == "## Do-Not-Repeat\n");
}

TEST_CASE_METHOD(App, "a pattern works as it was meant", "[cerebrum]") {
  const std::vector<Strings> cases = {
      {"--forbid", "console.log( ", "console.log(1)", "console.info(1)"},
      {"--forbid", " debugger ", "debugger;", "debuggers"},
      {"--forbid", " == ", "a==b", "a === b || a !== b"},
      {"--forbid", "sk_live_", "sk_live_abc", "task_live_abc"},
      {"--forbid", "“eval(”", "eval(1)", "evaluate(1)"},
      {"--forbid-regex", "eval\\( ", "eval(1)", "eval"},
      {"--forbid-regex", " +$", "a \nb", "a b"},
      {"--forbid-command", " npm install ", "", ""}};
  for (const Strings& each : cases) {
    CAPTURE(each);
    project.write(cerebrum, "## Do-Not-Repeat\n");
    project.succeed({"remember", "No", each[0], each[1]});
    CHECK((each[2].empty() ? agent.shell("npm install x").denied() : denies(each[2])));
    CHECK_FALSE(denies(each[3]));
  }
}

TEST_CASE_METHOD(App, "a check that is written by hand is enforced", "[cerebrum]") {
  const std::vector<Strings> cases = {
      {"forbid_regex: `ev[a]l`", "eval"},
      {"Forbid regex: `ev[a]l`", "eval"},
      {"forbid: `alert(` or `eval(`", "eval(1)"},
      {"forbid: `alert(`, `confirm(`, and `eval(`", "eval(1)"},
      {"forbid: “eval(”", "eval(1)"},
      {"**forbid:** ‘alert(’ or ‘eval(’", "eval(1)"},
      {"forbid: \"eval(\" (use JSON.parse)", "eval(1)"},
      {"forbid: `require(“fs”)`", "require(\"fs\")"},
      {"forbid: `postgres://app:devpass123@db`", "url = 'postgres://app:devpass123@db'"},
      {"forbid: `eval(`\n  It broke, as seen in: `old.js`", "eval(1)"},
      {"forbid: `eval(` as seen in: `old.js`", "eval(1)"}};
  for (const Strings& each : cases) {
    CAPTURE(each);
    by_hand(each[0]);
    CHECK(denies(each[1]));
    CHECK_FALSE(denies("fine"));
    CHECK_THAT(problems(), !contains("cerebrum.md"));
  }
  by_hand("forbid: `postgres://app:devpass123@db`");
  CHECK_THAT(agent.write("a.js", "postgres://app:devpass123@db").denial,
             contains("Mind this.") && !contains("devpass123"));
  CHECK_THAT(project.read(".wolf/state/cerebrum.cache"), !contains("devpass123"));
}

TEST_CASE_METHOD(App, "a check that cannot work is named, and told once a session", "[cerebrum]") {
  int session = 0;
  for (const char* lines :
       {"forbids: `eval(`", "forbid-pattern: `eval(`", "forbid `eval(`", "forbid = \"eval(\"",
        "Really. forbid: eval(", "forbid: `eval(", "forbid:\n  - `eval(`", "forbid-regex: `(a`",
        "```\n  forbid: eval(\n  ```"}) {
    CAPTURE(lines);
    by_hand(lines);
    CHECK_THAT(problems(), contains(".wolf/cerebrum.md:"));
    CHECK(project.succeed({"rules", "--json"}).json().at(0)["level"] != 1);
    const Conversation fresh(project, "session-" + std::to_string(++session));
    const Told start = fresh.start();
    CHECK_THAT(start.notice, contains(".wolf/cerebrum.md:"));
    CHECK_THAT(start.notes, !contains("enforced"));
    CHECK(fresh.shell("ls").notice.empty());
  }
  for (const char* lines : {"forbid: alert( or eval(", "forbid: `alert(` or\n  `eval(`",
                            "forbid: `alert(`,\n  `eval(`", "forbid-command: `rm`\n  in: `src/`"}) {
    CAPTURE(lines);
    by_hand(lines);
    CHECK_THAT(problems(), contains(".wolf/cerebrum.md:"));
    CHECK_THAT(Conversation(project, std::to_string(++session)).shell("ls").notice,
               contains(".wolf/cerebrum.md:"));
  }
  by_hand("The server says 403 Forbidden: `token` is stale.");
  CHECK_THAT(problems(), !contains("cerebrum.md"));
}

TEST_CASE_METHOD(App, "with LiteWolf's enforce_cerebrum off nothing is denied", "[cerebrum]") {
  by_hand("forbid: `eval(`\n  forbid-command: `rm`");
  REQUIRE(denies("eval(1)"));
  project.write(".wolf/config.json", R"({"enabled": true, "enforce_cerebrum": false})");

  CHECK_FALSE(denies("eval(1)"));
  CHECK_FALSE(agent.shell("rm x").denied());
  CHECK_THAT(agent.start().notes, contains("Mind this.") && !contains("enforced"));
  CHECK_THAT(project.run({"status"}).out, contains("(0 enforced)"));
  CHECK_THAT(project.succeed({"remember", "No", "--forbid", "x"}).out, contains("denies nothing"));
}

TEST_CASE("notes and sources with a byte order mark read like UTF-8", "[encoding]") {
  const std::string encoding = GENERATE("UTF-16LE", "UTF-16BE", "UTF-32LE");
  const Project project;
  project.init();
  const auto save = [&](const std::string& path, const std::string& content) {
    REQUIRE(
        project
            .shell("iconv -f UTF-8 -t " + encoding + " > " + path, std::string(text::bom) + content)
            .exit_code == 0);
  };
  save(cerebrum, "## Do-Not-Repeat\r\n- Größe zählt.\r\n  forbid: `var`\r\n<private>\r\n- HUSH\r\n"
                 "  forbid: `eval(`\r\n</private>\r\n");
  save("size.js", "/** Misst die Größe. */\r\nfunction measureSize() {}\r\n");
  project.succeed({"scan"});
  project.succeed({"remember", "Später"});
  const Conversation agent(project);

  const Told start = agent.start();
  CHECK_THAT(start.notes, contains("Größe zählt.") && !contains("HUSH"));
  CHECK(start.notice.empty());
  CHECK(agent.write("a.js", "var a;").denied());
  CHECK(agent.write("a.js", "eval(a);").denied());
  CHECK_THAT(project.read(".wolf/anatomy.md"), contains("Misst die Größe"));
  CHECK_THAT(project.succeed({"find", "measureSize"}).out, contains("size.js:2"));
  CHECK_THAT(project.shell("iconv -t UTF-8 -f " + encoding + " " + cerebrum).out,
             contains("Später") && contains("HUSH"));
}

TEST_CASE("a note that cannot be read as it was meant is told to the user", "[encoding]") {
  const auto [name, content, told] = GENERATE(table<std::string, std::string, std::string>(
      {{"cerebrum.md",
        "## Key Learnings\n- Gr\xF6\xDF"
        "e\n",
        "cerebrum.md:2: this is not UTF-8"},
       {"cerebrum.md", "## Do-Not-Repeat\r- No.\r  forbid: `var`\r", "CR alone"},
       {"STATUS.md", "## Next\r- Ship\r", "STATUS.md ends its lines with CR"},
       {"identity.md", "\xC4\xE3\xBA\xC3\n", "identity.md:1: this is not UTF-8"},
       {"STATUS.md", "<<<<<<< HEAD\nA\n=======\nB\n>>>>>>> b\n", "STATUS.md:1: merge-conflict"},
       {"identity.md", "<<<<<<< HEAD\nA\n=======\n>>>>>>> b\n", "identity.md:1: merge-conflict"}}));
  const Project project;
  project.init();
  project.succeed({"remember", "Keep the rules", "--forbid", "var"});
  project.write(".wolf/" + name, content);
  const Conversation agent(project);

  const Told start = agent.start();
  CHECK_THAT(start.notice, contains(told));
  CHECK_THAT(project.run({"status"}).out, contains(told));
  CHECK_THAT(agent.start("resume").notice, !contains(told));
  CHECK((name == "cerebrum.md" || text::contains(start.notes, "Keep the rules")));
  CHECK(text::contains(start.notes, "merge conflict") == told.starts_with("STATUS.md:1"));
}

TEST_CASE("a description in another encoding is left out", "[encoding]") {
  const Project project(Project::Files{{"latin.js", "/** Misst die Gr\xF6\xDF"
                                                    "e der Datei. */\n"},
                                       {"mac.js", "// First words here\rlet secondLine;\r"}});
  project.init();
  CHECK_THAT(project.read(".wolf/anatomy.md"), contains("latin.js") && contains("mac.js") &&
                                                   !contains("Misst") && !contains("secondLine"));
}
