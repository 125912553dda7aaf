#include "support/captured.hpp"
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"
#include "support/locations.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <sqlite3.h>

using namespace wolf;
using namespace wolf::test;

namespace {

std::string sample(const std::string& name) {
  return platform::read_file(source_path("tests/payloads/" + name)).value_or("");
}

// A line of Claude Code's with 100 tokens of input and 1,000 written to the cache.
std::string reply(const std::string& id, int output, const std::string& model = "big-1.5",
                  const std::string& time = platform::iso_time(platform::now_ms())) {
  return text::format(
      R"({{"timestamp":"{}","message":{{"id":"{}","model":"{}","usage":{{"input_tokens":100,)"
      R"("cache_read_input_tokens":0,"cache_creation_input_tokens":1000,"output_tokens":{},)"
      R"("cache_creation":{{"ephemeral_1h_input_tokens":400}}}}}}}})"
      "\n",
      time, id, model, output);
}

struct Metered {
  Metered() { project.init(); }

  Json report(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"report", "--json"});
    return project.succeed(options).json();
  }
  std::string measured() const { return Json::array_of(report()["measured"].items()).dump(); }
  Json ledger() const { return Json::parse(project.read(".wolf/token-ledger.json")); }

  void end_turn(const std::string& agent, const std::string& path,
                const std::string& session = "one") const {
    const Captured hook(project, agent);
    hook.send(hook.payload(agent == "gemini" ? "after-agent" : "stop")
                  .set("session_id", session)
                  .set("transcript_path", project.path(path)));
  }
  void end_claude_turn(const std::string& transcript, const std::string& session = "one") const {
    Conversation(project, session).prompt("Go on.");
    project.write(session + ".jsonl", transcript);
    end_turn("claude", session + ".jsonl", session);
  }

  Project project;
};

} // namespace

TEST_CASE_METHOD(Metered, "a real transcript is counted once however it grows",
                 "[usage][fault38]") {
  using Case = std::pair<std::string, std::string>;
  const auto [agent, expected] =
      GENERATE(Case{"claude", "[3000,2000,0,250]"}, Case{"codex", "[3000,2000,0,250]"},
               Case{"gemini", "[2400,1600,null,200]"});
  const std::string whole = sample(agent + "/transcript.jsonl");
  for (size_t sevenths = 1; sevenths <= 8; ++sevenths) {
    project.write("t.jsonl", whole.substr(0, whole.size() * sevenths / 7));
    end_turn(agent, "t.jsonl");
  }
  CHECK(measured() == expected);
  project.write("t.jsonl", std::string(text::bom) + text::replace_all(whole, "\n", "\r\n"));
  end_turn(agent, "t.jsonl");
  CHECK(measured() == expected);
}

TEST_CASE_METHOD(Metered, "OpenCode's subagents count and a fork's copies do not", "[usage]") {
  project.environment["XDG_DATA_HOME"] = project.path("data");
  project.write("data/opencode/opencode.db", "");
  const std::string sql = sample("opencode/transcript.sql") + R"(
    INSERT INTO session(id, project_id, parent_id, slug, directory, title, version, time_created, time_updated)
      SELECT 'child', '', id, '', '', '', '', 10, 10 FROM session;
    INSERT INTO message VALUES
      ('copy', 'child', 9, 11, '{"tokens":{"input":70}}'), ('torn', 'child', 11, 11, '{'),
      ('own', 'child', 12, 12, '{"tokens":{"input":1,"output":2,"reasoning":3}}');)";
  sqlite3* database = nullptr;
  sqlite3_open(project.path("data/opencode/opencode.db").c_str(), &database);
  CHECK(sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK);
  sqlite3_close(database);

  const Captured hook(project, "opencode");
  const Json idle = Json::parse(text::replace_all(hook.payload("event-session-idle").dump(),
                                                  "ses_d53050565ffehQqTbnfztO3oGx",
                                                  "ses_d5305685fffeB5CsRJkxAIZYpy"));
  hook.send(idle);
  hook.send(idle);
  CHECK(measured() == "[2401,1600,0,205]");
}

