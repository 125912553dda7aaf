#include "support/catch.hpp"
#include "support/project.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string team_rules = "## Do-Not-Repeat\n- Declare with const.\n  forbid: `var`\n"
                               "  in: `src/`\n- No debugging.\n  forbid-regex: `debug(ger)?\\(`\n"
                               "- Generated.\n  protect: `gen/**`\n- Never use `let`.\n";
const Project::Files team_tree = {{".wolf/cerebrum.md", team_rules},
                                  {".gitignore", "dist\n"},
                                  {"src/old.js", "var a;\nlet b;\nlet c;\nvar d;\n"},
                                  {"gen/api.js", "1\n2\n"},
                                  {"gen/more.js", "more\n"},
                                  {"notes.txt", "var\n"},
                                  {"dist/out.js", "debug(1)\n"}};

void commit_all(const Project& project) {
  REQUIRE(
      project.shell("git add -A && git -c user.name=t -c user.email=t@t commit -qm x").exit_code ==
      0);
}

std::vector<std::string> places_found(const Run& run) {
  std::vector<std::string> places;
  for (const Json& breach : run.json()["breaches"].items()) {
    places.push_back(breach["path"].string() + ":" + breach["line"].dump());
  }
  return places;
}

using Places = std::vector<std::string>;

} // namespace

TEST_CASE("check names each breach in a fresh clone, and writes nothing", "[check]") {
  const Project project(team_tree);
  commit_all(project);
  const std::string id = project.succeed({"rules", "--json"}).json().at(0)["id"].string();
  const std::string clone = project.scratch() + "/clone";
  project.shell("git clone -q . ../clone");
  const std::string listing = "find ../clone | sort";
  const std::string before = project.shell(listing).out;

  const Run run = project.run({"check"}, "", clone);
  CHECK(run.exit_code == 1);
  CHECK(run.out ==
        "src/old.js:1: [" + id + "] Declare with const. (forbid: `var`)\nsrc/old.js:4: [" + id +
            "] Declare with const. (forbid: `var`)\n2 breaches of 3 rules in 6 files.\n");
  CHECK(project.run({"check", "--staged"}, "", clone).exit_code == 0);
  CHECK(project.run({"check", "--diff", "HEAD"}, "", clone).exit_code == 0);
  CHECK(project.shell(listing).out == before);
}

TEST_CASE("check takes files and folders from where it is run", "[check]") {
  const Project project(team_tree);
  project.write("src/win.js", "\xEF\xBB\xBFok\r\ndebug(1)\r\n");
  project.write("src/blob.bin", std::string("var \0", 5));

  CHECK(places_found(project.run({"check", "win.js", "--json"}, "", "src")) ==
        Places{"src/win.js:2"});
  CHECK(places_found(project.run({"check", "src", "dist/out.js", "--format", "json"})) ==
        Places{"dist/out.js:1", "src/old.js:1", "src/old.js:4", "src/win.js:2"});
  CHECK(project.run({"check", "gen", "notes.txt"}).exit_code == 0);
  CHECK_THAT(project.run({"check", "gone.js"}).err, contains("gone.js: it does not exist"));
  CHECK_THAT(project.run({"check", ".."}).err, contains("outside the project"));
  CHECK_THAT(project.run({"check", "--staged", "src"}).err, contains("only one of"));
  CHECK_THAT(project.run({"check", "--diff", "nowhere"}).err, contains("no commit 'nowhere'"));

  project.remove(".git");
  CHECK(places_found(project.run({"check", "--json"})).size() == 3);
  CHECK_THAT(project.run({"check", "--staged"}).err, contains("not in a git repository"));
}

