#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/locations.hpp"
#include "support/plugins.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

std::string problems(const Project& project) {
  return project.succeed({"status", "--json"}).json()["problems"].dump();
}

void set_in_manifest(const Project& project, const std::string& plugin, const std::string& line) {
  const std::string manifest = project.home() + "/.openwolf/plugins/" + plugin + "/plugin.toml";
  const std::string key = "\n" + line.substr(0, line.find('='));
  project.write(manifest, line + "\n" + text::replace_all(project.read(manifest), key, "\n# "));
}

} // namespace

TEST_CASE("a faulty plugin costs no other module its denial and is named by status", "[plugins]") {
  const std::string fault =
      GENERATE("throw", "crash", "abort", "exit", "overflow", "hang", "print", "crash-on-create");
  const std::string name = GENERATE("a-faulty", "z-faulty");
  CAPTURE(fault, name);
  const Project project;
  project.init();
  project.succeed({"config", "set", "--global", "hooks.deadline_ms", "800"});
  add_plugin(project, "guard", "does = 'deny'\ntext = 'not here'");
  add_plugin(project, name, "does = '" + fault + "'");

  CHECK_THAT(Conversation(project).write("a.js", "x").denial, contains("not here"));
  CHECK_THAT(problems(project), contains(name));
  CHECK_THAT(problems(project), !contains("guard"));
  CHECK(project.succeed({"report", "--json"}).json()["denials"] == 1);
}

TEST_CASE("a module that throws loses its own reply only", "[plugins]") {
  const Project project;
  project.init();
  add_plugin(project, "thrower", "does = 'throw'\ntext = 'half a thought'");
  add_plugin(project, "talker", "does = 'note'\ntext = 'a whole thought'");
  CHECK(Conversation(project).prompt("go").notes == "[openwolf] a whole thought");
}

TEST_CASE("a crash after the answer does not repeat it", "[plugins]") {
  const Project project;
  project.init();
  add_plugin(project, "late", "does = 'crash-on-destroy'");
  add_plugin(project, "talker", "does = 'note'\ntext = 'once'");
  CHECK(Conversation(project).prompt("go").notes == "[openwolf] once");
  CHECK_THAT(project.read(".wolf/state/faults/late.json"), contains("crash"));
}

TEST_CASE("a repeat offender is skipped until it is enabled again", "[plugins]") {
  const Project project;
  project.init();
  add_plugin(project, "crasher", "does = 'crash'");
  const auto record = [&] { return Json::parse(project.read(".wolf/state/faults/crasher.json")); };
  for (int call = 0; call < 5; ++call) {
    Conversation(project).prompt("go");
  }
  CHECK(record()["count"] == 3);
  CHECK_THAT(problems(project), contains("skipped"));

  project.succeed({"modules", "enable", "crasher"});
  Conversation(project).prompt("go");
  CHECK(record()["count"] == 1);
}

TEST_CASE("a plugin that cannot be loaded is named with the cause", "[plugins]") {
  const Project project;
  project.init();
  const std::string folder = project.home() + "/.openwolf/plugins/broken/";
  add_plugin(project, "broken", "", "wrong-abi");
  std::string cause = "ABI 2";
  SECTION("its library has another ABI") {}
  SECTION("its manifest has another ABI") {
    project.write(folder + "plugin.toml", "name = 'broken'\nkind = 'module'\nabi = 2\n");
  }
  SECTION("its manifest does not parse") {
    project.write(folder + "plugin.toml", "name = \n");
    cause = "line 1";
  }
  SECTION("its library is junk") {
    project.write(folder + library("broken"), "junk");
    cause = "cannot load";
  }
  SECTION("its library is missing") {
    project.remove(folder + library("broken"));
    cause = "missing";
  }
  CHECK_FALSE(Conversation(project).start().notes.empty());
  CHECK_THAT(problems(project), contains("broken") && contains(cause));
}

TEST_CASE("without its privacy filter openwolf sends no project text yet still denies",
          "[plugins]") {
  const Project project;
  project.init();
  project.write(".wolf/STATUS.md", "# Status\n\nShip the parser.\n");
  add_plugin(project, "guard", "does = 'deny'\ntext = 'a private reason'");
  add_plugin(project, "privacy", "", "wrong-abi");

  const Conversation session(project);
  CHECK(session.start().silent());
  CHECK_THAT(session.write("a.js", "x").denial, contains("guard") && !contains("private reason"));
  CHECK(project.run({"resume"}).exit_code == 1);
  CHECK_THAT(problems(project), contains("privacy"));
}

