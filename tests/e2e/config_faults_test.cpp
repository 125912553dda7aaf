// A fault in a config never makes openwolf record or delete what the user may have meant to keep.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/project.hpp"

#include <algorithm>

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string goal = "Teach the walrus feeder to count herring";

struct Faulty {
  Faulty() {
    project.init();
    project.succeed({"remember", "No eval", "--forbid", "eval("});
  }

  // What the user is told during one turn of work.
  std::string work(const std::string& session) const {
    const Conversation talk(project, session);
    std::string notices;
    for (const Told& told : {talk.start(), talk.prompt(goal),
                             talk.write(session + ".js", "let a;\n"), talk.stop(), talk.end()}) {
      CHECK_THAT(told.notes, !contains("config"));
      notices += told.notice;
    }
    return notices;
  }

  bool is_recorded(const std::string& text) const {
    return project.shell("grep -rqa '" + text + "' . \"$HOME\"").exit_code == 0;
  }

  size_t session_logs() const {
    const std::string found = project.shell("find . -path '*/sessions/*.log'").out;
    return static_cast<size_t>(std::ranges::count(found, '\n'));
  }

  bool denies() const { return Conversation(project, "other").write("x.js", "eval(x)").denied(); }

  Project project;
};

} // namespace

TEST_CASE_METHOD(Faulty, "a sound config tells the user nothing", "[config]") {
  project.write(".wolf/config.toml", "[digest]\nbudget_tokens = 2000\n");
  CHECK(work("a").empty());
  CHECK(is_recorded(goal));
}

TEST_CASE_METHOD(Faulty, "a config that does not parse keeps its last good values", "[config]") {
  const std::string file = GENERATE("project", "user") == std::string("user")
                               ? project.home() + "/.openwolf/config.toml"
                               : ".wolf/config.toml";
  const std::string good = "[handoff]\nenabled = false\n[recall]\nsessions = false\n[digest]\n";
  project.write(file, good);
  work("a");
  project.write(file, good + "budget_tokens = 2,000\n");

  CHECK_THAT(work("b"), contains("config.toml: line 6") && contains("last good values"));
  CHECK(session_logs() == 2);
  CHECK_FALSE(is_recorded(goal));
  CHECK(denies());
}

TEST_CASE_METHOD(Faulty, "without last good values nothing is recorded", "[config]") {
  project.write(".wolf/config.toml", "[digest]\nbudget_tokens = 2,000\n");
  CHECK_THAT(work("a"), contains("line 2") && contains("nothing is recorded or deleted"));
  CHECK(session_logs() == 0);
  CHECK_FALSE(is_recorded(goal));
  CHECK_THAT(project.read(".wolf/memory.md"), !contains("a.js"));
  CHECK(denies());

  project.write(".wolf/config.toml", "[digest]\nbudget_tokens = 2000\n");
  CHECK(work("b").empty());
  CHECK(is_recorded(goal));
}

TEST_CASE_METHOD(Faulty, "an opt-out that cannot be read pauses recording", "[config]") {
  project.write(".wolf/config.toml", "lang = 'en'\n");
  Conversation(project, "first").start();
  project.write(".wolf/config.toml",
                std::string("lang = 'en'\n") +
                    GENERATE("[recall]\nsessions = false\n[digest]\nbudget_tokens = 2,000\n",
                             "[recall\nsessions = false\n", "[recall]\nsessions: no\n",
                             "[recall]\nsessions = 'never'\n", "[recall]\nsession = false\n"));
  CHECK_THAT(work("a"), contains("nothing is recorded"));
  CHECK_FALSE(is_recorded(goal));
  CHECK(denies());
}

TEST_CASE_METHOD(Faulty, "no history is deleted while a config has a fault", "[config]") {
  project.write(".wolf/config.toml", "[retention]\ntoken_ledger_max_sessions = 2\n");
  work("a");
  work("b");
  project.write(".wolf/config.toml",
                std::string("[retention]\n") + GENERATE("token_ledger_max_sessions = 5,000\n",
                                                        "token_ledger_max_sessions = '5000'\n",
                                                        "token_ledger_max_session = 5000\n"));
  CHECK_THAT(work("c"), contains("no history is deleted"));
  work("d");
  CHECK(session_logs() == 4);

  project.write(".wolf/config.toml", "[retention]\ntoken_ledger_max_sessions = 2\n");
  work("e");
  CHECK(session_logs() == 2);
}

TEST_CASE_METHOD(Faulty, "every way to write off switches off, and the user is told", "[config]") {
  const std::string off = GENERATE("False", "FALSE # for now", "\"false\"", "no", "0", "'Off'");
  project.write(".wolf/config.toml", "enabled = " + off + "\r\n");
  CHECK_THAT(work("a"), contains("enabled is read as false"));
  CHECK(session_logs() == 0);
  CHECK_FALSE(is_recorded(goal));

  project.write(".wolf/config.toml", "[activity]\nenabled = " + off + "\n");
  CHECK(project.succeed({"config", "get", "activity.enabled"}).out == "false\n");
  CHECK_THAT(project.succeed({"status"}).out, contains("activity.enabled is read as false"));
}

TEST_CASE_METHOD(Faulty, "a notice is shown once a session", "[config]") {
  project.write(".wolf/config.toml", GENERATE("lang = \n", "enabled = no\n", "lang = 'fr'\n"));
  const Conversation talk(project);
  CHECK(talk.end().notice.empty()); // Nobody would see it there.
  CHECK_THAT(talk.prompt(goal).notice, contains("config.toml"));
  CHECK(talk.prompt(goal).notice.empty());
  CHECK(talk.compact().notice.empty());
  CHECK_THAT(Conversation(project, "next").start().notice, contains("config.toml"));
}
