// Kinds of fault of docs/testing.md whose tests span several modules.
#include "support/captured.hpp"
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"
#include "support/lived_in.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#ifdef __linux__
#include <sys/inotify.h>
#include <unistd.h>
#endif

using namespace wolf;
using namespace wolf::test;

TEST_CASE_METHOD(LivedIn, "what we do not understand survives scan and update and compaction",
                 "[fault5]") {
  const std::string config = R"({"version": 1, "mine": {"keep": [1, 2]}})";
  project.write(".wolf/config.json", config);
  project.write(".wolf/config.toml", "[retention]\nbuglog_max_entries = 1\n");
  project.write(".wolf/anatomy.md", project.read(".wolf/anatomy.md") + "\nStart with pay.js.\n");
  const std::string older = R"({"error_message": "No file", "timestamp": "2020-01-01", "x": 1.50})";
  const std::string newer = R"({"error_message": "Nor here", "timestamp": "2021-01-01", "y": []})";
  project.write(".wolf/buglog.json", text::format("[{}, {}]", older, newer));

  for (const char* command : {"scan", "update", "doctor"}) {
    project.write(text::format("{}.js", command), "");
    project.succeed({command});
  }

  CHECK(project.read(".wolf/config.json") == config);
  CHECK_THAT(project.read(".wolf/anatomy.md"), contains("\nStart with pay.js.\n"));
  CHECK_THAT(project.read(".wolf/buglog.json"), contains(newer));
  CHECK_THAT(project.read(".wolf/buglog-archive.json"), contains(older));
}

TEST_CASE("no agent is ever told to allow a call or to change its input", "[fault14][fault18]") {
  const std::string agent = GENERATE("claude", "codex", "gemini");
  const Project project;
  project.succeed({"init", "--agent", agent});
  project.succeed({"remember", "Ports start at 8080."});
  const Captured session(project, agent);

  std::string replies;
  // Twice, since the names sort a session's start after its calls.
  for (int round = 0; round < 2; ++round) {
    for (const std::string& name : session.names()) {
      replies += session.play(name).dump();
    }
  }

  CHECK_THAT(replies, contains("Ports start at 8080.") || contains("cerebrum.md"));
  CHECK_THAT(replies, !contains("\"allow\"") && !contains("\"approve\"") &&
                          !contains("updatedInput") && !contains("tool_input"));
}

TEST_CASE_METHOD(LivedIn, "an edit of one long hex string passes every hook", "[fault15]") {
  const std::string hex = repeated("0123456789abcdef", 6400);
  const Conversation agent(project);

  CHECK(agent.edit("pay.js", "chargeCard() {}", "f() { '" + hex + "'; eval(x) }").denied());
  CHECK_FALSE(agent.edit("pay.js", "chargeCard() {}", "f() { '" + hex + "' }").denied());
  agent.read("pay.js");
  agent.shell("echo " + hex, hex, 1);
  agent.prompt(hex);
  agent.stop();

  CHECK_THAT(project.read(".wolf/memory.md"), contains("Edited pay.js"));
  CHECK(problems().empty());
}

TEST_CASE_METHOD(LivedIn, "no edit logs a bug", "[fault23]") {
  const std::string bugs = project.read(".wolf/buglog.json");
  const Conversation agent(project);

  agent.edit("pay.js", "value1 =", "amount =");
  agent.edit("pay.js", "chargeCard() {}", "chargeCard() { try { pay(); } catch { retry(); } }");
  agent.shell("npm test", "TypeError: pay is not a function", 1);
  agent.edit("pay.js", "pay();", "pay?.();");
  agent.stop();
  agent.end();

  CHECK(project.read(".wolf/buglog.json") == bugs);
}

TEST_CASE_METHOD(LivedIn, "a hook in a subfolder finds its project", "[fault25]") {
  project.write("src/deep/package.json", "{}");
  const Json input = Json::object({{"file_path", "a.js"}, {"content", "eval(x)"}});
  const Json payload = Conversation(project)
                           .tool_payload("PreToolUse", "Write", input)
                           .set("cwd", project.path("src/deep"));

  CHECK_THAT(project.run({"hook", "claude"}, payload.dump(), "src/deep").out,
             contains("src/deep/a.js") && contains("No eval"));
  CHECK_FALSE(project.exists("src/deep/.wolf"));
}

TEST_CASE_METHOD(LivedIn, "two projects of one name and one user share nothing", "[fault26]") {
  Project namesake(Project::Files{{"pay.js", source_text("Plays a tune", 60)}});
  namesake.environment["HOME"] = project.home();
  namesake.init();
  const Conversation agent(namesake, "first");

  CHECK_THAT(agent.start().notes, !contains("No eval") && !contains("walruses"));
  CHECK_THAT(agent.read("pay.js", 2, 3).notes, contains("Plays a tune"));
  CHECK_FALSE(agent.write("a.js", "eval(x)").denied());
  CHECK(namesake.succeed({"recall", "zebras walruses", "--json"}).json()["local"].empty());
  CHECK(namesake.succeed({"report", "--json"}).json()["writes"] == 1);
  CHECK(report()["writes"] == 1);
}

TEST_CASE("each of 20000 files is indexed and accounted for", "[fault29]") {
  const Project project;
  project.init();
  project.shell("for d in $(seq 100); do mkdir $d && (cd $d && touch $(seq -f %g.txt 200)); done");

  project.succeed({"scan"});

  CHECK_THAT(project.read(".wolf/anatomy.md"), contains("Files: 2000") && contains("summarised"));
  CHECK_THAT(project.succeed({"find", "99/200.txt"}).out, contains("99/200.txt"));
  CHECK(project.succeed({"scan", "--json"}).json()["files"].integer() >= 20'000);
}

#ifdef __linux__
TEST_CASE("an ignored folder is not walked", "[fault30]") {
  const Project project({{".gitignore", "out/\n"}, {"out/deep/a.js", ""}, {"src/deep/a.js", ""}});
  const auto is_opened_by_a_scan = [&](const std::string& folder) {
    const platform::Descriptor watcher(inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
    REQUIRE(inotify_add_watch(watcher.number(), project.path(folder).c_str(), IN_OPEN) >= 0);
    project.init();
    project.succeed({"scan"});
    std::string events(4096, '\0');
    return read(watcher.number(), events.data(), events.size()) > 0;
  };

  CHECK_FALSE(is_opened_by_a_scan("out"));
  CHECK(is_opened_by_a_scan("src"));
}
#endif
