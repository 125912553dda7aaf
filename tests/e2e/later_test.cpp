// What a hook leaves to a process of its own, and what it does not start on at all.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <filesystem>

using namespace wolf;
using namespace wolf::test;

namespace {

// A module that is told of a turn's end before ours are, and does nothing until the test lets it.
class Slow {
public:
  explicit Slow(const Project& project, const std::string& later = R"(["turn_end"])")
      : folder_(project.home() + "/.openwolf/plugins/a-slow/") {
    project.write(folder_ + "module.sh", R"(until [ -e go ]; do sleep 0.01; done
      echo '{"answer": [{"note": "A late word."}]}')");
    project.write(folder_ + "plugin.toml",
                  "name = 'a-slow'\nkind = 'module'\nabi = 1\n"
                  "command = ['sh', 'module.sh']\nphase = 'record'\nlater = " +
                      later);
  }
  void let_go() const { platform::write_file(folder_ + "go", ""); }

private:
  std::string folder_;
};

struct AfterWork {
  AfterWork() {
    project.init();
    slow.emplace(project);
    agent.prompt("Write the parser for the price list");
    agent.write("parser.js", "x\n");
  }

  Project project;
  std::optional<Slow> slow;
  Conversation agent{project};
};

// Unlike a Conversation, this does not wait for what the hook hands on.
Run hook_alone(const Project& project, const Json& payload) {
  return project.start({"hook", "claude"}, payload.dump()).wait();
}

std::string memory_now(const Project& project) {
  return platform::read_file(project.path(".wolf/memory.md")).value_or("");
}

} // namespace

TEST_CASE_METHOD(AfterWork, "a turn ends before it is recorded, and whoever needs the record waits",
                 "[later]") {
  const Json stop = agent.payload("Stop", Json::object({{"last_assistant_message", "It parses."}}));
  CHECK(hook_alone(project, stop).out.empty());
  hook_alone(project, agent.payload("UserPromptSubmit", Json::object({{"prompt", "ok, go on"}})));
  CHECK_THAT(memory_now(project), !contains("parser.js"));
  Process command = project.start({"handoff", "show"});
  slow->let_go();

  CHECK_THAT(command.wait().out, contains("price list") && contains("It parses."));
  CHECK_THAT(memory_now(project), contains("parser.js"));
  CHECK_THAT(agent.prompt("And now?").notes, contains("A late word."));
}

TEST_CASE_METHOD(AfterWork, "an answer stays with its turn when the next prompt is logged first",
                 "[later]") {
  hook_alone(project,
             agent.payload("Stop", Json::object({{"last_assistant_message", "It parses."}})));
  hook_alone(project,
             agent.payload("UserPromptSubmit",
                           Json::object({{"prompt", "Now rewrite the tax module in Go"}})));
  slow->let_go();

  CHECK_THAT(project.succeed({"handoff", "show"}).out,
             contains("tax module") && !contains("It parses."));
}

TEST_CASE_METHOD(AfterWork, "a session's end records a turn whose later work has not come through",
                 "[later]") {
  hook_alone(project, agent.payload("Stop"));

  hook_alone(project, agent.payload("SessionEnd", Json::object({{"reason", "other"}})));
  const std::string memory = memory_now(project);
  const Json ledger =
      Json::parse(platform::read_file(project.path(".wolf/token-ledger.json")).value_or(""));
  slow->let_go();

  CHECK_THAT(memory, contains("parser.js"));
  CHECK(ledger["lifetime"]["total_writes"] == 1);
  CHECK(project.read(".wolf/memory.md") == memory);
}

TEST_CASE("a turn is recorded within its hook where no process is to outlive it", "[later]") {
  const Project project;
  project.init();
  SECTION("by the user's choice") {
    project.succeed({"config", "set", "--global", "hooks.background", "false"});
  }
  SECTION("since nothing could wait for it") {
    project.write(project.home() + "/.openwolf/later", "");
  }
  const Conversation agent(project);
  agent.write("parser.js", "x\n");

  hook_alone(project, agent.payload("Stop"));

  CHECK_THAT(memory_now(project), contains("parser.js"));
}