TEST_CASE_METHOD(Metered, "a Codex subagent is found under a later date", "[usage]") {
  const std::string usage =
      R"({"type":"token_usage_record","payload":{"usage":{"input_tokens":5}}})";
  project.write(
      "sessions/2026/01/01/rollout-main.jsonl",
      R"({"timestamp":"2026-03-04T23:59:59Z","payload":{"item":{"agent_thread_id":"kid"}}})");
  project.write("sessions/2026/03/05/rollout-kid.jsonl", usage);
  project.write("sessions/2026/03/05/rollout-stranger.jsonl", usage);
  end_turn("codex", "sessions/2026/01/01/rollout-main.jsonl");
  CHECK(measured() == "[5,null,null,null]");
}

TEST_CASE_METHOD(Metered, "a reply's last record counts and only in one session", "[usage]") {
  end_claude_turn(reply("a", 1));
  project.write("one/subagents/agent-x.jsonl", reply("b", 20));
  end_claude_turn(reply("a", 1) + reply("a", 50));
  end_claude_turn(reply("a", 50) + reply("c", 3), "fork");
  CHECK(measured() == "[300,0,3000,73]");

  const Json file = ledger();
  CHECK(file["lifetime"]["real_output_tokens"] == 73);
  CHECK(file["lifetime"]["real_cache_creation_tokens"] == 3000);
  CHECK(file["lifetime"]["real_api_calls"] == 3);
  CHECK(file["sessions"].at(0)["real_usage"]["output_tokens"] == 70);
  CHECK(file["sessions"].at(1)["real_usage"]["output_tokens"] == 3);

  project.write(".wolf/token-ledger.json", file.pretty());
  end_turn("claude", "fork.jsonl", "fork");
  CHECK(ledger() == file);
}

TEST_CASE_METHOD(Metered, "a transcript of many pages is read to its end", "[usage]") {
  const std::string filler = repeated("{\"type\":\"" + std::string(1000, 'x') + "\"}\n", 1500);
  project.write("one/subagents/agent-x.jsonl", filler + reply("c", 4));
  end_claude_turn(reply("a", 1) + filler + filler + reply("b", 2));
  CHECK(report()["measured"]["output"] == 7);
}

TEST_CASE_METHOD(Metered, "usage that is not known is null", "[usage]") {
  end_turn("claude", "missing.jsonl");
  CHECK(measured() == "[null,null,null,null]");
  CHECK(!ledger()["lifetime"].has("real_input_tokens"));

  project.write("folder.jsonl/file", "");
  end_turn("claude", "folder.jsonl");
  CHECK(report()["sessions"] == 1);
  CHECK_THAT(project.succeed({"report"}).out, contains("folder.jsonl: it is not a regular file"));
}

TEST_CASE_METHOD(Metered, "a report selects and groups", "[usage]") {
  end_claude_turn(reply("a", 1, "small", "2020-02-03T12:00:00Z") + reply("b", 20));
  project.write("g.jsonl", sample("gemini/transcript.jsonl"));
  end_turn("gemini", "g.jsonl");

  CHECK(report({"--agent", "claude"})["measured"]["output"] == 21);
  CHECK(report({"--agent", "claude", "--since", "7d"})["measured"]["output"] == 20);
  CHECK(report({"--agent", "claude", "--since", "2020-02-03"})["measured"]["output"] == 21);
  CHECK(report({"--since", "2999-01-01"})["sessions"] == 0);
  CHECK(report({"--agent", "codex"})["measured"]["output"].is_null());
  CHECK(report({"--by", "day"})["groups"].at(0)["day"] == "2020-02-03");
  CHECK(report({"--by", "agent"})["groups"].at(1)["measured"]["output"] == 200);
  const Json models = report({"--by", "model"})["groups"];
  CHECK(models.size() == 3);
  CHECK(models.at(2)["model"] == "small");
  CHECK(models.at(2)["estimated"].is_null());

  CHECK_THAT(project.succeed({"report", "--by", "day"}).out, !contains("\u2587"));
  CHECK_THAT(project.run({"report", "--since", "2026-02-30"}).err,
             contains("--since takes a date"));
  CHECK_THAT(project.run({"report", "--agent", "clod"}).err, contains("claude, codex"));
}

