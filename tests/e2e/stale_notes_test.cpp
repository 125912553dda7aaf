#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string config_js = "export function parseConfig(path) {\n  return read(path);\n}\n\n"
                              "export function saveConfig(path, data) {\n  write(path, data);\n}\n";
const std::string on_symbol = "`parseConfig` in src/config.js swallows walrus errors";
const std::string on_file = "Walrus retries are counted in src/queue.js";

class Aging {
public:
  Aging() {
    project.init();
    commit();
  }

  void commit() const {
    REQUIRE(project.shell("git add -A && git -c user.name=t -c user.email=t@t commit -qm change")
                .exit_code == 0);
  }
  void rename_function() const {
    project.write("src/config.js", text::replace_all(config_js, "parseConfig", "loadSettings"));
  }
  std::string stale_findings() const {
    std::string all;
    for (const Json& finding : project.run({"lint", "--json"}).json()["findings"].items()) {
      all += finding["rule"] == "cerebrum/stale" ? finding["message"].string() + "\n" : "";
    }
    return all;
  }

  Project project{{{"src/config.js", config_js},
                   {"src/queue.js", "export const retries = 3;\n"},
                   {"src/view.js", "import { useEffect } from 'react';\nuseEffect(draw);\n"},
                   {".gitignore", "local.js\n"}}};
};

} // namespace

TEST_CASE_METHOD(Aging, "a note on a renamed function is doubtful wherever it is shown",
                 "[stale]") {
  project.succeed({"remember", "Walrus errors go to the log"});
  project.succeed({"remember", on_symbol});
  const Conversation session(project);
  CHECK_THAT(session.read("src/config.js").notes, contains(on_symbol) && !contains("doubtful"));
  rename_function();

  const auto is_marked =
      contains("doubtful: `parseConfig` is gone from src/config.js, probably now `loadSettings`");
  CHECK_THAT(session.read("src/config.js").notes, is_marked);
  CHECK_THAT(Conversation(project, "b").prompt("why does parseConfig swallow walrus errors").notes,
             is_marked);
  const std::string digest = Conversation(project, "c").start().notes;
  CHECK_THAT(digest, is_marked);
  CHECK(digest.find("go to the log") < digest.find("swallows"));
  CHECK_THAT(project.succeed({"rules"}).out, is_marked);
  CHECK_THAT(project.succeed({"recall", "swallows"}).out, is_marked);
  CHECK(
      project.succeed({"recall", "walrus errors", "--json"}).json()["local"].at(1).has("doubtful"));
  CHECK_THAT(project
                 .run({"mcp"}, R"({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params":)"
                               R"({"name": "openwolf_recall", "arguments": {"query": "swallows"}}})"
                               "\n")
                 .out,
             is_marked);
  CHECK_THAT(stale_findings(), is_marked);

  project.write("src/config.js", config_js);
  CHECK_THAT(project.succeed({"rules"}).out, !contains("doubtful"));
}

TEST_CASE_METHOD(Aging, "a moved file is named with its new path, and its rule still denies",
                 "[stale]") {
  project.succeed({"remember", on_file, "--forbid", "sleepSync("});
  REQUIRE(project
              .shell(GENERATE("mv src/queue.js src/jobs.js",
                              "git mv src/queue.js src/jobs.js && echo >> src/jobs.js"))
              .exit_code == 0);

  CHECK_THAT(stale_findings(), contains("`src/queue.js` is gone, probably now `src/jobs.js`"));
  CHECK(Conversation(project).write("src/new.js", "sleepSync(1);\n").denied());
}

TEST_CASE_METHOD(Aging, "the history tells of what went before the notes were first read",
                 "[stale]") {
  rename_function();
  REQUIRE(project.shell("git mv src/queue.js src/work.js").exit_code == 0);
  commit();
  REQUIRE(project.shell("git mv src/work.js src/jobs.js").exit_code == 0);
  commit();
  project.write(".wolf/cerebrum.md", "## Key Learnings\n- " + on_symbol + "\n- " + on_file +
                                         "\n- We renamed `parseConfig` last spring.\n");

  const std::string findings = stale_findings();

  CHECK_THAT(findings, contains("now `loadSettings`") && contains("now `src/jobs.js`"));
  CHECK(text::lines(findings).size() == 2);
}

TEST_CASE_METHOD(Aging, "a symbol that moves is doubtful only where its file is named", "[stale]") {
  project.succeed({"remember", on_symbol});
  project.succeed({"remember", "`parseConfig` is slow"});
  project.write("src/parse.js", config_js);
  project.write("src/config.js", "export * from './parse.js';\n");

  const std::string findings = stale_findings();

  CHECK_THAT(findings, contains("`parseConfig` has moved to `src/parse.js`"));
  CHECK(text::lines(findings).size() == 1);
}

TEST_CASE_METHOD(Aging, "what the project never had, or does not want, raises no doubt",
                 "[stale]") {
  for (const char* file : {"local.js", "dist/bundle.js", "report.json"}) {
    project.write(file, "function builtOnce() {}\n");
  }
  for (const char* note : {"`useEffect` runs twice under Node.js, and/or with `JSON.parse`",
                           "Never create src/utils.js", "Secrets are in local.js",
                           "The build writes `builtOnce` to dist/bundle.js and report.json",
                           "Do not recreate src/queue.js", "Never use `saveConfig`"}) {
    project.succeed({"remember", note});
  }
  project.write("src/config.js", config_js.substr(0, config_js.find("\n\n")));
  REQUIRE(project.shell("rm -r local.js dist report.json src/view.js src/queue.js").exit_code == 0);
  commit();

  CHECK_THAT(Conversation(project).start().notes, !contains("doubtful"));
  CHECK(stale_findings().empty());
}

TEST_CASE("an adopted index of absent files is not knowledge", "[stale][adoption]") {
  const Project project(Project::Files{
      {"a.js", "a();\n"},
      {".wolf/anatomy.md", "> Auto-maintained by OpenWolf. Last scanned: 2026\n\n## ./\n\n"
                           "- `gone.js` — Pgbouncer staging connection pool (~2 tok)\n"}});
  project.init();
  REQUIRE_THAT(project.shell("cat .wolf/archive/anatomy-*").out, contains("Pgbouncer"));

  CHECK(Conversation(project).prompt("fix the pgbouncer staging connection pool").silent());
  CHECK(project.succeed({"recall", "pgbouncer", "--json"}).json()["local"].empty());
}

TEST_CASE_METHOD(Aging, "a forgotten wish is marked in a handoff and after a compaction",
                 "[stale]") {
  const std::string wish = "Always deploy the walrus service from the staging branch";
  const Conversation session(project);
  session.start();
  session.prompt(wish);
  session.write("src/deploy.js", "deploy();\n");
  session.stop();
  const std::string id = project.succeed({"remember", wish, "--json"}).json()["id"].string();
  REQUIRE_THAT(Conversation(project, "b").start().notes, !contains("outdated"));

  project.succeed({"forget", id});

  const std::string marked = wish + " (outdated: it says what " + id + " did, which was forgotten)";
  CHECK_THAT(Conversation(project, "c").start().notes, contains(marked));
  CHECK_THAT(session.start("compact").notes, contains(marked));
}