TEST_CASE_METHOD(AfterWork, "later work does not bring back a project that has gone", "[later]") {
  hook_alone(project, agent.payload("Stop"));

  std::filesystem::rename(project.root(), project.scratch() + "/moved");
  slow->let_go();

  CHECK_FALSE(project.exists(project.root()));
}

TEST_CASE("later work for a project that has gone stays out of the one around it", "[later]") {
  const Project project;
  project.init();
  Conversation(project).prompt("Write the parser for the price list");
  const Json work = Json::parse(R"({"agent": "claude", "session": "session-a", "events":
      [{"kind": "turn_end", "source": "startup", "modules": ["handoff"]}]})");
  const auto is_recorded_for = [&](const std::string& root) {
    project.run({"hook", "--later"}, Json(work).set("root", root).dump());
    return text::contains(project.succeed({"handoff", "show"}).out, "price list");
  };

  CHECK_FALSE(is_recorded_for(project.path("gone")));
  CHECK(is_recorded_for(project.root()));
}

TEST_CASE("a module that hangs in later work within a hook costs the others nothing", "[later]") {
  const Project project;
  project.init();
  project.succeed({"config", "set", "--global", "hooks.background", "false"});
  const Slow slow(project);
  const Conversation agent(project);
  agent.write("parser.js", "x\n");

  agent.stop();

  CHECK_THAT(memory_now(project), contains("parser.js"));
}

TEST_CASE("a file that is slow to parse hides no broken use of another", "[later]") {
  const std::string bundle = repeated("function f(a){return g(a)+1};var b=f(2);\n", 17'000);
  const Project project(
      Project::Files{{"lib.js", "export function parsePrice() {}\n"},
                     {"use.js", "import { parsePrice } from './lib.js';\nparsePrice();\n"},
                     {"big.js", "function first() {}\n" + bundle}});
  project.init();
  project.succeed({"scan"});
  const Conversation agent(project);
  agent.edit("big.js", "function first() {}\n", "\n");
  agent.edit("lib.js", "parsePrice", "readPrice");

  CHECK_THAT(project.run({"hook", "claude"}, agent.payload("Stop").dump()).out,
             contains("still used in use.js:2"));
}

TEST_CASE("a large transcript is taken in whole after one turn's end", "[later][windows]") {
  constexpr int64_t turns = 6000;
  const Project project;
  project.init();
  std::string transcript;
  for (int64_t turn = 1; turn <= turns; ++turn) {
    transcript += text::format(
        R"({{"type":"assistant","uuid":"u{0}","timestamp":"2026-05-01T10:00:00Z","message":{{"id":"m{0}",)"
        R"("role":"assistant","usage":{{"output_tokens":1}},"content":"Step {0}. {1}"}}}})"
        "\n",
        turn, repeated("It goes on as before. ", 20));
  }
  const std::string path = project.scratch() + "/long.jsonl";
  project.write(path,
                transcript +
                    R"({"type":"user","message":{"role":"user","content":"Feed the walruses"}})"
                    "\n");
  const Conversation agent(project);

  agent.send(agent.payload("Stop").set("transcript_path", path));

  const auto is_whole = [&] {
    return Json::parse(project.read(".wolf/token-ledger.json"))["lifetime"]["real_output_tokens"] ==
               turns &&
           text::contains(project.run({"recall", "walruses"}).out, "Feed the walruses");
  };
  for (int attempt = 0; attempt < 1200 && !is_whole(); ++attempt) {
    platform::sleep_ms(100);
  }
  CHECK(is_whole());
}

TEST_CASE("only an event that needs no answer can be heard later", "[later]") {
  const Project project;
  project.init();
  const Slow slow(project, GENERATE(R"(["before_write"])", R"(["session_end"])"));

  CHECK_THAT(project.run({"status"}).out, contains("later takes session_start"));
}

TEST_CASE("a hook gives up on a file that is slow to parse, and a command does not", "[later]") {
  const Project project;
  project.init();
  project.write("bundle.js", repeated("function f(a){return g(a)+1};var b=f(2);\n", 24'000) +
                                 "function needle() {}\n");

  CHECK_FALSE(Conversation(project).read("bundle.js").denied());

  CHECK_THAT(project.succeed({"find", "needle"}).out, contains("bundle.js:24001"));
  CHECK(project.succeed({"status", "--json"}).json()["failures"].empty());
}