TEST_CASE("plugins are never taken from the project", "[plugins]") {
  Project project;
  project.init();
  project.shell("mkdir .wolf/plugins && cp -r '" + build_path("tests/plugins/scripted") +
                "' .wolf/plugins/");
  project.environment["OPENWOLF_PLUGIN_PATH"] = ".wolf/plugins";
  CHECK_THAT(project.succeed({"modules", "list"}).out, !contains("scripted"));
  project.environment["OPENWOLF_PLUGIN_PATH"] = build_path("tests/plugins");
  CHECK_THAT(project.succeed({"modules", "list"}).out, contains("scripted"));
}

TEST_CASE("hooks follow a changed manifest whatever their cache holds", "[plugins]") {
  const Project project;
  add_plugin(project, "talker", "does = 'note'");
  project.init();
  const Conversation session(project);
  CHECK(session.prompt("go").notes == "[openwolf] scripted text");

  const std::string manifest = project.home() + "/.openwolf/plugins/talker/plugin.toml";
  project.write(manifest,
                text::replace_all(project.read(manifest), "scripted text", "modified text"));
  CHECK(session.prompt("go").notes == "[openwolf] modified text");

  const std::string cache = project.home() + "/.openwolf/manifests.cache";
  project.write(cache, "{\"cut");
  CHECK(session.prompt("go").notes == "[openwolf] modified text");
  CHECK_THAT(project.read(cache), contains("modified text"));
}

TEST_CASE("a module's fault at a turn's end is named and costs no other its turn", "[plugins]") {
  const auto [does, kind] = GENERATE(table<std::string, std::string>({{"crash", "crash"},
                                                                      {"exit", "crash"},
                                                                      {"hang", "hang"},
                                                                      {"throw", "error"},
                                                                      {"print", "output"}}));
  const Project project;
  project.init();
  project.succeed({"config", "set", "--global", "hooks.deadline_ms", "1500"});
  const Conversation session(project);
  session.write("a.js", "let a;\n");
  add_plugin(project, "faulty", "does = '" + does + "'");
  set_in_manifest(project, "faulty", "concurrent = true"); // A key that the host does not know.

  CHECK(session.stop().silent());

  CHECK_THAT(project.read(".wolf/memory.md"), contains("a.js"));
  CHECK_THAT(project.read(".wolf/token-ledger.json"), contains("a.js"));
  const Json failures = project.succeed({"status", "--json"}).json()["failures"];
  REQUIRE(failures.size() == 1);
  CHECK(failures.at(0)["name"] == "faulty");
  CHECK(failures.at(0)["kind"] == kind);
}

TEST_CASE("a module runs once at a turn's end although the hook restarts", "[plugins]") {
  const std::string phase = GENERATE("guard", "record"); // Before its turn, and after it.
  const Project project;
  project.init();
  add_plugin(project, "counted", "does = 'throw'");
  add_plugin(project, "z-faulty", "does = 'crash'");
  set_in_manifest(project, "z-faulty", "phase = '" + phase + "'");

  CHECK(Conversation(project).stop().silent());

  CHECK_THAT(project.read(".wolf/state/faults/z-faulty.json"), contains("crash"));
  CHECK(Json::parse(project.read(".wolf/state/faults/counted.json"))["count"] == 1);
}

TEST_CASE("a module's crash is named although the agent ignores its children", "[plugins]") {
  const Project project;
  project.init();
  add_plugin(project, "faulty", "does = 'crash'");

  project.shell(R"(bash -c "trap '' CHLD; exec ~/.openwolf/bin/openwolf hook claude")",
                Conversation(project).payload("Stop").dump());

  CHECK_THAT(problems(project), contains("faulty") && contains("crashed"));
}

TEST_CASE("a manifest's value of the wrong type is named and not guessed at", "[plugins]") {
  const std::string key = GENERATE("failures_only", "enabled", "files_under");
  const Project project;
  project.init();
  add_plugin(project, "typed", "");
  set_in_manifest(project, "typed", key + " = 1");

  CHECK_THAT(problems(project), contains("typed/plugin.toml: " + key + " must be"));
}
