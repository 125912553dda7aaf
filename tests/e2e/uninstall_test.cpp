#include "support/catch.hpp"
#include "support/conversation.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const Project::Files users_files = {
    {"CLAUDE.md", "Mine.\r\n"},
    {"AGENTS.md", "No line end"},
    {".claude/settings.json", R"({"hooks": {"Stop": [{"hooks": [{"command": "./mine.sh"}]}]}})"},
    {".mcp.json", R"({"mcpServers": {"mine": {"command": "x"}}})"},
    {".codex/config.toml", "model = \"mine\"\n"}};

size_t registered(const Project& project) {
  return project.succeed({"update", "--list", "--json"}).json().size();
}

} // namespace

TEST_CASE("uninstall removes our wiring and nothing else", "[uninstall][fault11]") {
  const Project project(users_files);
  const Project::Files git_files = {{"config", project.read(".git/config")},
                                    {"info/exclude", project.read(".git/info/exclude")}};
  project.succeed({"init", "--agent", "all"});
  project.succeed({"remember", "Ports start at 8080."});
  project.succeed({"config", "set", "merge.enabled", "false"});
  project.succeed({"config", "set", "gemini.enabled", "false"});
  const Project::Files wired = project.snapshot();
  project.succeed({"uninstall", "--purge", "--dry-run"});
  CHECK(project.snapshot() == wired);
  CHECK(registered(project) == 1);

  project.succeed({"uninstall"});
  CHECK_THAT(project.read(".wolf/cerebrum.md"), contains("Ports start at 8080."));
  CHECK(registered(project) == 0);
  for (const auto& [name, bytes] : git_files) {
    CHECK(project.read(".git/" + name) == bytes);
  }
  project.succeed({"uninstall", "--purge"});
  CHECK(project.snapshot() == users_files);
  CHECK_FALSE(project.exists(".wolf"));
  CHECK_FALSE(project.exists(".gemini"));
}

TEST_CASE("a global uninstall leaves the home folder as it was", "[uninstall][fault11]") {
  const Project project;
  project.write(project.home() + "/.claude/settings.json", R"({"model": "mine"})");
  const Project::Files before = project.snapshot(project.home());
  project.succeed({"init", "--global", "--agent", "all"});
  project.init();
  CHECK_THAT(project.run({"uninstall", "--global", "--purge"}).err, contains("is still used by"));
  CHECK_THAT(project.succeed({"uninstall"}).out, contains("uninstall --global"));
  project.succeed({"uninstall", "--global", "--purge"});
  CHECK(project.snapshot(project.home()) == before);
}

TEST_CASE("every off switch stops the hooks", "[uninstall][fault11]") {
  const auto [file, content] = GENERATE(
      table<std::string, std::string>({{".wolf/config.toml", "enabled = false"},
                                       {".wolf/config.toml", "claude.enabled = false"},
                                       {"../home/.openwolf/config.toml", "enabled = false"},
                                       {".wolf/config.json", R"({"openwolf": {"enabled": false}})"},
                                       {".wolf/config.json", R"({"enabled": false,,})"}}));
  const Project project;
  project.init();
  project.succeed({"remember", "Use the logger", "--forbid", "console.log("});
  const Conversation agent(project);
  REQUIRE(agent.write("a.js", "console.log(1)").denied());

  project.write(file, content);
  const Project::Files before = project.snapshot(".wolf");
  CHECK(agent.start().silent());
  CHECK(agent.write("a.js", "console.log(1)").silent());
  CHECK(agent.stop().silent());
  CHECK(project.snapshot(".wolf") == before);
}

TEST_CASE("no module runs once it is switched off", "[uninstall][fault11]") {
  const Project project;
  project.init();
  project.succeed({"remember", "Use the logger", "--forbid", "console.log("});
  for (const Json& module : project.succeed({"modules", "list", "--json"}).json().items()) {
    project.succeed({"modules", "disable", "--global", module["name"].string()});
  }
  const std::string memory = project.read(".wolf/memory.md");
  const Conversation agent(project);
  CHECK(agent.start().silent());
  CHECK(agent.write("a.js", "console.log(1)").silent());
  CHECK(agent.stop().silent());
  CHECK(project.read(".wolf/memory.md") == memory);
}

TEST_CASE("update mends each registered project and wires no further agent", "[update]") {
  const Project project;
  project.succeed({"init", "--agent", "gemini"});
  const std::string instructions = project.read("GEMINI.md");
  project.remove("GEMINI.md");
  project.write(".wolf/OPENWOLF.md", "Stale.\n");

  CHECK(project.run({"update", "--project", "unknown"}).exit_code == 1);
  const Json result =
      project.run({"update", "--project", "PROJ", "--json"}, "", project.home()).json();
  CHECK(project.read("GEMINI.md") == instructions);
  CHECK_THAT(project.read(".wolf/OPENWOLF.md"), contains("openwolf remember"));
  CHECK(project.read(".git/openwolf/top/backups/" + result.at(0)["backup"].string() +
                     "/OPENWOLF.md") == "Stale.\n");
  CHECK_FALSE(project.exists(".claude"));
}

TEST_CASE("unregister edits the registry alone", "[update]") {
  const Project project;
  project.write(project.home() + "/.openwolf/registry.json",
                R"({"projects": [{"root": "/no/such/shop", "name": "shop"}], "theirs": 1})");
  project.init();
  CHECK_THAT(project.succeed({"update"}).out, contains("unregister --prune"));
  project.succeed({"unregister", "--prune", "--dry-run"});
  CHECK(registered(project) == 2);
  project.succeed({"unregister", "--prune"});
  CHECK(registered(project) == 1);
  project.succeed({"unregister"});
  CHECK(project.run({"unregister", "."}).exit_code == 1);
  CHECK_THAT(project.read(project.home() + "/.openwolf/registry.json"), contains("theirs"));
  CHECK(project.exists(".claude/settings.json"));
}
