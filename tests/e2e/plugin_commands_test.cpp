#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/locations.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

// A built copy of tests/plugins/scripted in `folder`, named "mine", whose default is to do `does`.
void unpack(const Project& project, const std::string& folder, const std::string& does,
            const std::string& more_manifest = "") {
  project.write(folder + library("/mine"),
                project.read(build_path(library("tests/plugins/scripted/scripted"))));
  project.write(folder + "/plugin.toml", R"(name = "mine"
kind = "module"
abi = 1
events = ["prompt", "before_write"]
config = { text = "scripted text", does = ")" +
                                             does + "\" }\n" + more_manifest);
}

std::string installed(const Project& project, const std::string& relative = "") {
  return project.home() + "/.openwolf/plugins/" + relative;
}

Json check_named(const Run& run, const std::string& name) {
  for (const Json& check : run.json()["checks"].items()) {
    if (check["check"] == name) {
      return check;
    }
  }
  FAIL("no check named " << name << " in " << run.out);
  return {};
}

} // namespace

TEST_CASE("a new plugin has its name filled in and overwrites nothing", "[plugins]") {
  const Project project;
  project.succeed({"plugins", "new", "module", "todo-guard"});
  CHECK_THAT(project.read("todo-guard/plugin.toml"), contains("name = \"todo-guard\""));
  const Project::Files written = project.snapshot();
  for (const auto& [path, content] : written) {
    CHECK_THAT(content, !contains("@NAME@") && !contains("@PREFIX@"));
  }

  const std::string name = GENERATE("todo-guard", "../out", "a b", "Upper", "", "hooks", "privacy");
  CHECK(project.run({"plugins", "new", "adapter", name}).exit_code == 1);
  CHECK(project.snapshot() == written);
}

TEST_CASE("a plugin is installed from its folder or build or project and then fires", "[plugins]") {
  const Project project;
  project.init();
  unpack(project, "mine/build/mine", "note");
  project.write("mine/build/mine/data/words.txt", "data");
  project.write("mine/plugin.toml", project.read("mine/build/mine/plugin.toml"));
  const std::string folder = GENERATE("mine", "mine/build", "mine/build/mine/");

  project.succeed({"plugins", "install", folder, "--dry-run"});
  CHECK_FALSE(project.exists(installed(project)));

  project.succeed({"plugins", "install", folder});
  CHECK(project.read(installed(project, "mine/data/words.txt")) == "data");
  CHECK_THAT(Conversation(project).prompt("hello").notes, contains("scripted text"));
  CHECK_THAT(project.succeed({"plugins", "list"}).out, contains("mine"));

  project.succeed({"plugins", "remove", "mine"});
  CHECK(platform::list_folder(installed(project)).empty());
  CHECK(Conversation(project).prompt("hello").silent());
}

TEST_CASE("installing again replaces the whole plugin", "[plugins]") {
  const Project project;
  unpack(project, "old", "note");
  project.write("old/stale.txt", "");
  unpack(project, "new", "deny");
  project.succeed({"plugins", "install", "old"});

  CHECK(project.succeed({"plugins", "install", "new", "--json"}).json()["replaced"] == true);
  CHECK_FALSE(project.exists(installed(project, "mine/stale.txt")));
  CHECK(project.read(installed(project, "mine/plugin.toml")) == project.read("new/plugin.toml"));
  CHECK(platform::list_folder(installed(project)).size() == 1);
  CHECK_THAT(project.run({"plugins", "install", "."}).err, contains("several plugins"));
}

TEST_CASE("a plugin that cannot load is refused and the installed one stays", "[plugins]") {
  const Project project;
  unpack(project, "mine", "note");
  project.succeed({"plugins", "install", "mine"});
  const Project::Files before = project.snapshot(installed(project, "mine"));
  const std::string manifest = project.read("mine/plugin.toml");
  std::string cause;

  SECTION("another ABI") {
    project.write(library("mine/mine"),
                  project.read(build_path(library("tests/plugins/wrong-abi/wrong-abi"))));
    cause = "is built for ABI";
  }
  SECTION("no library") {
    project.write(library("mine/mine"), "junk");
    cause = "cannot load";
  }
  SECTION("not built") {
    project.remove(library("mine/mine"));
    cause = "build the plugin first";
  }
  SECTION("the other kind") {
    project.write("mine/plugin.toml", text::replace_all(manifest, "module", "adapter"));
    cause = "does not offer wolf.adapter/1";
  }
  SECTION("an unknown event") {
    project.write("mine/plugin.toml", text::replace_all(manifest, "prompt", "promt"));
    cause = "an event must be one of";
  }

  const Run install = project.run({"plugins", "install", "mine"});
  CHECK(install.exit_code == 1);
  CHECK_THAT(install.err, contains(cause));
  CHECK(project.snapshot(installed(project, "mine")) == before);
  const Run check = project.run({"plugins", "check", "mine", "--json"});
  CHECK(check.exit_code == 1);
  CHECK_THAT(check.json().dump(), contains(cause));
}

