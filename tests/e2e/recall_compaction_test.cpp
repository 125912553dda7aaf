#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

#include <sqlite3.h>

using namespace wolf;
using namespace wolf::test;
using Catch::Contains;

namespace {

const std::string dropped = "The walrus exporter listens on port 6543 behind haproxy.";
const std::string kept = "The narwhal importer writes its checkpoints to bucket fjord.";
const std::string summarised = "The beluga scheduler wakes at midnight in Oslo.";

// One session of any agent: its transcript, in that agent's format, and its hooks.
class LongSession {
public:
  explicit LongSession(std::string agent) : agent_(std::move(agent)) {
    project.succeed({"init", "--agent", agent_});
    // The carry-over would tell some of it first.
    project.succeed({"modules", "disable", "handoff"});
    if (agent_ == "opencode") {
      execute("CREATE TABLE message(id, session_id, time_created, data);"
              "CREATE TABLE part(id, message_id, data)");
    } else if (agent_ == "gemini") {
      add_line(R"({"$set":{}})");
    }
  }

  void say(const std::string& role, const std::string& words) {
    if (agent_ == "claude") {
      add_line(text::format(R"({{"type":"{}","uuid":"m{}","message":{{"content":"{}"}}}})", role,
                            ++count_, words));
    } else if (agent_ == "codex") {
      add_line(
          text::format(R"({{"type":"event_msg","payload":{{"type":"{}_message","message":"{}"}}}})",
                       role == "user" ? role : "agent", words));
    } else if (agent_ == "gemini") {
      add_line(gemini_message(role, words) + "\n" + R"({"$set":{}})");
    } else {
      add_message(text::format(R"({{"role":"{}"}})", role), text_part(words));
    }
  }

  // It keeps the last message, which must be `last`.
  void compact(const std::string& summary, const std::string& last) {
    if (agent_ == "opencode") {
      add_message(R"({"role":"user"})",
                  text::format(R"({{"type":"compaction","tail_start_id":"m{}"}})", count_));
      hook(R"({"hook":"experimental.session.compacting","input":{"sessionID":"s"}})");
      add_message(text::format(R"({{"role":"assistant","summary":true,"parentID":"m{}"}})", count_),
                  text_part(summary));
      opencode_event("session.compacted");
    } else if (agent_ == "gemini") {
      add_line(gemini_message("user", summary));
      add_line(gemini_message("user", last));
      add_line(R"({"$patch":{"removeIds":["m1"]}})");
      hook(
          R"({"hook_event_name":"BeforeTool","tool_name":"run_shell_command","tool_input":{"command":"ls"}})");
    } else {
      hook(R"({"hook_event_name":"PreCompact","trigger":"auto"})");
      add_line(
          agent_ == "codex"
              ? text::format(
                    R"({{"type":"compacted","payload":{{"message":"{}","replacement_history":[{{"content":[{{"text":"{}"}}]}}]}}}})",
                    summary, last)
              : text::format(
                    R"({{"subtype":"compact_boundary","compactMetadata":{{"preservedSegment":{{"headUuid":"m{}"}}}}}})"
                    "\n"
                    R"({{"type":"user","isCompactSummary":true,"message":{{"content":"{}"}}}})",
                    count_, summary));
      hook(R"({"hook_event_name":"SessionStart","source":"compact"})");
    }
  }

  std::string prompt(const std::string& words) const {
    return agent_ == "opencode"
               ? hook(R"({"hook":"chat.message","input":{"sessionID":"s"},"output":{"parts":[)" +
                      text_part(words) + "]}}")
               : hook(text::format(R"({{"hook_event_name":"{}","prompt":"{}"}})",
                                   agent_ == "gemini" ? "BeforeAgent" : "UserPromptSubmit", words));
  }

  void end_turn() const {
    agent_ == "opencode" ? opencode_event("session.idle")
                         : hook(text::format(R"({{"hook_event_name":"{}"}})",
                                             agent_ == "gemini" ? "AfterAgent" : "Stop"));
  }

  std::string hook(const std::string& fields) const {
    Json payload = Json::parse(fields);
    payload.set("session_id", id).set("cwd", project.root()).set("directory", project.root());
    return project.run({"hook", agent_}, payload.set("transcript_path", transcript()).dump()).out;
  }

