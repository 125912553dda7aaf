#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/plugins.hpp"

using namespace wolf;
using namespace wolf::test;

TEST_CASE("explain shows each module's reply and changes nothing", "[explain]") {
  const Project project(Project::Files{{"big.js", source_text("The big one.", 400)}});
  project.init();
  add_plugin(project, "crasher", "does = 'crash'");
  const Conversation session(project);
  const std::string payload =
      session.tool_payload("PreToolUse", "Bash", Json::object({{"command", "cat big.js"}})).dump();

  const Json explained = project.run({"hook", "claude", "--explain", "--json"}, payload).json();
  CHECK(explained["events"].at(0)["kind"] == "before_shell");
  const Json read = explained["events"].at(1);
  CHECK(read["files"].at(0)["path"] == "big.js");
  CHECK(explained["failures"].at(0)["name"] == "crasher");
  CHECK_THAT(read["modules"].dump(), contains("anatomy") && contains("The big one"));
  CHECK(read["modules"].at(0)["ms"].number() > 0);
  CHECK_THAT(project.run({"hook", "claude", "--explain"}, payload).out,
             contains("Event before_read") && contains("note: big.js"));

  CHECK(project.snapshot(".git/openwolf/top/sessions").empty());
  CHECK(project.snapshot(".wolf/state/faults").empty());
  CHECK(project.run({"hook", "claude"}, payload).out == explained["answer"].string());
}

TEST_CASE("a module that watches one folder is not loaded for another", "[explain]") {
  const Project project;
  project.init();
  const Conversation session(project);
  const auto explained = [&](const std::string& path) {
    const Json input = Json::object({{"file_path", path}, {"content", "x"}});
    return project
        .run({"hook", "claude", "--explain"},
             session.tool_payload("PreToolUse", "Write", input).dump())
        .out;
  };
  CHECK_THAT(explained(".wolf/STATUS.md"), contains("privacy"));
  CHECK_THAT(explained("STATUS.md"), contains("cerebrum") && !contains("privacy"));
}

TEST_CASE("explain says why a hook is silent", "[explain]") {
  const Project project;
  const std::string payload = Conversation(project).payload("Stop").dump();
  CHECK_THAT(project.run({"hook", "claude", "--explain"}, payload).out, contains("no .wolf/"));
  CHECK_THAT(project.run({"hook", "claude", "--explain"}, "{").out, contains("not valid JSON"));
  CHECK_THAT(project.run({"hook", "nobody", "--explain"}, payload).out,
             contains("no adapter named"));
}