TEST_CASE_METHOD(Metered, "only a model with all its prices has a cost", "[usage]") {
  end_claude_turn(reply("a", 10) + reply("b", 10, "other"));
  CHECK(report()["cost_usd"].is_null());

  const std::string prices = "[\"Big-1.5\"]\ninput = 2\ncache_write = 2.5\noutput = 10\n";
  project.write(project.home() + "/.openwolf/prices.toml", prices);
  CHECK(report()["cost_usd"].is_null());
  project.write(".wolf/prices.toml", prices + "cache_write_1h = 4\n");
  CHECK(report()["cost_usd"] == (100 * 2 + 600 * 2.5 + 400 * 4 + 10 * 10) / 1e6);
  CHECK(report()["unpriced_models"].dump() == R"(["other"])");
  CHECK_THAT(project.succeed({"report"}).out, contains("$0.003400+"));
  project.write(".wolf/prices.toml",
                text::replace_all("# Mine\n" + prices + "cache_write_1h = 4\n", "\n", "\r"));
  CHECK(report()["cost_usd"] == 0.0034);

  project.write(".wolf/config.toml", "# Mine\r[ledger]\renabled = false\r");
  CHECK_THAT(project.run({"config", "get", "ledger.enabled"}).err, contains("not valid TOML"));
  project.write(".wolf/config.toml", "");

  for (const char* wrong : {"[big-1.5]\ninput = 1", "[a]\ninptu = 1", "[a]\ninput = '1'", "[a"}) {
    project.write(".wolf/prices.toml", wrong);
    CHECK_THAT(project.run({"report"}).err, contains(".wolf/prices.toml: "));
  }
}

TEST_CASE_METHOD(Metered, "a session that is forgotten while it runs counts once and in full",
                 "[usage][fault38]") {
  const Conversation session(project, "one");
  const std::string transcript = sample("claude/transcript.jsonl");
  end_claude_turn(transcript);
  const std::string used = measured();
  session.write("a.js", "let a;\n");
  project.succeed({"sessions", "forget", "one"});
  session.write("b.js", "let b;\n");
  end_claude_turn(transcript);

  CHECK(report()["sessions"] == 1);
  CHECK(report()["writes"] == 2);
  CHECK(measured() == used);
}

TEST_CASE_METHOD(Metered, "a file that a command changed is not read repeatedly", "[ledger]") {
  const Conversation session(project);
  project.write("a.js", "let a;\n");
  session.read("a.js");
  project.write("a.js", "let a = 1 + 2 + 3;\n");
  session.read("a.js");
  CHECK(report()["reads"] == 2);
  CHECK(report()["repeated_reads"] == 0);
}

TEST_CASE_METHOD(Metered, "only sessions with a reply count as measured", "[usage][ledger]") {
  for (const std::string name : {"a", "b"}) {
    end_claude_turn(reply(name, 1), name);
    end_claude_turn("", name + "-without");
  }
  CHECK_THAT(project.succeed({"report"}).out, contains("4 sessions,") && contains("in 2 sessions"));

  project.succeed({"config", "set", "retention.token_ledger_max_sessions", "1"});
  project.succeed({"doctor"});
  CHECK_THAT(project.succeed({"report", "--by", "session"}).out, contains("(folded)"));
  CHECK(report()["sessions"] == 4);
  CHECK(report()["measured_sessions"] == 2);
}
