#include "support/catch.hpp"
#include "support/conversation.hpp"

using namespace wolf;
using namespace wolf::test;

TEST_CASE("global wiring touches no project and comes out byte for byte", "[global]") {
  const Project project;
  const std::string folder = project.home() + "/.claude";
  project.write(folder + "/settings.json", "{\n\t\"model\": \"mine\"\n}");
  const Project::Files before = project.snapshot(folder);

  project.succeed({"init", "--global", "--agent", "claude"});
  CHECK_THAT(project.read(folder + "/settings.json"),
             contains("mine") && contains("openwolf hook claude"));
  CHECK(project.snapshot().empty());
  CHECK(Conversation(project).start().silent());
  CHECK(project.succeed({"adapters", "list", "--json"}).json().at(0)["enabled"] == true);

  project.succeed({"adapters", "disable", "claude", "--global"});
  CHECK(project.snapshot(folder) == before);
}

TEST_CASE("auto_init gives a git project its notes on first use", "[global]") {
  const Project project(Project::Files{{"src/a.js", source_text("The first file.", 100)}});
  project.succeed({"init", "--global", "--agent", "claude"});
  project.succeed({"config", "set", "--global", "auto_init", "true"});
  const Conversation session(project);

  SECTION("but not a folder outside git") {
    project.remove(".git");
    CHECK(session.start().silent());
    CHECK_FALSE(project.exists(".wolf"));
  }
  SECTION("and changes nothing outside them") {
    session.start();
    CHECK(project.exists(".wolf/cerebrum.md"));
    CHECK_THAT(session.read("src/a.js", 2, 3).notes, contains("The first file"));
    CHECK(project.shell("git status --porcelain").out == "?? src/\n");
    const Json status = project.succeed({"status", "--json"}).json();
    CHECK(status["adapters"].at(0)["wiring"] == "wired globally");
    CHECK_THAT(project.read(project.home() + "/.openwolf/registry.json"), contains(project.root()));
  }
}
