#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/locations.hpp"
#include "util/platform/clock.hpp"
#include "util/text/strings.hpp"

#include <random>

using namespace wolf;
using namespace wolf::test;

namespace {

void check_silent(const Run& run) {
  CHECK(run.exit_code == 0);
  CHECK(run.out.empty());
  CHECK(run.err.empty());
}

Json write_input(const std::string& path, const std::string& content) {
  return Json::object({{"file_path", path}, {"content", content}});
}

} // namespace

TEST_CASE("a hook takes any input in silence", "[hook][fault13]") {
  const Project project;
  if (GENERATE(true, false)) {
    project.init();
  }
  for (const std::string& input :
       {std::string(), std::string("{"), std::string("null"), std::string("[1]"),
        std::string("\xFF\0x", 3), std::string(100'000, '['),
        std::string(
            R"({"hook_event_name": "PreToolUse", "tool_name": "Read", "tool_input": 7})")}) {
    check_silent(project.run({"hook", "claude"}, input));
  }
  check_silent(project.run({"hook"}));
  check_silent(project.run({"hook", "nobody", "--what"}, "{}"));
}

TEST_CASE("a hook outside a project creates nothing", "[hook][fault10][fault13]") {
  const Project project;
  CHECK(Conversation(project).start().silent());
  CHECK(project.snapshot().empty());
}

TEST_CASE("rules hold where no state can be written", "[hook][fault13]") {
  const Project project(Project::Files{{"big.js", source_text("Big.", 200)}});
  project.init();
  project.succeed({"remember", "No eval", "--forbid", "eval("});
  // Permissions do not stop root, and a link in its place is refused all the same.
  project.shell("rm -r .wolf/state && mkdir ../elsewhere && ln -s ../../elsewhere .wolf/state");
  const Conversation session(project);
  CHECK(session.write("a.js", "eval(x)").denied());
  CHECK_FALSE(session.read("big.js").denied());
  CHECK_FALSE(session.read("big.js").denied());
  CHECK(session.stop().silent());
  CHECK(project.snapshot(project.scratch() + "/elsewhere").empty());
  CHECK_THAT(project.succeed({"status"}).out, contains("cannot be written"));
}

TEST_CASE("rules hold when the session log cannot be made", "[hook][fault13]") {
  const Project project;
  project.init();
  project.succeed({"remember", "No eval", "--forbid", "eval("});
  project.write(".git/openwolf/top/sessions", "in the way");
  CHECK(Conversation(project).write("a.js", "eval(x)").denied());
  CHECK_THAT(project.succeed({"status"}).out, contains("not recorded"));
}

TEST_CASE("a payload of 64 MB is handled and a larger one is noted", "[hook][fault15]") {
  const Project project;
  project.init();
  project.succeed({"remember", "No eval", "--forbid", "eval("});
  const Conversation session(project);
  const auto payload_of = [&](size_t size) {
    std::string payload =
        session.tool_payload("PreToolUse", "Write", write_input("a.js", "@ eval(x)")).dump();
    return payload.replace(payload.find('@'), 1, std::string(size - payload.size() + 1, 'f'));
  };
  CHECK_THAT(project.run({"hook", "claude"}, payload_of(64U << 20U)).out, contains("No eval"));
  check_silent(project.run({"hook", "claude"}, payload_of((64U << 20U) + 1)));
  CHECK_THAT(project.succeed({"status"}).out, contains("64 MB"));
}

TEST_CASE("a payload with a BOM or half an emoji is still guarded", "[hook][fault6][fault17]") {
  const Project project;
  project.init();
  project.succeed({"remember", "No eval", "--forbid", "eval("});
  const std::string payload =
      Conversation(project)
          .tool_payload("PreToolUse", "Write", write_input("a.js", "@ eval(x)"))
          .dump();
  const Run run =
      project.run({"hook", "claude"},
                  std::string(text::bom) + text::replace_all(payload, "@", "\\ud83d\xFF") + "\r\n");
  CHECK(run.json()["hookSpecificOutput"]["permissionDecision"] == "deny");
}

TEST_CASE("64 parallel hooks record 64 events", "[hook][fault1]") {
  const Project project;
  project.init();
  const Conversation session(project);
  std::vector<Process> hooks;
  for (int index = 0; index < 64; ++index) {
    const std::string path = "file" + std::to_string(index) + ".js";
    project.write(path, "x");
    hooks.push_back(
        project.start({"hook", "claude"},
                      session.tool_payload("PostToolUse", "Write", write_input(path, "x")).dump()));
  }
  for (Process& hook : hooks) {
    check_silent(hook.wait());
  }
  CHECK(project.succeed({"report", "--json"}).json()["writes"] == 64);
}

TEST_CASE("a hook killed at any point leaves every file whole", "[hook][fault3]") {
  const Project project;
  project.init();
  const Conversation session(project);
  std::mt19937 random(3);
  const int64_t start = platform::monotonic_ns();
  session.stop();
  const auto life_ns = static_cast<uint64_t>(platform::monotonic_ns() - start);
  for (int round = 0; round < 100; ++round) {
    session.write("file" + std::to_string(round) + ".js", source_text("A file.", 3));
    Process hook = project.start({"hook", "claude"}, session.payload("Stop").dump());
    const int64_t until = platform::monotonic_ns() + static_cast<int64_t>(random() % life_ns);
    while (platform::monotonic_ns() < until) {
    }
    hook.kill();
    hook.wait();
    REQUIRE(Json::parse(project.read(".wolf/token-ledger.json"))["sessions"].is_array());
    REQUIRE(project.read(".wolf/memory.md").ends_with('\n'));
    REQUIRE(project.read(".wolf/anatomy.md").ends_with('\n'));
  }
  session.stop();
  CHECK(project.succeed({"report", "--json"}).json()["writes"] == 100);
  CHECK(text::split(project.read(".wolf/memory.md"), '\n').size() > 100);
  CHECK(project.run({"scan", "--check"}).exit_code == 0);
  CHECK(project.succeed({"status", "--json"}).json()["problems"] == Json::array());

  project.write(".wolf/memory.md.0123abcd.tmp", "left by a kill");
  project.write(".git/openwolf/top/handoffs.json.0123abcd.tmp", "left by a kill");
  project.write(".wolf/mine.tmp", "the user's");
  project.shell("touch -t 202001010000 .wolf/*.tmp .git/openwolf/top/*.tmp");
  Conversation(project, "next").start();
  CHECK_FALSE(project.exists(".wolf/memory.md.0123abcd.tmp"));
  CHECK_FALSE(project.exists(".git/openwolf/top/handoffs.json.0123abcd.tmp"));
  CHECK(project.exists(".wolf/mine.tmp"));
}

TEST_CASE("a torn record blocks no later one", "[hook][fault4]") {
  const Project project(Project::Files{{"a.js", "x\n"}});
  project.init();
  const Conversation session(project);
  session.read("a.js");
  const std::string log = ".git/openwolf/top/sessions/claude.session-a.log";
  project.write(log, project.read(log) + "\n\n\nevent\t\tafter_read\t[17,{\"files\":[{\"pa");
  session.read("a.js");
  CHECK(project.succeed({"report", "--json"}).json()["reads"] == 2);
}

TEST_CASE("every captured Claude Code payload gives the right event", "[hook][claude]") {
  const std::map<std::string, std::string> events = {
      {"pre-read", "before_read"},        {"pre-subagent-read", "before_read"},
      {"post-read", "after_read"},        {"post-subagent-read", "after_read"},
      {"pre-edit", "before_write"},       {"pre-write", "before_write"},
      {"post-edit", "after_write"},       {"post-write", "after_write"},
      {"pre-shell", "before_shell"},      {"post-shell", "after_shell"},
      {"session-start", "session_start"}, {"session-end", "session_end"},
      {"user-prompt", "prompt"},          {"stop", "turn_end"},
      {"pre-compact", "compaction"},      {"subagent-start", "subagent_start"}};
  const Project project;
  project.init();
  for (const auto& [path, payload] : project.snapshot(source_path("tests/payloads/claude"))) {
    const std::string name = path.substr(path.rfind('/') + 1);
    if (!name.ends_with(".json")) {
      continue;
    }
    CAPTURE(name);
    project.remove(".wolf/state/fired");
    const Run run = project.run({"hook", "claude"},
                                text::replace_all(payload, "\"/project", "\"" + project.root()));
    Project::Files expected;
    for (const auto& [prefix, event] : events) {
      if (name.starts_with(prefix)) {
        expected[".wolf/state/fired/claude." + event] = "";
      }
    }
    CHECK(project.snapshot(".wolf/state/fired") == expected);
    CHECK((run.out.empty() || run.json()["hookSpecificOutput"]["hookEventName"] ==
                                  Json::parse(payload)["hook_event_name"]));
  }
}
