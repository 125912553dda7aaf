#include "support/catch.hpp"
#include "support/locations.hpp"
#include "support/project.hpp"
#include "util/platform/roots.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string plugin_file = ".opencode/plugins/openwolf.js";
const std::string block_start = "<!-- openwolf:begin -->";

// Pipes a captured payload into the hook, with its paths moved into the project.
Json forward(const Project& project, const std::string& name) {
  const std::string payload = project.read(source_path("tests/payloads/opencode/" + name));
  const Run run = project.run(
      {"hook", "opencode"},
      text::replace_all(text::replace_all(payload, "/project", project.root()),
                        "ses_d53092316ffeQL6W5gkBE7bMWA", "ses_d53051a2bffeLDHz7Y8HGze6zV"));
  REQUIRE(run.exit_code == 0);
  REQUIRE(run.err.empty());
  return run.out.empty() ? Json::object() : run.json();
}

void wire_opencode(const Project& project) { project.succeed({"init", "--agent", "opencode"}); }

int64_t injected(const Project& project) {
  return project.succeed({"report", "--json"}).json()["estimated"]["injected"].integer();
}

bool is_detected(const Project& project) {
  const Json adapters = project.succeed({"adapters", "list", "--json"}).json();
  return std::ranges::any_of(adapters.items(), [](const Json& adapter) {
    return adapter["name"] == "opencode" && adapter["detected"].boolean();
  });
}

} // namespace

TEST_CASE("every OpenCode payload gets a reply that its hook can apply", "[opencode]") {
  const Project project({{"src/a.txt", source_text("Lists the lines", 400)},
                         {"src/c.txt", "hello\n"},
                         {".wolf/STATUS.md", "Porting the parser\n"}});
  wire_opencode(project);
  project.succeed({"remember", "No farewells", "--forbid", "bye", "--forbid", "b = 2"});
  project.succeed({"remember", "Stay quiet", "--forbid-command", "echo ok"});
  const std::map<std::string, std::string> expected = {
      {"event-session-compacted.json", "system"}, {"event-session-created-subagent.json", "system"},
      {"event-session-created.json", "system"},   {"system-transform.json", "system"},
      {"tool-before-edit.json", "denial"},        {"tool-before-patch.json", "denial"},
      {"tool-before-shell.json", "denial"}};

  std::map<std::string, std::string> replies;
  for (const auto& entry : platform::list_folder(source_path("tests/payloads/opencode"))) {
    const Json reply = entry.name.ends_with(".json") ? forward(project, entry.name) : Json();
    for (const auto& [key, value] : reply.members()) {
      CHECK(value.is_string());
      if (key == "notes") {
        CHECK((entry.name == "chat-message.json" || entry.name.starts_with("tool-after")));
      } else {
        replies[entry.name] += key;
      }
    }
  }
  CHECK(replies == expected);
  CHECK(project.run({"status", "--json"}).json()["problems"] == Json::array());
}

TEST_CASE("OpenCode gets a read's hint after the tool", "[opencode]") {
  const Project project(Project::Files{{"src/a.txt", source_text("Lists the lines", 400)}});
  wire_opencode(project);
  CHECK(forward(project, "tool-before-read.json").empty());
  CHECK_THAT(forward(project, "tool-after-read.json")["notes"].string(),
             contains("[openwolf] src/a.txt"));
}

TEST_CASE("OpenCode's system block is booked once each time it is made", "[opencode]") {
  const Project project(Project::Files{{".wolf/STATUS.md", "Porting the parser\n"}});
  wire_opencode(project);
  project.succeed({"modules", "disable", "handoff"});
  const Json first = forward(project, "event-session-created.json");
  CHECK_THAT(first["system"].string(), contains("Porting the parser"));
  const int64_t cost = injected(project);
  CHECK(cost > 0);

  CHECK(forward(project, "system-transform.json") == first);
  CHECK(forward(project, "chat-message.json").empty());
  CHECK(injected(project) == cost);

  forward(project, "session-compacting.json");
  CHECK(forward(project, "event-session-compacted.json") == first);
  CHECK(injected(project) == 2 * cost);

  project.write(".wolf/STATUS.md", "Testing the lexer\n");
  CHECK(forward(project, "system-transform.json") == first);
  CHECK_THAT(forward(project, "chat-message.json")["notes"].string(), contains("the lexer"));
}

