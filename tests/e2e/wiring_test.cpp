#include "support/catch.hpp"
#include "support/project.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string shared = ".claude/settings.json";
const std::string personal = ".claude/settings.local.json";
const std::string hook = "openwolf hook claude";

Project::Files outside_wolf(const Project& project) {
  Project::Files files = project.snapshot();
  std::erase_if(files, [](const auto& file) { return file.first.starts_with(".wolf/"); });
  return files;
}

} // namespace

TEST_CASE("init wires both settings files and commits no absolute path", "[wiring][fault12]") {
  const Project project;
  project.init();
  CHECK_THAT(project.read(shared), contains(hook) && !contains(project.scratch()));
  CHECK_THAT(project.read(personal), contains(hook));
  CHECK_THAT(project.read("CLAUDE.md"), contains("<!-- openwolf:begin -->"));
  CHECK_THAT(project.shell("git status --porcelain -uall").out,
             contains(shared) && !contains(personal));
  const Project::Files once = outside_wolf(project);
  project.init();
  CHECK(outside_wolf(project) == once);
}

TEST_CASE("disabling an adapter restores the user's files", "[wiring][fault6][fault8][fault11]") {
  const Project::Files used = {
      {shared, "{\r\n\t\"permissions\": {\"deny\": [\"Read(.env)\"]},\r\n\t\"hooks\": {}\r\n}"},
      {personal, "{}"},
      {"CLAUDE.md", "# Mine"}};
  const Project::Files before = GENERATE(false, true) ? used : Project::Files();
  const Project project(before);
  const std::string exclude = project.read(".git/info/exclude");
  project.init();
  const Project::Files wired = outside_wolf(project);
  project.succeed({"adapters", "disable", "claude"});
  CHECK(outside_wolf(project) == before);
  CHECK(project.exists(".claude") == !before.empty());
  CHECK_THAT(project.read(".git/info/exclude"), !contains(".claude"));
  project.succeed({"adapters", "enable", "claude"});
  CHECK(outside_wolf(project) == wired);
  project.succeed({"uninstall"});
  CHECK(project.read(".git/info/exclude") == exclude);
}

TEST_CASE("settings that the agent would ignore stop init and stay as they are",
          "[wiring][fault8]") {
  const std::string settings =
      GENERATE(as<std::string>(), "{\n// mine\n\"permissions\": {\"deny\": [\"Read(.env)\",]}}",
               "{\n\"permissions\": {", "{\n<<<<<<< HEAD\n}", "{\n\"hooks\": []}");
  const Project::Files before = {{personal, settings}};
  const Project project(before);
  const Run run = project.run({"init", "--agent", "claude"});
  CHECK(run.exit_code != 0);
  CHECK_THAT(run.err, contains(personal + ": line 2: "));
  CHECK(project.snapshot() == before);
}

TEST_CASE("a user's hook in our group survives init and disable", "[wiring][fault9]") {
  const Project project;
  project.init();
  std::string settings = project.read(shared);
  const std::string list = "\"hooks\": [";
  settings.insert(settings.find(list) + list.size(), R"({"type": "command", "command": "lint"},)");
  project.write(shared, settings);
  project.init();
  project.init();
  CHECK(project.read(shared) == settings);
  project.succeed({"adapters", "disable", "claude"});
  CHECK_THAT(project.read(shared), contains("\"lint\"") && !contains("openwolf"));
  CHECK(Json::parse(project.read(shared))["hooks"].size() == 1);
}

TEST_CASE("status says when our hooks are gone and how to get them back", "[wiring][fault12]") {
  const Project project;
  project.init();
  project.write(shared, "{}");
  if (GENERATE(false, true)) {
    project.write(personal, "{}");
    CHECK_THAT(project.run({"status"}).out, contains("not wired"));
  } else {
    CHECK_THAT(project.run({"status"}).out, contains(shared + ": openwolf's hooks are missing"));
  }
  CHECK_THAT(project.run({"status"}).out, contains("openwolf init") || contains("adapters enable"));
  project.succeed({"adapters", "enable", "claude"});
  CHECK_THAT(project.read(shared), contains(hook));
}

TEST_CASE("a moved project is still wired and can be unwired", "[wiring][fault12]") {
  const Project project(Project::Files{{shared, "{}\n"}});
  project.init();
  const std::string moved = project.scratch() + "/moved";
  project.shell("mv ../project ../moved");
  CHECK_THAT(project.run({"status"}, "", moved).out,
             !contains("missing") && !contains("out of date"));
  CHECK(project.run({"adapters", "disable", "claude"}, "", moved).exit_code == 0);
  CHECK(project.read(moved + "/" + shared) == "{}\n");
}