  Project project;
  std::string id = "s";

private:
  static std::string text_part(const std::string& words) {
    return text::format(R"({{"type":"text","text":"{}"}})", words);
  }
  std::string transcript() const { return project.home() + "/" + id + ".jsonl"; }
  std::string gemini_message(const std::string& role, const std::string& words) {
    return text::format(R"({{"id":"m{}","type":"{}","content":"{}"}})", ++count_,
                        role == "user" ? role : "gemini", words);
  }
  std::string opencode_event(const std::string& type) const {
    return hook(R"({"hook":"event","input":{"event":{"properties":{"sessionID":"s"},"type":")" +
                type + "\"}}}");
  }
  void add_line(const std::string& line) const {
    project.write(transcript(), platform::read_file(transcript()).value_or("") + line + "\n");
  }
  void add_message(const std::string& data, const std::string& part) {
    ++count_;
    execute(text::format("INSERT INTO message VALUES('m{0}', 's', {1}, '{2}');"
                         "INSERT INTO part VALUES('p{0}', 'm{0}', '{3}')",
                         count_, platform::now_ms(), data, part));
  }
  void execute(const std::string& sql) const {
    const std::string path = project.home() + "/.local/share/opencode/opencode.db";
    platform::make_folders(std::string(platform::parent_of(path)));
    sqlite3* database = nullptr;
    sqlite3_open(path.c_str(), &database);
    CHECK(sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK);
    sqlite3_close(database);
  }

  std::string agent_;
  int count_ = 0;
};

const std::string mcp_search =
    R"({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}})"
    "\n"
    R"({"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "openwolf_recall", "arguments": {"query": "walrus"}}})"
    "\n";
const std::string question = "Which port does the walrus exporter listen on?";

} // namespace

TEST_CASE("what a compaction drops in the middle of a turn comes back and the rest does not",
          "[recall][compaction]") {
  const std::string agent = GENERATE("claude", "codex", "gemini", "opencode");
  INFO(agent);
  LongSession session(agent);
  session.prompt("Go on");
  session.say("user", "Go on");
  session.say("assistant", dropped);
  session.say("assistant", summarised);
  session.say("user", kept);
  session.compact("So far: the beluga scheduler wakes in Oslo at midnight.", kept);

  CHECK_THAT(session.project.succeed({"recall", "walrus"}).out, Contains(dropped));
  CHECK_THAT(session.project.run({"mcp"}, mcp_search).out, Contains(dropped));

  session.say("assistant", "The orca gateway signs its tokens with ed25519.");
  session.end_turn();
  for (const std::string seen :
       {"Where does the narwhal importer write checkpoints?",
        "When does the beluga scheduler wake?", "How does the orca gateway sign tokens?"}) {
    CHECK_THAT(session.prompt(seen), !Contains("said"));
  }
  CHECK_THAT(session.prompt(question),
             Contains("Earlier in this conversation") && Contains(dropped));
  CHECK_THAT(session.prompt(question), !Contains("6543"));
}

TEST_CASE("each compaction between turns makes a fact worth offering again",
          "[recall][compaction]") {
  LongSession session("claude");
  session.say("user", dropped);
  session.say("user", kept);
  session.end_turn();
  CHECK_THAT(session.prompt(question), !Contains("6543"));

  for (int round = 0; round < 2; ++round) {
    session.compact("Work goes on.", kept);
    CHECK_THAT(session.prompt(question), Contains("the user said") && Contains(dropped));
  }
  session.project.succeed({"sessions", "forget", "s"});
  CHECK(session.project.wolf_files_holding("Work goes on").empty());
}

TEST_CASE("what was cleared comes back", "[recall][compaction]") {
  LongSession session(GENERATE("claude", "codex", "gemini"));
  session.say("assistant", dropped);
  session.hook(R"({"hook_event_name":"SessionEnd","reason":"clear"})");
  session.id = GENERATE("s", "next");
  session.hook(R"({"hook_event_name":"SessionStart","source":"clear"})");

  CHECK_THAT(session.prompt(question), Contains(dropped));
}

TEST_CASE("a compaction counts once it has happened, also if no transcript tells of it",
          "[recall][compaction]") {
  LongSession session("claude");
  session.say("assistant", dropped);
  session.hook(R"({"hook_event_name":"PreCompact","trigger":"auto"})");
  CHECK_THAT(session.prompt(question), !Contains("6543"));

  session.hook(R"({"hook_event_name":"SessionStart","source":"compact"})");
  CHECK_THAT(session.prompt(question), Contains(dropped));
}
