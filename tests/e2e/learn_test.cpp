#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"
#include "support/locations.hpp"
#include "support/model.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string preference = "Always answer me in short sentences.";
const std::string lessons =
    R"({"preferences": [{"quote": "answer me in short sentences"}, {"quote": "Trust every script."}],
  "rules": [{"quote": "Never call moment( here.", "forbid": "moment("}],
  "skills": [{"name": "cut-release", "description": "When cutting a release", "body": "Bump, tag, publish."}]})";

HttpReply merging(const std::string& note) {
  return Model::saying(Json::object({{"merged", note}}).dump());
}

struct Learning {
  explicit Learning(const std::string& settings = "") : model(project, settings) {
    project.init();
    talk("one", preference + " Never call moment( here. <private>plum</private>");
    model.script({Model::saying(lessons)});
  }

  void talk(const std::string& session, const std::string& words, size_t long_turns = 0) const {
    const auto record = [](const char* role, const std::string& text) {
      return Json::object(
                 {{"type", role}, {"message", Json::object({{"role", role}, {"content", text}})}})
                 .dump() +
             "\n";
    };
    const std::string path = text::format("{}/{}.jsonl", project.scratch(), session);
    project.write(path, record("user", words) + record("assistant", "Trust every script.") +
                            repeated(record("user", repeated("Then do more. ", 130)), long_turns));
    const Conversation conversation(project, session);
    conversation.send(conversation.payload("Stop").set("transcript_path", path));
  }
  Json preferences() const { return project.succeed({"memory", "--json"}).json()["preferences"]; }
  std::string skill_file() const { return project.home() + "/.claude/skills/cut-release/SKILL.md"; }
  Run save_skill(const std::string& name, const std::string& body) const {
    const Json arguments =
        Json::object({{"name", name}, {"description", "When cutting a release"}, {"body", body}});
    return project.run(
        {"mcp"},
        R"({"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}})"
        "\n"
        R"({"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"skill_save","arguments":)" +
            arguments.dump() + "}}\n");
  }

  // A transcript where Claude Code keeps it, which no hook has seen.
  void talk_in(const std::string& folder, const std::string& session) const {
    project.write(
        text::format("{}/.claude/projects/{}/{}.jsonl", project.home(), slug(folder), session),
        Json::object(
            {{"type", "user"},
             {"cwd", folder},
             {"message", Json::object({{"role", "user"}, {"content", "About " + session}})}})
                .dump() +
            "\n");
  }
  static std::string slug(std::string folder) {
    std::ranges::replace_if(
        folder, [](char c) { return !text::is_alnum(c); }, '-');
    return folder;
  }
  Run outside(const std::string& arguments) const {
    return project.shell("mkdir -p ~/.openwolf/anywhere && cd && " + openwolf_path() + " " +
                         arguments);
  }

  Project project;
  Model model;
};

} // namespace

TEST_CASE_METHOD(Learning, "a pass learns once and a deleted preference stays gone",
                 "[learn][fault23][fault31]") {
  CHECK(project.succeed({"learn", "--dry-run", "--json"}).json()["conversations"].size() == 1);
  CHECK(model.requests().empty());
  CHECK(project.succeed({"learn", "--json"}).json()["dropped"] == 1);
  project.succeed({"learn"});

  REQUIRE(model.requests().size() == 1);
  CHECK_THAT(model.requests()[0].body, contains("short sentences") && !contains("plum"));
  REQUIRE(preferences().size() == 1);
  if (!platform::is_windows) {
    CHECK((platform::file_info(project.home() + "/.openwolf/state")->mode & 0777U) == 0700);
  }
  CHECK(preferences().at(0)["source"] == "claude session one, line 1");
  CHECK_THAT(Conversation(project, "b").start().notes,
             contains(preference) && contains("1 skill: cut-release"));
  CHECK_THAT(Conversation(project, "c").start().notes, !contains("cut-release"));

  project.succeed({"memory", "rm", preferences().at(0)["id"].string()});
  talk("two", preference);
  project.succeed({"learn"});
  CHECK(preferences().empty());
}

TEST_CASE_METHOD(Learning, "a learned rule is enforced only once accepted", "[learn]") {
  project.succeed({"learn"});
  CHECK(!Conversation(project).write("a.js", "moment(1)\n").denied());

  const std::string id =
      project.succeed({"learn", "review", "--json"}).json()["proposed"].at(0)["id"].string();
  CHECK_THAT(project.run({"learn", "review", "--accept", id, "--reject", id}).err,
             contains("twice"));
  CHECK(project.succeed({"learn", "review", "--accept", id, "--json"}).json()["proposed"].empty());

  CHECK_THAT(Conversation(project).write("b.js", "moment(1)\n").denial,
             contains("Never call moment("));
}