TEST_CASE("in a diff only what was added counts, and a protected path that changed", "[check]") {
  const Project project(team_tree);
  commit_all(project);
  project.shell("git config diff.noprefix true && git config color.ui always && git branch base");
  project.write("src/old.js", "let b;\nlet c;\nvar renamed;\nvar a;\n");
  project.shell("git add -A");
  CHECK(project.run({"check", "--staged"}).exit_code == 0);

  project.write("src/my \"é\".js", "++ b/notes.txt\nvar x;\n");
  project.write("gen/api.js", "1\ntwo\n");
  project.shell("git mv gen/more.js more.js && git add -A");
  project.write("src/unstaged.js", "var y;\n");
  const Places staged = {"gen/api.js:2", "gen/more.js:1", "src/my \"é\".js:2"};
  CHECK(places_found(project.run({"check", "--staged", "--json"})) == staged);

  commit_all(project);
  project.write("src/untracked.js", "var z;\n");
  Places since = staged;
  since.insert(since.end(), {"src/unstaged.js:1", "src/untracked.js:1"});
  CHECK(places_found(project.run({"check", "--diff", "base", "--json"})) == since);
}

TEST_CASE("a diff is judged by whole files where its lines do not tell", "[check]") {
  const Project project(Project::Files{
      {".wolf/cerebrum.md", "## Do-Not-Repeat\n- Handle it.\n  forbid-regex: `catch \\{\\s*\\}`\n"
                            "- Use const.\n  forbid: `var`\n"},
      {"a.js", "try {}\ncatch {\n  log();\n}\n"},
      {"old.js", "catch {\n}\none\ntwo\n"},
      {"blob.bin", std::string("\0\n", 2)}});
  commit_all(project);
  project.write("a.js", "try {}\ncatch {\n}\n");
  project.write("blob.bin", std::string("\0\nvar\n", 6));
  project.write("wide.js", std::string("\xFF\xFE\n\0v\0a\0r\0", 10));
  project.shell("git mv old.js moved.js && echo three >> moved.js");

  const Places places = {"a.js:2", "wide.js:2"};
  CHECK(places_found(project.run({"check", "--diff", "HEAD", "--json"})) == places);
  project.shell("git add -A");
  project.write("a.js", "mended, but not staged\n");
  CHECK(places_found(project.run({"check", "--staged", "--json"})) == places);
}

TEST_CASE("a rule's words are no placeholder or link in SARIF", "[check]") {
  const Project project(Project::Files{
      {".wolf/cerebrum.md", "## Do-Not-Repeat\n- No {0}, see [it](1).\n  forbid: `var`\n"},
      {"a.js", "var\n"}});

  const Json log = project.run({"check", "--format", "sarif"}).json()["runs"].at(0);
  CHECK(log["results"].at(0)["message"]["text"] == R"(No {{0}}, see \[it\](1). (forbid: `var`))");
}

TEST_CASE("check speaks to GitHub and to code scanners, from the repository's top", "[check]") {
  const Project project(
      Project::Files{{"app/.wolf/cerebrum.md", team_rules}, {"app/src/a,b c.js", "\nvar a;\n"}});
  project.shell("git add -A");

  CHECK_THAT(project.run({"check", "--staged", "--format", "github"}, "", "app").out,
             contains("::error file=app/src/a%2Cb c.js,line=2,title=openwolf c-"));
  const Run run = project.run({"check", "--format", "sarif"}, "", "app");
  const Json log = run.json()["runs"].at(0);
  const Json place = log["results"].at(0)["locations"].at(0)["physicalLocation"];
  CHECK(run.exit_code == 1);
  CHECK(run.json()["version"] == "2.1.0");
  CHECK(log["results"].at(0)["ruleId"] == log["tool"]["driver"]["rules"].at(0)["id"]);
  CHECK(place["artifactLocation"]["uri"] == "app/src/a%2Cb%20c.js");
  CHECK(place["region"]["startLine"] == 2);
}

TEST_CASE("check keeps a private rule's words, and names a rule that cannot work", "[check]") {
  const Project project(Project::Files{
      {".wolf/cerebrum.md", "## Do-Not-Repeat\n- Broken.\n  forbid-regex: `(`\n\n<private>\n"
                            "- Hide the client.\n  forbid: `Initech`\n</private>\n"},
      {"a.txt", "for Initech\n"}});

  for (const char* format : {"text", "json", "github", "sarif"}) {
    const Run run = project.run({"check", "--format", format});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, contains("a.txt") && !contains("Initech") && !contains("client"));
    CHECK_THAT(run.err, contains("cerebrum.md:2: the forbid-regex check"));
  }
}