TEST_CASE("only the user's own plugins can be removed", "[plugins]") {
  const Project project;
  project.write(project.home() + "/.openwolf/kept/file", "");
  project.write(installed(project, "broken/plugin.toml"), "not toml");
  for (const std::string name : {"../kept", "..", ".", "", "privacy", "absent"}) {
    CHECK(project.run({"plugins", "remove", name}).exit_code == 1);
  }
  CHECK(project.exists(project.home() + "/.openwolf/kept/file"));

  CHECK_THAT(project.succeed({"plugins", "list"}).out, contains("Refused: "));
  project.succeed({"plugins", "remove", "broken"});
  CHECK_FALSE(project.exists(installed(project, "broken")));
}

TEST_CASE("a check times each event and leaves the user's files alone", "[plugins]") {
  Project project;
  project.init();
  project.environment["OPENWOLF_PROJECT_DIR"] = project.root();
  unpack(project, "mine", "deny");
  const Project::Files before = project.snapshot(project.scratch());

  const Run run = project.succeed({"plugins", "check", "mine", "--json"});

  CHECK(run.json()["ok"] == true);
  CHECK(check_named(run, "event before_write")["detail"] == "denies");
  CHECK(check_named(run, "event prompt")["milliseconds"].number() > 0);
  CHECK(project.snapshot(project.scratch()) == before);
}

TEST_CASE("a check survives and names a plugin that misbehaves", "[plugins]") {
  const auto [does, check, cause] = GENERATE(table<std::string, std::string, std::string>(
      {{"throw", "event prompt", "threw: scripted text"},
       {"crash", "event prompt", "crashed"},
       {"exit", "event prompt", "ended the process with code 2"},
       {"hang", "event prompt", "hung"},
       {"print", "event prompt", "printed to standard output"},
       {"crash-on-create", "start", "crashed"},
       {"crash-on-destroy", "start", "crashed"}}));
  const Project project;
  unpack(project, "mine", does);

  const Run run = project.run({"plugins", "check", "mine", "--json"});

  CHECK(run.exit_code == 1);
  CHECK(run.json()["name"] == "mine");
  CHECK(check_named(run, check)["result"] == "failed");
  CHECK_THAT(check_named(run, check)["detail"].string(), contains(cause));
}

TEST_CASE("a check finds a command whose name the host has taken", "[plugins]") {
  const Project project;
  unpack(project, "mine", "note", R"(commands = [{ name = "status", summary = "Mine too." },
                                                 { name = "mine show", summary = "Shows it." }])");

  const Run run = project.run({"plugins", "check", "mine", "--json"});

  CHECK(check_named(run, "command status")["result"] == "failed");
  CHECK(check_named(run, "command mine show")["result"] == "ok");
}

TEST_CASE("a check fails a service or command that the plugin does not run", "[plugins]") {
  // Without a code, only an error that an unknown name gets too means that.
  const auto [does, plain, fussy] = GENERATE(
      table<std::string, std::string, std::string>({{"run-nothing", "failed", "failed"},
                                                    {"fail-without-code", "failed", "warning"},
                                                    {"busy", "warning", "warning"},
                                                    {"echo", "ok", "ok"}}));
  const Project project;
  unpack(project, "mine", does, R"(services = ["run", "mine.fussy"]
commands = [{ name = "mine show", summary = "Shows it." }])");

  const Run run = project.run({"plugins", "check", "mine", "--json"});

  CHECK(check_named(run, "service run")["result"] == plain);
  CHECK(check_named(run, "command mine show")["result"] == plain);
  CHECK(check_named(run, "service mine.fussy")["result"] == fussy);
  CHECK(run.exit_code == (plain == "failed" ? 1 : 0));
}

TEST_CASE("a check fails a service that an adapter does not run", "[plugins]") {
  const Project project;
  const std::string from = build_path("tests/frozen/old-agent/");
  project.write(library("old/old-agent"), project.read(from + library("old-agent")));
  project.write("old/plugin.toml",
                "services = [\"old.absent\"]\n" + project.read(from + "plugin.toml"));

  const Run run = project.run({"plugins", "check", "old", "--json"});

  CHECK(check_named(run, "service old.absent")["result"] == "failed");
}

TEST_CASE("a check looks at what a plugin uses and owns", "[plugins]") {
  const auto [lines, check, result, detail] =
      GENERATE(table<std::string, std::string, std::string, std::string>(
          {{"uses = ['journal.add_row']\nowns = ['mine.md']", "uses and owns", "ok", "one owner"},
           {"uses = ['journal.add_rows']", "uses and owns", "warning", "offers journal.add_rows"},
           {"owns = ['memory.md']", "uses and owns", "warning", "journal owns memory.md"},
           {"uses = 'digest'", "manifest", "failed", "uses must be a list of strings"},
           {"owns = [1]", "manifest", "failed", "owns must be a list of strings"}}));
  const Project project;
  unpack(project, "mine", "note", lines);

  const Json found = check_named(project.run({"plugins", "check", "mine", "--json"}), check);

  CHECK(found["result"] == result);
  CHECK_THAT(found["detail"].string(), contains(detail));
}

TEST_CASE("every bundled plugin passes the check", "[plugins]") {
  const Project project;
  const Json plugins = project.succeed({"plugins", "list", "--json"}).json();
  REQUIRE_FALSE(plugins.empty());
  for (const Json& plugin : plugins.items()) {
    const Run run = project.run({"plugins", "check", plugin["folder"].string()});
    INFO(run.out);
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out, !contains("samples/") && !contains("gives no event"));
  }
}