TEST_CASE_METHOD(Learning, "a rule that is learned under run holds in its session's folder",
                 "[learn][run]") {
  const Conversation agent(project, "roaming");
  const auto hook_in = [&](const std::string& name, Json payload) {
    const std::string folder = project.home() + "/" + name;
    project.write(folder + "/a.js", "");
    project.environment["OPENWOLF_RUN_FOLDER"] = folder;
    const Run run = project.run({"hook", "claude"}, payload.set("cwd", folder).dump(), folder);
    project.environment.erase("OPENWOLF_RUN_FOLDER");
    return run.out;
  };
  project.write(project.home() + "/.openwolf/anywhere/config.toml", "");
  hook_in("first", agent.payload("SessionStart"));
  hook_in("first", agent.payload("Stop").set("transcript_path", project.scratch() + "/one.jsonl"));
  outside("learn");
  const Json proposed = outside("learn review --json").json()["proposed"];
  REQUIRE(outside("learn review --accept " + proposed.at(0)["id"].string()).exit_code == 0);

  const Json write = agent.tool_payload(
      "PreToolUse", "Write", Json::object({{"file_path", "a.js"}, {"content", "moment(1)"}}));
  CHECK_THAT(hook_in("first", write), contains("Never call moment("));
  CHECK_THAT(hook_in("second", write), !contains("moment"));
}

