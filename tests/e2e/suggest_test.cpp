#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

Json suggestions_in(const Project& project) {
  return project.succeed({"rules", "suggest", "--json"}).json()["suggestions"];
}

// A line for each: "FILE:LINE KIND=PATTERN ...".
std::string suggested_in(const Project& project) {
  std::string lines;
  for (const Json& each : suggestions_in(project).items()) {
    lines += text::format("{}:{}", each["file"].view(), each["line"].integer());
    for (const Json& check : each["checks"].items()) {
      lines += text::format(" {}={}", check["kind"].view(), check["pattern"].view());
    }
    lines += "\n";
  }
  return lines;
}

} // namespace

TEST_CASE("rules are suggested from each kind of instruction file, for its own files",
          "[suggest]") {
  const Project project({
      {"CLAUDE.md", "\xEF\xBB\xBF# Shop\r\n\r\nIt sells hats.\r\nWe use pnpm, never npm.\r\n"},
      {"GEMINI.md",
       "- Do not use npm.\n\n## Never edit\n- `dist/`\n\nWhen you debug:\n- Never use "
       "`logger.info`\n"
       "\n```\nNever use `inFence`\n```\n\n<private>Never use `plumTree`.</private>\n"},
      {"api/AGENTS.md",
       "- Never call `os.system()`.\n- Never edit `schema.sql`.\n- Never run `pip`.\n"},
      {".cursor/rules/ui.mdc",
       "---\nglobs: *.tsx, *.jsx\nalwaysApply: false\n---\n- Avoid `innerHTML`.\n"},
      {".github/instructions/go.instructions.md",
       "---\napplyTo: \"**/*.go\"\n---\nNo `ioutil.ReadAll`.\n"},
      {".github/copilot-instructions.md", "After changing `*.proto`, run `make gen`.\n"},
      {"node_modules/x/AGENTS.md", "Never use `theirThing`.\n"},
      {"README.md", "Never use `readmeThing`.\n"},
      {".gitignore", ".cursor\n"},
  });
  project.init();
  project.succeed({"remember", "Never use `moment.utc`."});

  const std::string found = suggested_in(project);

  CHECK_THAT(found,
             contains(" forbid=moment.utc in=!*.md,!*.mdc\n") && contains(".wolf/cerebrum.md:"));
  CHECK(found.substr(found.find('\n') + 1) ==
        "CLAUDE.md:4 forbid-command=npm\n"
        "GEMINI.md:4 protect=dist/\n"
        ".github/copilot-instructions.md:1 after=*.proto run=make gen\n"
        "api/AGENTS.md:1 forbid=os.system( in=api/** in=!*.md,!*.mdc\n"
        "api/AGENTS.md:2 protect=api/**/schema.sql\n"
        ".cursor/rules/ui.mdc:5 forbid=innerHTML in=*.tsx,*.jsx\n"
        ".github/instructions/go.instructions.md:4 forbid=ioutil.ReadAll in=**/*.go\n");
}

TEST_CASE("a suggestion says how many past commits it would have stopped", "[suggest]") {
  const Project project(Project::Files{
      {"AGENTS.md", "- Never use `console.log`.\n- Never edit `gen/`.\n- Never use yarn.\n"}});
  project.init();
  CHECK_THAT(project.succeed({"rules", "suggest"}).out, contains("no commits"));
  REQUIRE(project
              .shell(R"sh(set -e
    save() { git add -A; git -c user.name=a -c user.email=a@example.com commit -qm next; }
    mkdir gen; seq 20 > gen/x; save
    echo 'console.log(1)' > 'a b.js'; echo 'console.log(1)' > c.js; save
    echo 'console.log(2)' > 'a b.js'; save
    git mv c.js d.js; git mv gen/x y; save
    echo '++console.log(3)' >> d.js; save)sh")
              .exit_code == 0);

  const Json found = suggestions_in(project);

  CHECK(found.at(0)["stopped"] == 2);
  CHECK(found.at(1)["stopped"] == 2);
  CHECK(found.at(2)["stopped"].is_null());
  CHECK_THAT(project.succeed({"rules", "suggest"}).out,
             contains("AGENTS.md:1") && contains("stopped 2 of the last 5 commits") &&
                 contains("Commits cannot tell"));
}

TEST_CASE("a suggestion is enforced only once accepted, and then is not made again", "[suggest]") {
  const Project project(
      Project::Files{{"web/CLAUDE.md", "- Never use `eval()`.\n- Do not use `innerHTML`.\n"}});
  project.init();
  project.succeed({"remember", "We use pnpm, never npm."});
  const std::string id = suggestions_in(project).at(1)["id"].string();
  project.succeed({"rules", "suggest", "--accept", "all", "--dry-run"});
  const Run mistyped = project.run({"rules", "suggest", "--accept", id + ",g-0"});
  CHECK(mistyped.exit_code == 1);
  CHECK_THAT(mistyped.err, contains("no suggestion 'g-0'"));
  CHECK(!Conversation(project).write("web/a.js", "eval(1)\n").denied());

  REQUIRE(project.run({"rules", "suggest", "--accept", id}, "", project.path("web")).exit_code ==
          0);

  CHECK_THAT(Conversation(project).write("web/b.js", "eval(1)\n").denial,
             contains("Never use `eval()`"));
  CHECK(!Conversation(project).write("b.js", "eval(1)\n").denied());
  CHECK(!Conversation(project).write("web/b.md", "eval(1)\n").denied());
  CHECK(!Conversation(project).write("web/c.js", "a.innerHTML\n").denied());
  CHECK(suggestions_in(project).size() == 2);

  project.succeed({"rules", "suggest", "--accept", "all"});

  CHECK(Conversation(project).shell("npm install").denied());
  CHECK(suggestions_in(project).empty());
  CHECK(project.succeed({"rules", "--json"}).json().size() == 3);
}
