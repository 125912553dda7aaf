#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <sqlite3.h>

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string ledger_file = ".wolf/token-ledger.json";

std::string old_row(const std::string& id, int reads) {
  return text::format(
      R"({{"id":"{0}","agent":"claude","started":"2025-01-02T12:00:00.000Z","mine":"{0}",)"
      R"("ended":"2025-01-02T12:0{1}:00.000Z","totals":{{"reads_count":{1},)"
      R"("input_tokens_estimated":{1}00,"repeated_reads_blocked":1}},)"
      R"("real_usage":{{"output_tokens":{1}0,"api_calls":{1}}}}})",
      id, reads);
}

const std::string old_ledger =
    text::format("{{\"extra\": [1], \"lifetime\": {{\"total_reads\": 99, \"note\": \"ours\", "
                 "\"estimated_savings_vs_bare_cli\": 5000}},\r\n\"sessions\": [{},\r\n{},\r\n{}]}}",
                 old_row("a", 1), old_row("b", 2), old_row("a", 3));

struct Books {
  Json report() const { return project.succeed({"report", "--json"}).json(); }
  Json ledger() const { return Json::parse(project.read(ledger_file)); }
  void keep(int sessions) const {
    project.succeed(
        {"config", "set", "retention.token_ledger_max_sessions", text::format("{}", sessions)});
  }

  // One read, and one more reply in the session's transcript.
  void work(const std::string& id, const std::string& source = "startup") {
    const Conversation session(project, id);
    session.start(source);
    session.read("a.js", 1, 3);
    transcripts[id] += text::format(
        R"({{"timestamp":"{}","message":{{"id":"m{}","usage":{{"output_tokens":7}}}}}})"
        "\n",
        platform::iso_time(platform::now_ms()), ++replies);
    project.write(id + ".jsonl", transcripts[id]);
    session.send(session.payload("Stop").set("transcript_path", project.path(id + ".jsonl")));
  }

  void in_store(const std::string& sql) const {
    sqlite3* database = nullptr;
    sqlite3_open(project.path(".git/openwolf/top/ledger.db").c_str(), &database);
    CHECK(sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK);
    sqlite3_close(database);
  }

  Project project{Project::Files{{"a.js", source_text("A", 5)}}};
  std::map<std::string, std::string> transcripts;
  int replies = 0;
};

} // namespace

TEST_CASE_METHOD(Books, "an old ledger is imported once by its last rows", "[ledger][fault5]") {
  project.write(ledger_file, std::string(text::bom) + old_ledger);
  CHECK_THAT(project.succeed({"init", "--agent", "claude"}).out, contains("Imported 2 sessions"));
  const Json first = report();
  CHECK(first["sessions"] == 2);
  CHECK(first["reads"] == 5);
  CHECK(first["withheld_reads"] == 0);
  CHECK(first["estimated"]["total"] == 500);
  CHECK(first["estimated"]["net"] == 0);
  CHECK(first["measured"]["output"] == 50);
  CHECK(first["imported"]["unverified_savings"] == 5000);
  CHECK_THAT(project.succeed({"report"}).out, contains("unverified"));
  CHECK_THAT(project.succeed({"status"}).out, contains("2 sessions"));
  CHECK(project.succeed({"export", "sessions"}).json().size() == 2);
  CHECK(ledger()["extra"].dump() == "[1]");
  CHECK(ledger()["lifetime"]["note"] == "ours");
  CHECK(ledger()["lifetime"]["total_reads"] == 5);
  CHECK(ledger()["sessions"].at(0)["mine"] == "b");

  project.init();
  project.write(ledger_file, old_ledger);
  project.init();
  CHECK(report() == first);
  CHECK(ledger()["sessions"].size() == 2);
}

