#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <set>

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string log_path = ".wolf/buglog.json";

struct BugLog {
  BugLog() { project.init(); }

  std::string log(std::vector<std::string> words) const {
    words.insert(words.begin(), {"bug", "log", "--json"});
    return project.succeed(words).json()["id"].string();
  }
  Json bugs() const { return Json::parse(project.read(log_path))["bugs"]; }

  Project project{Project::Files{{"a.js", "let n = 0;\n"}}};
};

} // namespace

TEST_CASE_METHOD(BugLog, "a logged bug can be searched for and shown", "[bugs]") {
  const std::string id = log({"Über queue stalls", "--root-cause", "No retry", "--fix", "Add one",
                              "--file", project.path("a.js"), "--line", "7", "--tags", "net, io"});

  CHECK(id.starts_with("bug-001-"));
  CHECK(bugs().at(0)["file"] == "a.js");
  CHECK(bugs().at(0)["tags"] == Json::array({"net", "io"}));
  CHECK(project.read(log_path) == text::trim_end(Json::parse(project.read(log_path)).pretty()));
  for (const char* term : {"über QUEUE", "no retry", "add one", "A.JS", "net"}) {
    CHECK_THAT(project.succeed({"bug", "search", term}).out, contains(id));
  }
  CHECK(project.succeed({"bug", "search", "zebra", "--json"}).json()["total"] == 0);
  CHECK_THAT(project.succeed({"bug", "show", "BUG-001"}).out, contains("a.js:7"));
  CHECK(project.run({"bug", "show", "bug-002"}).exit_code == 1);
}

TEST_CASE_METHOD(BugLog, "a repeat raises the count and keeps the earlier fix", "[bugs]") {
  const std::string id = log({"Timeout at line 12", "--fix", "Wait longer"});

  CHECK(log({"timeout at line 40"}) == id);
  CHECK(log({"Timeout at line 12", "--fix", "Close the socket"}) == id);
  CHECK(log({"Status 404", "--fix", "Add the route"}) != log({"Status 500", "--fix", "Catch it"}));

  CHECK(bugs().size() == 3);
  CHECK(bugs().at(0)["occurrences"] == 3);
  CHECK(bugs().at(0)["fix"] == "Close the socket");
  CHECK(bugs().at(0)["earlier"].at(0)["fix"] == "Wait longer");
}

TEST_CASE_METHOD(BugLog, "two errors that look alike stay two bugs", "[bugs]") {
  CHECK(log({"status 404"}) != log({"status 500"}));
  CHECK(log({"error TS2304", "--root-cause", "A"}) != log({"error TS2345", "--root-cause", "B"}));
  CHECK(log({"Build failed", "--file", "a.js", "--fix", "A"}) !=
        log({"Build failed", "--file", "b.js", "--fix", "B"}));
  CHECK(log({"a.js:3:1: no such name"}) == log({"a.js:40:12: no such name"}));
  CHECK(log({"Hung for 31 s", "--fix", "Close it"}) == log({"Hung for 9 s", "--fix", "Close it"}));

  CHECK(project.succeed({"bug", "search", "|", "--json"}).json()["total"] == 0);
  CHECK(project.run({"bug", "log", "Oops", "--line", "0"}).exit_code == 1);
}

TEST_CASE_METHOD(BugLog, "a private block hides every field that it spans", "[bugs][fault31]") {
  log({"Stalls\nat night <private>plum", "--root-cause", "plum\nplum", "--fix",
       "plum</private>Retry\ntwice", "--tags", "net,<private>plum", "--file", "plum.js"});
  log({"Hangs:\n```", "--fix", "Ask <private>plum</private>", "--tags", "x\n```"});
  CHECK(bugs().at(0)["error_message"] == "Stalls\nat night");
  CHECK(bugs().at(0)["fix"] == "Retry\ntwice");
  CHECK(project.wolf_files_holding("plum").empty());

  project.write(log_path,
                R"([{"error_message": "Stalls <private>", "tags": ["plum"], "file": "plum.js"},
      {"error_message": "Stalls", "tags": ["<private>", "plum", "</private>", "net"], "file": "a.js"}])");
  for (const Run& run :
       {project.succeed({"bug", "search", "stalls"}), project.succeed({"recall", "stalls"}),
        project.succeed({"export", "bugs"})}) {
    CHECK_THAT(run.out, contains("net") && !contains("plum"));
  }
}

TEST_CASE_METHOD(BugLog, "a word in square brackets stays whole", "[bugs]") {
  log({"[object Object, undefined]"});
  CHECK(bugs().at(0)["error_message"] == "[object Object, undefined]");
}

TEST_CASE_METHOD(BugLog, "an id is never used twice", "[bugs][fault7]") {
  std::set<std::string> ids = {log({"one"}), log({"two"})};
  const std::string two_bugs = project.read(log_path);
  ids.insert(log({"three"}));
  project.write(log_path, two_bugs);
  ids.insert(log({"three"}));
  project.write(log_path,
                Json::object({{"bugs", Json::array({bugs().at(0), bugs().at(2)})}}).pretty());
  ids.insert(log({"four"}));

  CHECK(ids.size() == 5);
}

