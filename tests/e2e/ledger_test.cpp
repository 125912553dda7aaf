#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/tokens.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

struct Ledgered {
  Ledgered() { project.init(); }
  Json report() const { return project.succeed({"report", "--json"}).json(); }
  int64_t estimated(const std::string& key) const { return report()["estimated"][key].integer(); }

  Project project{Project::Files{{"big.js", source_text("Big.", 400)}}};
  Conversation session{project};
};

} // namespace

TEST_CASE_METHOD(Ledgered, "one read saves nothing and costs what was said", "[ledger][fault37]") {
  const int64_t said = text::estimate_tokens(session.read("big.js").notes) +
                       text::estimate_tokens("PreToolUse:Read hook additional context:");
  CHECK(estimated("avoided") == 0);
  CHECK(estimated("injected") == said);
  CHECK(estimated("net") == -said);
  CHECK(estimated("total") >= text::estimate_tokens(project.read("big.js")));
}

TEST_CASE_METHOD(Ledgered, "warnings block nothing and every read is charged",
                 "[ledger][fault37]") {
  project.succeed({"config", "set", "anatomy.repeated_reads", "warn"});
  session.read("big.js");
  const int64_t once = estimated("total");
  session.read("big.js");
  session.read("big.js");
  CHECK(report()["reads"] == 3);
  CHECK(report()["repeated_reads"] == 2);
  CHECK(report()["withheld_reads"] == 0);
  CHECK(estimated("total") == 3 * once);
  CHECK(estimated("avoided") == 0);
}

TEST_CASE_METHOD(Ledgered, "a withheld read is avoided until it is fetched", "[ledger][fault37]") {
  session.read("big.js");
  const int64_t whole = estimated("total");
  REQUIRE(session.read("big.js").denied());
  session.stop();
  CHECK(estimated("avoided") == whole);
  CHECK(report()["reads"] == 1);

  SECTION("in full") {
    REQUIRE_FALSE(session.read("big.js").denied());
    CHECK(estimated("avoided") == 0);
    CHECK(estimated("net") < 0);
  }
  SECTION("in part") {
    session.read("big.js", 10, 50);
    CHECK(estimated("avoided") == 0);
  }
  SECTION("through the shell") {
    const std::string output = project.read("big.js").substr(0, 900);
    session.shell("cat big.js | head -c 900", output);
    CHECK(estimated("avoided") == 0);
  }
  SECTION("not by another actor") {
    Conversation(project, "session-a", "helper").read("big.js");
    CHECK(estimated("avoided") == whole);
  }
}

TEST_CASE_METHOD(Ledgered, "five stops book one read once", "[ledger][fault38]") {
  session.read("big.js");
  session.read("missing.js");
  session.stop();
  const Json first = report();
  const std::string file = project.read(".wolf/token-ledger.json");
  for (int turn = 0; turn < 4; ++turn) {
    session.stop();
  }
  session.end();
  CHECK(report() == first);
  CHECK(first["sessions"] == 1);
  CHECK(first["reads"] == 1);
  CHECK(project.read(".wolf/token-ledger.json") == file);
  CHECK(Json::parse(file)["lifetime"]["total_reads"] == 1);
  CHECK(Json::parse(file)["sessions"].at(0)["reads"].at(0)["file"] == "big.js");
}

TEST_CASE_METHOD(Ledgered, "a damaged ledger file is kept and named", "[ledger][fault2]") {
  const std::string damaged = "{\"version\": 1,\n<<<<<<< HEAD\n";
  project.write(".wolf/token-ledger.json", damaged);
  session.read("big.js");
  session.stop();
  CHECK(project.read(".wolf/token-ledger.json") == damaged);
  CHECK_THAT(project.succeed({"status"}).out, contains("token-ledger.json: line 2"));

  project.remove(".wolf/token-ledger.json");
  session.stop();
  CHECK(Json::parse(project.read(".wolf/token-ledger.json"))["lifetime"]["total_reads"] == 1);
}

TEST_CASE_METHOD(Ledgered, "another tool's figures stay but are not claimed", "[ledger][fault5]") {
  project.write(".wolf/token-ledger.json",
                "\xEF\xBB\xBF{\"mine\": 1.5,\r\n\"lifetime\": {\"total_reads\": 90}, \"sessions\": "
                "[{\"id\": \"old\"}]}");
  session.read("big.js");
  session.stop();
  session.stop();
  const Json ledger = Json::parse(project.read(".wolf/token-ledger.json"));
  CHECK(ledger["mine"] == 1.5);
  CHECK(ledger["earlier_lifetimes"].dump() == R"([{"total_reads":90}])");
  CHECK(ledger["sessions"].size() == 2);
  CHECK(ledger["lifetime"]["total_reads"] == 1);
}

TEST_CASE_METHOD(Ledgered, "a damaged store is set aside and booked again", "[ledger]") {
  session.read("big.js");
  session.stop();
  const std::string junk(5000, 'j');
  project.write(".git/openwolf/top/ledger.db", junk);
  CHECK(report()["reads"] == 1);
  CHECK(project.wolf_files_holding(junk).size() == 1);
  CHECK_THAT(project.succeed({"status"}).out, contains("set aside"));
}