TEST_CASE_METHOD(Books, "flat rows and side folders are imported", "[ledger]") {
  project.write(ledger_file, R"({"lifetime": {"estimated_savings_vs_bare": 9}, "sessions": [
    {"id": "l", "reads": 1, "writes": 1, "tokens_estimated": 5},
    {"id": "l", "reads": 4, "writes": 2, "tokens_estimated": 50}, 7]})");
  project.write(".wolf/ledger-sessions/1.json", old_row("a", 1));
  project.write(".wolf/ledger-pending/1.json", old_row("a", 2));
  project.init();
  CHECK(report()["sessions"] == 2);
  CHECK(report()["reads"] == 6);
  CHECK(report()["writes"] == 2);
  CHECK(report()["estimated"]["total"] == 250);
  CHECK(report()["imported"]["unverified_savings"] == 9);
}

TEST_CASE_METHOD(Books, "a damaged old ledger is used and left in place", "[ledger][fault2]") {
  const std::string damaged = old_ledger.substr(0, old_ledger.rfind("\r\n"));
  project.write(ledger_file, damaged);
  CHECK_THAT(project.succeed({"init", "--agent", "claude"}).out,
             contains("token-ledger.json: line 3") && contains("doctor --repair"));
  CHECK(project.read(ledger_file) == damaged);
  CHECK(report()["reads"] == 3);

  project.write(ledger_file, old_ledger);
  project.init();
  CHECK(report()["sessions"] == 2);
  CHECK(report()["reads"] == 5);
  CHECK(report()["measured"]["output"] == 50);
}

TEST_CASE_METHOD(Books, "imported rows beyond the limit are in a backup", "[ledger][fault40]") {
  project.init();
  keep(1);
  project.write(ledger_file, old_ledger);
  project.init();
  CHECK(ledger()["sessions"].size() == 1);
  CHECK(report()["reads"] == 5);
  CHECK_THAT(text::join(project.wolf_files_holding(old_ledger), " "), contains("backups/"));
}

TEST_CASE_METHOD(Books, "totals survive folding and a resume", "[ledger][fault38][fault40]") {
  project.init();
  for (const char* id : {"s1", "s2", "s3", "s4", "s5"}) {
    work(id);
  }
  Conversation(project, "unended").read("a.js");
  work("s6");
  work("s7");
  keep(2);
  Json before = report();
  project.succeed({"doctor"});
  CHECK(project.snapshot(".git/openwolf/top/sessions").size() == 2);
  CHECK(ledger()["lifetime"]["total_sessions"] == 8);
  CHECK(report().set("recent_sessions", {}) == before.set("recent_sessions", {}));

  work("s1", "resume");
  CHECK(report()["sessions"] == 8);
  transcripts["fork"] = transcripts["s2"];
  work("fork", "resume");
  work("s8");
  work("s9");
  work("s1", "resume");
  CHECK(report()["sessions"] == 11);
  CHECK(report()["reads"] == replies + 1);
  CHECK(report()["measured"]["output"] == 7 * replies);
  CHECK(ledger()["sessions"].size() == 2);
}

TEST_CASE_METHOD(Books, "a log is booked before it is deleted or else kept", "[ledger][fault40]") {
  project.init();
  keep(1);
  Conversation(project, "unended").read("a.js");
  in_store("CREATE TRIGGER full BEFORE INSERT ON sessions BEGIN SELECT RAISE(FAIL, 'full'); END");
  work("next");
  CHECK(project.snapshot(".git/openwolf/top/sessions").size() == 2);

  in_store("DROP TRIGGER full");
  work("last");
  CHECK(project.snapshot(".git/openwolf/top/sessions").size() == 1);
  CHECK(report()["reads"] == 3);
}

TEST_CASE_METHOD(Books, "a log that outlives its row is not booked again", "[ledger][fault38]") {
  project.init();
  work("s1");
  const Project::Files logs = project.snapshot(".git/openwolf/top/sessions");
  keep(1);
  work("s2");
  for (const auto& [name, bytes] : logs) {
    project.write(".git/openwolf/top/sessions/" + name.substr(name.rfind('/') + 1), bytes);
  }
  CHECK(report()["reads"] == 2);
  CHECK(report()["sessions"] == 2);
}