TEST_CASE("OpenCode gets its digest where the session log cannot be written", "[opencode]") {
  const Project project(Project::Files{{".wolf/STATUS.md", "Porting the parser\n"}});
  wire_opencode(project);
  project.shell("rm -rf .wolf/state && touch .wolf/state");
  REQUIRE(platform::is_file(project.path(".wolf/state")));
  CHECK_THAT(forward(project, "system-transform.json")["system"].string(), contains("Porting"));
}

TEST_CASE("disabling OpenCode restores the user's files", "[opencode][fault11][fault12]") {
  const Project::Files before =
      GENERATE(Project::Files(), Project::Files{{"CLAUDE.md", "\xEF\xBB\xBF# Mine\r\n"}},
               Project::Files{{"AGENTS.md", "# Mine"},
                              {"opencode.jsonc", "{ // mine\n}"},
                              {".opencode/plugins/mine.js", "export {};"}});
  const Project project(before);
  wire_opencode(project);
  CHECK(project.read(plugin_file) ==
        project.read(build_path("lib/openwolf/opencode/plugin/index.js")));

  project.succeed({"adapters", "disable", "opencode"});
  Project::Files after = project.snapshot();
  std::erase_if(after, [](const auto& file) { return file.first.starts_with(".wolf/"); });
  CHECK(after == before);
  CHECK(project.exists(".opencode") == before.contains("AGENTS.md"));
}

TEST_CASE("the instructions go into the one file that OpenCode reads", "[opencode]") {
  const Project project(Project::Files{{"CLAUDE.md", "# Mine\n"}});
  project.succeed({"init", "--agent", "claude", "--agent", "opencode"});
  CHECK_THAT(project.read("CLAUDE.md"), contains(block_start));
  CHECK_FALSE(project.exists("AGENTS.md"));

  project.write("AGENTS.md", "# New\n");
  CHECK_THAT(project.run({"status"}).out, contains("AGENTS.md"));
  project.succeed({"adapters", "enable", "opencode"});
  CHECK_THAT(project.read("AGENTS.md"), contains(block_start));
}

TEST_CASE("OpenCode is detected by its files or its program", "[opencode]") {
  Project project;
  project.init();
  project.environment["PATH"] = project.scratch() + "/tools";
  project.environment["XDG_CONFIG_HOME"] = project.scratch() + "/xdg";
  CHECK_FALSE(is_detected(project));
  project.write(GENERATE(as<std::string>(), "opencode.json", "opencode.jsonc", ".opencode/x",
                         "../xdg/opencode/x",
                         platform::is_windows ? "../tools/opencode.exe" : "../tools/opencode"),
                "");
  project.shell("/bin/chmod +x ../tools/*");
  CHECK(is_detected(project));
}

TEST_CASE("OPENCODE_CONFIG_DIR moves OpenCode's global files, and disabling restores it",
          "[opencode]") {
  Project project;
  project.init();
  const std::string folder = project.scratch() + "/moved";
  project.environment["OPENCODE_CONFIG_DIR"] = folder;
  project.write(folder + "/opencode.jsonc", "\xEF\xBB\xBF{ // mine\r\n}");
  const Project::Files before = project.snapshot(folder);

  project.succeed({"init", "--global", "--agent", "opencode"});
  project.succeed({"context", "--global", "--limit", "100000"});
  for (const char* name :
       {"plugins/openwolf.js", "plugins/openwolf-limit.js", "AGENTS.md", "opencode.jsonc"}) {
    CHECK_THAT(project.read(folder + "/" + name), contains("openwolf"));
  }
  CHECK_FALSE(platform::is_folder(project.home() + "/.config"));

  project.succeed({"context", "--global", "--limit", "off"});
  project.succeed({"adapters", "disable", "opencode", "--global"});
  CHECK(project.snapshot(folder) == before);
}

TEST_CASE("run keeps OpenCode 2 from its background service", "[opencode]") {
  Project project;
  project.init();
  const std::string program = project.scratch() + "/tools/opencode";
  project.environment["PATH"] = project.scratch() + "/tools:/usr/bin:/bin";
  const auto launched = [&](const std::string& version, const std::string& argument) {
    project.write(program, "#!/bin/sh\n[ $1 = --version ] && echo " + version + " || echo $*\n");
    project.shell("chmod +x ../tools/opencode");
    return project.succeed({"run", "opencode", argument}).out;
  };
  project.succeed({"config", "set", "--global", "learn.after_run", "false"});
  CHECK(launched("1.19.5", "run") == "run\n");
  CHECK(launched("opencode v2.2.5", "run") == "--standalone run\n");
  CHECK(launched("opencode v2.2.5", "--server=mine") == "--server=mine\n");
}