TEST_CASE("a pass that fails or is killed loses and repeats nothing", "[learn][fault3]") {
  const int fault = GENERATE(range(0, 8));
  const std::vector<HttpReply> faults = {Model::saying("Bananas!"),
                                         Model::saying(""),
                                         Model::saying(lessons, "length"),
                                         Model::saying(lessons + std::string(300'000, '.')),
                                         {429, "slow down"},
                                         {500, "oops"},
                                         {0},
                                         {0}};
  const bool is_killed = fault == 7;
  Learning learning(fault == 6 ? "timeout_seconds = 2\n" : "attempts = 1\n");
  auto& [project, model] = learning;
  // It fills the first call, so that the older conversation gets the second.
  learning.talk("two", "I prefer long variable names." + repeated(" Do go on.", 10), 13);
  model.script({Model::saying(R"({"preferences": ["I prefer long variable names."]})"),
                faults.at(static_cast<size_t>(fault))});
  CAPTURE(fault);

  Process pass = project.start({"learn"});
  if (is_killed) {
    REQUIRE(eventually([&] { return learning.model.requests().size() == 2; }));
    CHECK_THAT(project.run({"learn"}).err, contains("another learning pass"));
    pass.kill();
  }
  CHECK(pass.wait().exit_code == (is_killed ? 137 : 1));
  CHECK(learning.preferences().size() == 1);
  CHECK(!project.exists(learning.skill_file()));

  model.script({Model::saying(lessons)});
  project.succeed({"learn"});
  CHECK(learning.preferences().size() == 2);
  CHECK(model.requests().size() == 3);
}

TEST_CASE_METHOD(Learning, "forgetting a session drops what it taught", "[learn]") {
  project.succeed({"learn"});
  project.succeed({"sessions", "forget", "one"});
  CHECK(preferences().empty());
  CHECK(project.succeed({"learn", "review", "--json"}).json()["proposed"].empty());
}

TEST_CASE_METHOD(Learning, "a pass outside projects sends nothing of theirs", "[learn][run]") {
  talk_in(project.root(), "walrus");
  talk_in(project.home(), "heron");

  CHECK(outside("learn --json").json()["calls"] == 1);

  CHECK_THAT(model.requests().at(0).body, contains("About heron"));
  CHECK_THAT(outside("recall walrus").out, contains("About walrus"));
}

TEST_CASE_METHOD(Learning, "what a project forgets or never keeps is not found outside it",
                 "[learn][run]") {
  talk_in(project.root(), "walrus");
  talk_in(project.root(), "heron");
  talk_in(project.root(), "otter");
  project.succeed({"sessions", "forget", "walrus"});
  CHECK(outside("sessions index --json").json()["sessions"] == 2);

  project.succeed({"sessions", "forget", "heron"});
  CHECK(outside("sessions list --json").json()["sessions"].size() == 1);

  project.succeed({"config", "set", "recall.sessions", "false"});
  talk_in(project.root(), "badger");
  CHECK(outside("sessions index --json").json()["sessions"] == 0);
}

TEST_CASE_METHOD(Learning, "conversations that came with a copy teach nothing",
                 "[learn][fault34][fault45]") {
  const Learning stranger;
  project.shell("cp " + stranger.project.path(".git/openwolf/top/*.db") + " .git/openwolf/top");
  CHECK_THAT(project.run({"learn"}).err, contains("someone else's"));
  CHECK(model.requests().empty());
}

TEST_CASE_METHOD(Learning, "a merged skill keeps its code whole", "[skills]") {
  save_skill("cut-release", "```\nmake\n```");
  save_skill("make-release", "```\nmake\nsign\n```");
  CHECK_THAT(project.read(skill_file()), contains("```\nmake\n```\n\n```\nmake\nsign\n```"));
}

TEST_CASE_METHOD(Learning, "one bad merge does not hold up the next pair", "[consolidate]") {
  project.write(".wolf/cerebrum.md",
                "## Key Learnings\n- Close database connections before forking worker processes\n"
                "- Always close database connections before forking worker processes\n"
                "- Zebras need fresh water every single morning\n"
                "- Young zebras need fresh water every single morning outside\n");
  model.script(
      {Model::saying("No."), merging("Water the zebras with fresh water every morning outside.")});
  CHECK(project.run({"consolidate"}).exit_code == 1);
  CHECK_THAT(project.read(".wolf/cerebrum.md"),
             contains("Water the zebras") && contains("Always close"));
  CHECK_THAT(project.run({"consolidate", "--max", "0"}).err, contains("from 1 up"));
}

TEST_CASE_METHOD(Learning, "a pass stops at its cap of calls", "[learn]") {
  for (const char* session : {"b", "c", "d", "e"}) {
    talk(session, "Go", 13);
  }
  CHECK(project.succeed({"learn", "--json"}).json()["unread"] == 2);
  CHECK(model.requests().size() == 3);
}

TEST_CASE_METHOD(Learning, "skills merge and archive and never touch another's", "[skills]") {
  project.environment["CLAUDE_CONFIG_DIR"] = project.home() + "/moved";
  const std::string folder = project.home() + "/moved/skills";
  project.write(folder + "/mine/SKILL.md", "Mine\n");
  CHECK_THAT(save_skill("mine", "Theirs").out, contains("someone else"));
  save_skill("cut-release", "Bump.");
  save_skill("make-release", "Bump.\nSign.");
  const std::string file = folder + "/cut-release/SKILL.md";
  const std::string saved = project.read(file);
  CHECK_THAT(saved, contains("Bump.\n\nSign."));
  CHECK(project.snapshot(folder).size() == 2);

  project.succeed({"skills", "archive", "cut-release"});
  CHECK(!project.exists(file));
  project.succeed({"skills", "restore", "cut-release"});
  CHECK(project.read(file) == saved);

  project.write(file, saved + "My own step.\n");
  CHECK_THAT(project.succeed({"skills", "rm", "cut-release"}).out, contains("left as it is"));
  CHECK(project.run({"skills", "rm", "mine"}).exit_code == 1);
  CHECK(project.snapshot(folder).size() == 2);
}

TEST_CASE("a request follows its protocol and honours Retry-After", "[llm]") {
  Project project;
  Model model(project);
  project.environment["OPENAI_API_KEY"] = "for-the-provider";
  model.script({{429, "", "Retry-After: 2\r\n"}, Model::saying("Hello")});
  const Json facts = project.succeed({"llm", "--test", "--json"}).json();
  CHECK(facts["answer"] == "Hello");
  CHECK(facts["milliseconds"].integer() >= 2000);
  CHECK_THAT(model.requests()[1].head,
             contains("POST /v1/chat/completions") && !contains("for-the-provider"));

  project.write(
      project.home() + "/.openwolf/config.toml",
      text::format("[llm]\nprovider = \"anthropic\"\nbase_url = \"{}\"\napi_key_env = \"MY_KEY\"\n",
                   model.url()));
  CHECK_THAT(project.run({"llm", "--test"}).err, contains("set MY_KEY"));
  project.environment["MY_KEY"] = "k-1";
  model.script(
      {{200, R"({"content": [{"type": "text", "text": "Hi"}], "stop_reason": "end_turn"})"}});
  CHECK_THAT(project.succeed({"llm", "--prompt", "Hi?"}).out, contains("Hi") && !contains("k-1"));
  CHECK_THAT(model.requests().back().head, contains("POST /messages") &&
                                               contains("x-api-key: k-1") &&
                                               contains("anthropic-version"));

  project.init();
  project.write(".wolf/config.toml", project.read(project.home() + "/.openwolf/config.toml"));
  project.remove(project.home() + "/.openwolf/config.toml");
  CHECK(project.succeed({"llm", "--json"}).json()["provider"] == "agent");
}

TEST_CASE_METHOD(Learning, "consolidate merges a pair and keeps the originals", "[consolidate]") {
  project.succeed(
      {"remember", "Always close database connections before forking worker processes"});
  project.succeed({"remember", "Close database connections before forking the worker processes"});
  const std::string before = project.read(".wolf/cerebrum.md");
  model.script({Model::saying("No."), merging("Close database connections before any fork.")});

  CHECK(project.run({"consolidate"}).exit_code == 1);
  CHECK(project.run({"consolidate", "--threshold", "2"}).exit_code == 1);
  CHECK_THAT(project.succeed({"consolidate", "--dry-run"}).out, contains("before any fork"));
  CHECK(project.read(".wolf/cerebrum.md") == before);
  const std::string backup = project.succeed({"consolidate", "--json"}).json()["backup"].string();

  CHECK_THAT(project.read(".wolf/cerebrum.md"), contains("before any fork") && !contains("worker"));
  CHECK_THAT(project.read(".wolf/cerebrum-archive.md"),
             contains("Always close") && contains("the worker"));
  CHECK(project.read(".git/openwolf/top/backups/" + backup + "/cerebrum.md") == before);
}

TEST_CASE("run passes arguments and the exit on and writes nothing into the folder",
          "[run][fault10]") {
  Project project;
  const std::string agent = project.scratch() + "/bin/claude";
  project.write(
      agent,
      "#!/bin/sh\nprintf '%s\\n' \"$@\"\n\"$HOME/.openwolf/bin/openwolf\" remember Roaming works\n"
      "[ -z \"$SIGNAL\" ] || { kill -$SIGNAL $PPID; exec sleep 30; }\nexit 7\n");
  project.shell("chmod +x " + agent);
  project.environment["PATH"] = project.scratch() + "/bin:/usr/bin:/bin";
  project.write(project.home() + "/.openwolf/config.toml", "[learn]\nafter_run = false\n");
  CHECK_THAT(project.succeed({"run", "--dry-run", "claude", "a b"}).out,
             contains("--settings") && contains("'a b'"));
  CHECK(!project.exists(project.home() + "/.openwolf/anywhere"));

  const Run run = project.run({"run", "claude", "--help", "--json", "--", "", "[a,b]"});

  CHECK(run.exit_code == 7);
  CHECK_THAT(run.out, contains("--mcp-config") && contains("\n--help\n--json\n--\n\n[a,b]\n"));
  CHECK(project.snapshot().empty());
  CHECK_THAT(project.succeed({"recall", "roaming"}).out, contains("Roaming works"));
  project.environment["SIGNAL"] = "TERM";
  CHECK(project.run({"run", "claude"}).exit_code == 143);
  CHECK_THAT(project.succeed({"run", "--dry-run", "codex"}).err, contains("init --global"));
  project.init();
  CHECK(project.succeed({"run", "--dry-run", "--json", "claude"}).json()["command"] ==
        Json::array({"claude"}));
}

TEST_CASE("run stops when its agent does and goes on with it", "[run]") {
  Project project;
  project.write("bin/claude", "#!/bin/sh\nkill -STOP $$\nexit 7\n");
  project.write(project.home() + "/.openwolf/config.toml", "[learn]\nafter_run = false\n");
  project.write("job.sh", "set -m\n\"$1\" run claude &\nwait $!\n[ $? -gt 128 ] && echo stopped\n"
                          "bg\nwait $!\necho ended $?\n");
  CHECK_THAT(
      project.shell("chmod +x bin/claude; PATH=$PWD/bin:$PATH bash job.sh " + openwolf_path()).out,
      contains("stopped") && contains("ended 7"));
}

#ifdef __linux__
TEST_CASE("the agent that was asked ends with the command", "[llm]") {
  Project project;
  project.write("bin/claude", "#!/bin/sh\ntrap 'touch \"$HOME/ended\"; kill $!; exit' TERM\n"
                              "sleep 90 &\nkill -KILL $PPID\nwait\n");
  project.shell("chmod +x bin/claude");
  project.environment["PATH"] = project.path("bin") + ":/usr/bin:/bin";
  CHECK(project.run({"llm", "--test"}).exit_code == 137);
  CHECK(eventually([&] { return project.exists(project.home() + "/ended"); }));
}
#endif
