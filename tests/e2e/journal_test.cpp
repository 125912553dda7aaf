#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/lock.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string memory_path = ".wolf/memory.md";

class Journal {
public:
  Journal() { project.init(); }

  std::string memory() const { return project.read(memory_path); }
  int64_t lines_with(const std::string& part) const {
    const std::string all = memory();
    return std::ranges::count_if(text::lines(all),
                                 [&](std::string_view line) { return text::contains(line, part); });
  }
  Process start_hook(const Json& payload) const {
    return project.start({"hook", "claude"}, payload.dump());
  }
  void run_at_once(const std::vector<Json>& payloads) const {
    std::vector<Process> hooks;
    for (const Json& payload : payloads) {
      hooks.push_back(start_hook(payload));
    }
    for (Process& hook : hooks) {
      CHECK(hook.wait().exit_code == 0);
    }
  }

  Project project{Project::Files{{"a.js", "const key = 'plum-tree';\n"}}};
  Conversation session{project};
};

} // namespace

TEST_CASE_METHOD(Journal, "64 parallel writes are all in memory.md", "[journal][fault1]") {
  std::vector<Json> writes;
  for (int number = 0; number < 64; ++number) {
    const std::string path = project.path("f" + std::to_string(number) + ".js");
    project.write(path, "x");
    writes.push_back(session.tool_payload("PostToolUse", "Write",
                                          Json::object({{"file_path", path}, {"content", "x"}}),
                                          Json::object({{"type", "create"}})));
  }
  run_at_once(writes);
  session.stop();
  for (int number = 0; number < 64; ++number) {
    CHECK(lines_with("| Created f" + std::to_string(number) + ".js |") == 1);
  }
}

TEST_CASE_METHOD(Journal, "five Stops write once and say nothing", "[journal][fault13][fault38]") {
  session.write("b.js", "1");
  session.edit("b.js", "1", "2");
  if (GENERATE(false, true)) {
    run_at_once(std::vector(5, session.payload("Stop")));
  }
  for (int stop = 0; stop < 5; ++stop) {
    CHECK(project.run({"hook", "claude"}, session.payload("Stop").dump()).out.empty());
  }
  session.end();
  CHECK(lines_with("## Session: ") == 1);
  CHECK(lines_with("<!-- session summary") == 1);
  CHECK(lines_with("b.js") == 1);
  CHECK(lines_with("| Created b.js | | 2 writes |") == 1);
}

TEST_CASE_METHOD(Journal, "a session that changes no project file leaves no trace",
                 "[journal][fault10]") {
  project.shell("git add -A && git commit -qm start");
  session.start();
  session.read("a.js");
  session.send(
      session.tool_payload("PostToolUseFailure", "Write",
                           Json::object({{"file_path", project.path("a.js")}, {"content", ""}})));
  session.stop();
  session.end();
  CHECK(project.shell("git status --porcelain").out.empty());
  session.write(".wolf/STATUS.md", "busy\n");
  session.stop();
  CHECK(lines_with("## Session: ") == 0);
}

TEST_CASE_METHOD(Journal, "rows hold no file content", "[journal][fault33]") {
  session.edit("a.js", "'plum-tree'", "process.env.PEAR");
  session.end();
  CHECK(lines_with("| Edited a.js |") == 1);
  CHECK(project.wolf_files_holding("plum-tree").empty());
  CHECK(lines_with("PEAR") == 0);
}

TEST_CASE_METHOD(Journal, "interleaved sessions keep their rows apart", "[journal][fault20]") {
  const Conversation other(project, "session-b");
  for (const std::string turn : {"1", "2"}) {
    Conversation(project, "session-a", "subagent").write("a" + turn, "x");
    other.write("b" + turn, "x");
    session.stop();
    other.stop();
  }
  CHECK(lines_with("## Session: ") == 2);
  CHECK(lines_with("| Created ") == 4);
  CHECK(memory().find("Created a2") < memory().rfind("## Session: "));
  CHECK(memory().find("Created b1") > memory().rfind("## Session: "));
}

TEST_CASE_METHOD(Journal, "rows wait while memory.md is locked", "[journal][fault1]") {
  session.write("b.js", "1");
  {
    const platform::FileLock lock(project.path(".wolf/state/locks/memory.md.lock"), 0);
    REQUIRE(lock);
    CHECK(session.stop().silent());
    CHECK(lines_with("b.js") == 0);
  }
  CHECK_THAT(project.run({"status"}).out, !contains("another openwolf"));
  session.edit("b.js", "1", "2");
  session.stop();
  CHECK(lines_with("Created b.js") == 1);
  CHECK(lines_with("Edited b.js") == 1);
}

TEST_CASE_METHOD(Journal, "a killed Stop neither loses nor doubles a row", "[journal][fault3]") {
  for (int turn = 0; turn < 20; ++turn) {
    session.write("f" + std::to_string(turn) + ".js", "x");
    Process hook = start_hook(session.payload("Stop"));
    platform::sleep_ms(turn);
    hook.kill();
    hook.wait();
  }
  session.stop();
  for (int turn = 0; turn < 20; ++turn) {
    CHECK(lines_with("| Created f" + std::to_string(turn) + ".js |") == 1);
  }
}

TEST_CASE_METHOD(Journal, "rows that the user deleted stay gone", "[journal][fault38]") {
  session.write("b.js", "1");
  session.stop();
  project.remove(memory_path);
  session.write("c.js", "1");
  session.stop();
  CHECK(memory().starts_with("# Memory\n"));
  CHECK(lines_with("b.js") == 0);
  CHECK(lines_with("c.js") == 1);
}

TEST_CASE_METHOD(Journal, "what the user wrote in memory.md is kept", "[journal][fault5][fault6]") {
  const std::string mine = "\xEF\xBB\xBF# Memory\r\n\r\nMy own <private>aside</private> paragraph";
  project.write(memory_path, mine);
  session.write("a|b.js", "1");
  session.stop();
  CHECK(memory().starts_with(mine + "\r\n\r\n## Session: "));
  CHECK(lines_with("| Created a\\|b.js |") == 1);
  CHECK(std::ranges::count(memory(), '\r') == std::ranges::count(memory(), '\n'));
}

TEST_CASE_METHOD(Journal, "rows go above a private block that is never closed",
                 "[journal][fault31]") {
  const std::string open = GENERATE(as<std::string>(), "# Memory\n",
                                    "<private>\na\n</private> shown\n", "`<private>`\n");
  const std::string hidden = "<PRIVATE>\n| x |\n## Session: 1\n**Did:** plum\n";
  project.write(memory_path, open + hidden);
  for (const char* path : {"b.js", "c.js"}) {
    session.write(path, "1");
    session.stop();
  }
  CHECK(memory().starts_with(open));
  CHECK(memory().ends_with(hidden));
  CHECK_THAT(Conversation(project, "next").start().notes,
             contains("c.js, b.js") && !contains("plum"));
}
