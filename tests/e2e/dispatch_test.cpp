#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/plugins.hpp"

using namespace wolf;
using namespace wolf::test;

TEST_CASE("notes come by priority and share one budget", "[dispatch]") {
  const Project project;
  project.init();
  add_plugin(project, "a-low", "does = 'note'\ntext = 'low and rather long'\npriority = 1");
  add_plugin(project, "b-high", "does = 'note'\ntext = 'high priority'\npriority = 90");
  const Conversation session(project);
  CHECK(session.prompt("go").notes == "[openwolf] high priority\nlow and rather long");
  project.succeed({"config", "set", "hooks.note_budget_tokens", "4"});
  CHECK(session.prompt("go").notes == "[openwolf] high priority");
}

TEST_CASE("a denial wins over notes and they are not counted as said", "[dispatch][fault14]") {
  const Project project;
  project.init();
  add_plugin(project, "a-talker", "does = 'note'\ntext = 'advice'\nonce = 'key'");
  add_plugin(project, "guard", "does = 'deny'\ntext = 'no'");
  const Conversation session(project);
  const Told told = session.shell("make");
  CHECK(told.denial == "[openwolf] no");
  CHECK(told.notes.empty());
  CHECK(session.prompt("go").notes == "[openwolf] advice");
}

TEST_CASE("a once-only note comes again only in a new context", "[dispatch]") {
  const Project project;
  project.init();
  add_plugin(project, "talker", "does = 'note'\ntext = 'advice'\nonce = 'key'");
  const Conversation session(project);
  CHECK_THAT(session.prompt("go").notes, contains("advice"));
  CHECK(session.prompt("go").silent());
  CHECK_THAT(Conversation(project, "session-a", "helper").shell("make").notes, contains("advice"));
  CHECK_THAT(session.start("resume").notes, !contains("advice"));
  CHECK_THAT(session.compact().notes, contains("advice"));
}

TEST_CASE("a note at turn end waits for the next event and is booked then", "[dispatch][fault13]") {
  const Project project;
  project.init();
  add_plugin(project, "talker", "does = 'note'\ntext = 'advice'\nonce = 'key'");
  const auto injected = [&] {
    return project.succeed({"report", "--json"}).json()["estimated"]["injected"].integer();
  };
  const Conversation session(project);
  CHECK(session.stop().silent());
  CHECK(session.stop().silent());
  CHECK(injected() == 0);
  CHECK(session.prompt("go").notes == "[openwolf] advice");
  CHECK(session.prompt("go").silent());
  CHECK(injected() > 0);
}

TEST_CASE("whatever a module says goes through the privacy filter", "[dispatch][fault31]") {
  const Project project(Project::Files{{"a.js", "x\n"}});
  project.init();
  const std::string does = GENERATE("note", "deny", "replace", "throw");
  // A replacement stands for a file or a command's output, where a private tag is only text.
  const std::string said = does == "replace" ? "open; mysql -phidden42" : "open <PRIVATE>hidden";
  add_plugin(project, "talker", "does = '" + does + "'\ntext = '" + said + "'");
  const Told told = Conversation(project).read("a.js");
  const std::string all =
      told.notes + told.denial + told.replacement.value_or("") + project.succeed({"status"}).out;
  CHECK_THAT(all, contains("open") && !contains("hidden"));
  CHECK(project.wolf_files_holding("hidden").empty());
}

TEST_CASE("modules see an edit in whole lines and an overwrite with the old text", "[dispatch]") {
  const Project project(
      Project::Files{{"src/a.js", "one\r\nlog.debug(1); log.debug(2);\r\nlast debug"}});
  project.init();
  add_plugin(project, "echo", "does = 'describe'");
  const Conversation session(project);
  const auto seen = [&](const std::string& tool, Json input) {
    return session
        .send(session.tool_payload("PreToolUse", tool, input.set("file_path", "src/../src/a.js")))
        .notes;
  };
  Json edit = Json::object({{"old_string", "debug"}, {"new_string", "info"}});
  CHECK_THAT(
      seen("Edit", edit),
      contains(R"("src/a.js","log.debug(1); log.debug(2);\n","log.info(1); log.debug(2);\n"])"));
  CHECK_THAT(seen("Edit", edit.set("replace_all", true)),
             contains(R"("log.info(1); log.info(2);\nlast info\n"])"));
  CHECK_THAT(seen("Write", Json::object({{"content", "new"}})), contains(R"(last debug","new"])"));
}

TEST_CASE("a plain cat is a read if its output is the file", "[dispatch]") {
  const Project project(Project::Files{{"a.js", "the text\n"}});
  project.init();
  const Conversation session(project);
  const auto reads = [&] { return project.succeed({"report", "--json"}).json()["reads"]; };
  session.shell("cat a.js", "the text");
  CHECK(reads() == 1);
  session.shell("cat a.js", "some other folder's file");
  session.shell("cat a.js | wc -l", "1");
  session.shell("cat missing.js", "No such file", 1);
  CHECK(reads() == 1);
}

TEST_CASE("a topic is read by the name that it was written with", "[dispatch]") {
  const Project project;
  project.init();
  add_plugin(project, "first", "does = 'topics'\ntext = 'first'");
  add_plugin(project, "second", "does = 'topics'\ntext = 'second'");
  // Each reads "seen", then "ITS_NAME.seen", then "first.seen".
  CHECK(Conversation(project).prompt("go").notes == R"([openwolf] [["first"],["first"],["first"]])"
                                                    "\n"
                                                    R"([["second"],["second"],["first"]])");
}

TEST_CASE("an error's code crosses from the host to a plugin and back", "[dispatch]") {
  const auto [service, code] =
      GENERATE(table<std::string, ErrorCode>({{"absent", ErrorCode::not_offered},
                                              {"waiter:status", ErrorCode::busy},
                                              {"idler:status", ErrorCode::not_implemented},
                                              {"plain:status", ErrorCode::other}}));
  const Project project;
  project.init();
  add_plugin(project, "asker", "does = 'ask'\ntext = '" + service + "'");
  add_plugin(project, "waiter", "does = 'busy'");
  add_plugin(project, "idler", "does = 'run-nothing'");
  add_plugin(project, "plain", "does = 'fail-without-code'");

  Json seen;
  for (const Json& module : project.run({"status", "--json"}).json()["modules"].items()) {
    seen = module["name"] == "asker" ? module["facts"] : seen;
  }
  CHECK(seen == static_cast<int64_t>(code));
}