TEST_CASE_METHOD(BugLog, "logging keeps every byte of an older log", "[bugs][fault5][fault6]") {
  const std::string record = "\t{\"error_message\":\"old <private>plum</private>\", \"x\": 1.50}";
  const std::string start = GENERATE("\xEF\xBB\xBF[\r\n", "{\"next_id\": 9, \"bugs\": [\r\n");
  const bool bare = start.back() == '\n' && start.front() != '{';
  project.write(log_path, start + record + (bare ? "\r\n]" : "\r\n]}"));

  const std::string id = log({"new <private>pear</private> password=FAKE123abc"});

  const std::string after = project.read(log_path);
  CHECK(id.starts_with(bare ? "bug-001-" : "bug-009-"));
  CHECK(after.starts_with(text::replace_all(start, "9", "10") + record + ",\r\n\t{\r\n"));
  CHECK(!text::contains(text::replace_all(after, "\r\n", ""), "\n"));
  CHECK(project.wolf_files_holding("pear").empty());
  CHECK(project.wolf_files_holding("FAKE123abc").empty());
  CHECK(project.succeed({"bug", "search", "plum", "--json"}).json()["total"] == 0);
}

TEST_CASE_METHOD(BugLog, "64 bugs logged at once are all there", "[bugs][fault1]") {
  std::vector<Process> runs;
  for (int index = 0; index < 64; ++index) {
    runs.push_back(project.start(
        {"bug", "log", text::format("Crash {}", index), "--file", text::format("f{}.js", index)}));
  }
  for (Process& run : runs) {
    CHECK(run.wait().exit_code == 0);
  }
  CHECK(bugs().size() == 64);
}

TEST_CASE_METHOD(BugLog, "a bug waits while the log is damaged", "[bugs][fault2][fault4]") {
  log({"first"});
  const std::string sound = project.read(log_path);
  project.write(log_path, sound.substr(0, 60));

  CHECK(project.run({"bug", "log", "second"}).exit_code == 1);
  CHECK(project.run({"bug", "log", "first"}).exit_code == 1);
  CHECK(project.read(log_path) == sound.substr(0, 60));
  CHECK_THAT(project.run({"status"}).out, contains("2 bugs that .wolf/buglog.json could not take"));
  CHECK(project.run({"bug", "search", "first"}).exit_code == 1);

  const std::string waiting = ".wolf/state/bugs-waiting.jsonl";
  const std::string queue = "{\"id\": \"half\n" + project.read(waiting);
  project.write(log_path, sound);
  // Twice, as after a kill between entering the reports and emptying the queue.
  for (int round = 0; round < 2; ++round) {
    project.write(waiting, queue);
    Conversation(project).start();
    CHECK(bugs().size() == 2);
    CHECK(bugs().at(0)["occurrences"] == 2);
    CHECK(bugs().at(1)["occurrences"] == 1);
  }
  CHECK_THAT(project.read(".wolf/state/bugs-unreadable.txt"), contains("half"));
  CHECK(project.read(waiting).empty());
}

TEST_CASE_METHOD(BugLog, "a command that fails with a logged error is told the fix", "[bugs]") {
  const std::string id = log({"Error: Cannot find module 'left-pad'", "--fix", "Run npm ci"});
  const std::string output = "node:internal\nError: Cannot find module 'left-pad'\n  at x.js:4";
  const Conversation session(project);

  CHECK(session.shell("grep -r Error notes", output).silent());
  CHECK(session.shell("node a.js", "Error: Cannot find module 'chalk'", 1).silent());
  const Told told = session.shell("node a.js", output, 1);
  CHECK_THAT(told.notes, contains(id) && contains("Fix: Run npm ci"));
  CHECK(session.shell("node a.js", output, 1).silent());

  project.write(log_path, text::replace_all(project.read(log_path), "npm ci", "npm install"));
  CHECK_THAT(Conversation(project, "b").shell("node a.js", output, 1).notes, contains("install"));
}

TEST_CASE_METHOD(BugLog, "a session gets one reminder, with a prompt", "[reminders][fault13]") {
  const bool attended = GENERATE(false, true);
  const Conversation session(project);
  platform::sleep_ms(20);
  session.edit("a.js", "0", "1");
  session.edit("a.js", "1", "2");
  CHECK(session.prompt("go on").silent());
  session.edit("a.js", "2", "3");
  CHECK(session.stop().silent());
  CHECK(bugs().empty());
  if (attended) {
    log({"Off by one"});
    project.write(".wolf/STATUS.md", "# Status\nCounted.\n");
    project.write(".wolf/memory.md", project.read(".wolf/memory.md") + "\n**Did:** counted\n");
    CHECK(session.prompt("go on").silent());
    return;
  }

  CHECK_THAT(session.prompt("go on").notes,
             contains("You edited a.js 3 times") && !contains("STATUS.md") && !contains("summary"));
  CHECK(session.prompt("go on").silent());
  session.compact();
  session.start("compact");
  CHECK(session.prompt("go on").silent());
}

TEST_CASE_METHOD(BugLog, "the reminder is the first that applies", "[reminders]") {
  const bool has_status = GENERATE(false, true);
  const Conversation session(project);
  platform::sleep_ms(20);
  for (const std::string path : {"x.js", "y.js", "z.js"}) {
    session.write(path, "1\n");
  }
  session.stop();
  if (has_status) {
    project.write(".wolf/STATUS.md", "# Status\nCounted.\n");
  }
  CHECK_THAT(session.prompt("go on").notes,
             contains(has_status ? "no summary" : "STATUS.md is older"));
  CHECK(session.prompt("go on").silent());
}
