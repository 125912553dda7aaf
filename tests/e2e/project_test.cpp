#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/locations.hpp"

using namespace wolf;
using namespace wolf::test;

TEST_CASE("init creates every file once and registers the project", "[init]") {
  const Project project(Project::Files{{"a.js", "x\n"}});
  const std::string registry = project.home() + "/.openwolf/registry.json";
  project.write(registry, R"({"version": 1, "mine": true, "projects": [{"root": "/other"}]})");
  project.succeed({"init", "--dry-run"});
  CHECK(project.snapshot().size() == 1);

  project.init();
  for (const std::string name :
       {"STATUS.md", "anatomy.md", "cerebrum.md", "memory.md", "buglog.json", "token-ledger.json",
        "identity.md", "OPENWOLF.md", "config.toml", ".gitignore"}) {
    CHECK(project.exists(".wolf/" + name));
  }
  project.shell("git add -A && git commit -qm all");
  CHECK(project
            .shell("git grep -lF \"$(dirname \"$PWD\")\"; git ls-files .wolf/state "
                   ".wolf/token-ledger.json")
            .out.empty());
  project.init();
  CHECK(project.shell("git status --porcelain").out.empty());
  const Json registered = Json::parse(project.read(registry));
  CHECK(registered["mine"] == true);
  CHECK(registered["projects"].size() == 2);
  CHECK(registered["projects"].at(1)["root"] == project.root());
}

TEST_CASE("a damaged registry is named and left alone", "[init][fault2]") {
  const Project project;
  const std::string registry = project.home() + "/.openwolf/registry.json";
  project.write(registry, "{\"projects\": [,");
  const Run run = project.run({"init"});
  CHECK(run.exit_code == 1);
  CHECK_THAT(run.out, contains("registry.json: line 1"));
  CHECK(project.read(registry) == "{\"projects\": [,");
}

TEST_CASE("a session that only reads leaves git clean", "[init][fault10]") {
  const Project project(Project::Files{{"a.js", source_text("A.", 100)}});
  project.init();
  project.shell("git add -A && git commit -qm all");
  const Conversation session(project);
  session.start();
  session.read("a.js");
  session.shell("ls");
  session.stop();
  session.end();
  CHECK(project.shell("git status --porcelain").out.empty());
}

TEST_CASE("a subfolder belongs to its project", "[root][fault25]") {
  const Project project(Project::Files{{"src/deep/package.json", "{}"}});
  CHECK(project.run({"init"}, "", "src/deep").exit_code == 0);
  CHECK(project.run({"remember", "From below"}, "", "src/deep").exit_code == 0);
  CHECK_THAT(project.read(".wolf/cerebrum.md"), contains("From below"));
  CHECK_FALSE(project.exists("src/deep/.wolf"));
}

TEST_CASE("the home folder is never adopted", "[root][fault25]") {
  const Project project;
  project.write(project.home() + "/.wolf/STATUS.md", "Not a project.");
  project.write(project.home() + "/.git/HEAD", "");
  project.write(project.home() + "/code/app/a.js", "x");
  const std::string app = project.home() + "/code/app";
  CHECK_THAT(project.run({"status"}, "", app).out, contains("outside a project"));
  CHECK(project.run({"rules"}, "", app).exit_code == 1);
  CHECK(project.run({"init"}, "", project.home()).exit_code == 1);
  CHECK(project.run({"init", "--json"}, "", app).json()["root"] == app);
}

TEST_CASE("a sibling folder with a longer name is outside the project", "[root][fault26]") {
  const Project project({}, "app");
  project.init();
  project.succeed({"remember", "No eval", "--forbid", "eval("});
  const Conversation session(project);
  CHECK(session.write(project.root() + "-private/a.js", "eval(x)").silent());
  session.stop();
  CHECK(project.wolf_files_holding("app-private").empty());
  CHECK(project.succeed({"report", "--json"}).json()["writes"] == 0);
}

TEST_CASE("a note that links out of the project is not read", "[root]") {
  const Project project;
  project.init();
  project.write(project.home() + "/diary.md", "Dear diary\n");
  project.shell("ln -sf \"$HOME/diary.md\" .wolf/STATUS.md");
  CHECK_THAT(Conversation(project).start().notes, !contains("Dear diary"));
  CHECK_THAT(project.succeed({"status"}).out, contains("STATUS.md is a link"));
}

TEST_CASE("the registered command runs in a moved project with an awkward name",
          "[init][fault12][fault28]") {
  const Project project({}, "my prój `x`");
  project.init();
  const std::string command =
      Json::parse(project.read(".claude/settings.local.json"))["hooks"]["SessionStart"]
          .at(0)["hooks"]
          .at(0)["command"]
          .string();
  const std::string payload = R"({"hook_event_name": "SessionStart", "session_id": "s"})";
  CHECK_THAT(project.shell("cp -r . ../moved && cd ../moved && " + command, payload).out,
             contains("additionalContext"));

  project.remove(project.home() + "/.openwolf");
  const Run without = project.shell(command, payload);
  CHECK(without.exit_code == 0);
  CHECK((without.out + without.err).empty());
  CHECK_THAT(project.succeed({"status"}).out, contains("cannot find openwolf"));
}

TEST_CASE("status says when each hook last fired", "[status]") {
  const Project project;
  project.init();
  Conversation(project).prompt("go");
  const Json status = project.succeed({"status", "--json"}).json();
  CHECK(status["adapters"].at(0)["last_fired"].size() == 1);
  CHECK(status["adapters"].at(0)["last_fired"]["prompt"].string().ends_with("Z"));
  CHECK(status["footprint"]["bytes"].integer() > 0);
  CHECK(status["problems"] == Json::array());
}

TEST_CASE("the command line follows habit", "[cli]") {
  const Project project;
  CHECK(project.run({"--version"}).out.starts_with("0."));
  CHECK_THAT(project.succeed({"help", "remember"}).out, contains("Example"));
  CHECK_THAT(project.succeed({"hook", "--help"}).out, contains("Example"));
  CHECK(project.run({"nonsense"}).exit_code == 1);
  CHECK(project.run({"status", "--nonsense"}).exit_code == 1);
  CHECK_THAT(project.run({"init", "--agent", "nobody"}).err, contains("claude"));
  CHECK_THAT(project.run({"report"}).err, contains("openwolf init"));
  CHECK(project.snapshot().empty());
}
