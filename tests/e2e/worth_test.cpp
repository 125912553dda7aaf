#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"

namespace wolf::test {
namespace {

// A session whose transcript the test writes, one request at a time.
struct Billed {
  Billed() { project.init(); }

  Json report(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"report", "--json"});
    return project.succeed(options).json();
  }
  double worth(const std::string& key) const { return report()["worth"][key].number(); }
  double estimated(const std::string& key) const { return report()["estimated"][key].number(); }

  void request(int cached, int written = 1000, const std::string& more = "") {
    platform::sleep_ms(2);
    transcript += text::format(
        R"({{{}"timestamp":"{}","message":{{"id":"m{}","model":"{}","usage":{{"input_tokens":0,)"
        R"("cache_read_input_tokens":{},"cache_creation_input_tokens":{},"output_tokens":10}}}}}})"
        "\n",
        more, platform::iso_time(fixed_time > 0 ? fixed_time : platform::now_ms()),
        transcript.size(), model, cached, written);
    platform::sleep_ms(2);
  }

  void end_turn() const {
    project.write("t.jsonl", transcript);
    session.send(session.payload("Stop").set("transcript_path", project.path("t.jsonl")));
  }

  Project project{Project::Files{{"big.js", source_text("Big", 200)}}};
  Conversation session{project};
  std::string transcript;
  std::string model = "m";
  int64_t fixed_time = 0;
};

auto about(double figure, double margin = 3) { return Catch::Matchers::WithinAbs(figure, margin); }

} // namespace

TEST_CASE_METHOD(Billed, "a token is priced by the requests that carried it", "[worth]") {
  fixed_time = GENERATE(0, 1'000'000); // The second is a clock that differs from the hooks'.
  session.start();
  request(0, 50'000);
  request(50'000);
  request(51'000);
  end_turn();
  const double added = estimated("injected") * (1.25 + 0.1 + 0.1);
  const double bill = 52'000 * 1.25 + 101'000 * 0.1 + 30 * 5;

  CHECK(worth("bill") == bill);
  CHECK_THAT(worth("added"), about(added));
  CHECK_THAT(worth("net_percent"), about(-100 * added / bill, 0.005));
  CHECK(report()["recent_sessions"].at(0)["worth"] == report()["worth"]);
  CHECK(report({"--by", "day"})["worth"] == report()["worth"]);
  const std::string text = project.succeed({"report"}).out;
  CHECK_THAT(text.substr(0, text.find('\n')),
             contains("openwolf added 0.") && contains("% to the bill"));
}

TEST_CASE_METHOD(Billed, "a text is priced in the tokens of the model that got it", "[worth]") {
  const auto [name, scale] =
      GENERATE(std::pair{"claude-haiku-4-5-20251001", 1.17},
               std::pair{"anthropic/Claude-Sonnet-4.6", 1.17}, std::pair{"claude-opus-4-7", 1.65});
  model = name;
  session.start();
  request(0, 50'000);
  end_turn();
  CHECK_THAT(worth("added"), about(estimated("injected") * scale * 1.25));
}

TEST_CASE_METHOD(Billed, "a cache miss pays again, and a compaction ends the paying", "[worth]") {
  session.start();
  request(0, 50'000);
  request(0, 51'000);
  request(0, 9000);
  request(9000);
  end_turn();
  CHECK_THAT(worth("added"), about(estimated("injected") * 2 * 1.25));
}

TEST_CASE_METHOD(Billed, "a subagent's requests carry only what it was told", "[worth]") {
  const std::string named = GENERATE("kid", "named-otherwise");
  const std::string of_subagent = R"("isSidechain":true,"agentId":")" + named + "\",";
  request(0, 50'000);
  Conversation(project, "session-a", "kid").read("big.js", 2, 3);
  request(0, 5000, of_subagent);
  request(5000, 1000, of_subagent);
  request(50'000);
  request(51'000);
  end_turn();
  REQUIRE(estimated("injected") > 10);
  CHECK_THAT(worth("added"), about(estimated("injected") * (1.25 + 0.1)));
}

TEST_CASE_METHOD(Billed, "a withheld read saves in each later request, and a retry is one",
                 "[worth]") {
  request(0, 80'000);
  session.read("big.js");
  request(80'000);
  REQUIRE(session.read("big.js").denied());
  request(81'000);

  SECTION("not asked for again") {
    request(82'000);
    end_turn();
    CHECK_THAT(worth("saved"), about(estimated("avoided") * (1.25 + 0.1)));
    CHECK(worth("retries") == 0);
    CHECK(worth("net_percent") > 1);
    CHECK_THAT(project.succeed({"report"}).out, contains("openwolf saved "));
  }
  SECTION("read again only after an edit") {
    session.edit("big.js", "Big", "Large");
    session.read("big.js");
    end_turn();
    CHECK(worth("saved") > 1000);
    CHECK(worth("retries") == 0);
  }
  SECTION("asked for again") {
    session.read("big.js");
    request(82'000);
    end_turn();
    CHECK(worth("saved") == 0);
    CHECK(worth("retries") == 1);
    CHECK(worth("retry_cost") > 8200);
    CHECK(worth("retry_cost") < 9000);
    CHECK(worth("net") == -worth("added") - worth("retry_cost"));
  }
}

TEST_CASE_METHOD(Billed, "a session without measured requests is left out, and said to be",
                 "[worth]") {
  Conversation(project, "unmeasured").start();
  CHECK(report()["worth"]["net_percent"].is_null());
  CHECK_THAT(project.succeed({"report"}).out, contains("share of the bill is not known"));

  session.prompt("Go on.");
  request(0, 50'000);
  end_turn();
  CHECK(worth("priced_sessions") == 1);
  CHECK(worth("unpriced_sessions") == 1);
  CHECK(worth("added") == 0);
  CHECK_THAT(project.succeed({"report"}).out, contains("leaves out 1 session"));
}

TEST_CASE_METHOD(Billed, "the report says what rules stopped and memory supplied", "[worth]") {
  project.succeed({"remember", "No eval", "--forbid", "eval("});
  project.succeed({"remember", "Keep history", "--forbid-command", "git push --force"});
  session.start();
  session.read("big.js", 2, 3);
  session.write("a.js", "eval(1)\n");
  session.write("b.js", "eval(2)\n");
  session.shell("git push --force");

  CHECK(report()["stopped"].dump() == R"({"calls":3,"writes":2,"commands":1})");
  CHECK(report()["supplied"]["digests"] == 1);
  CHECK_THAT(project.succeed({"report"}).out,
             contains("Rules stopped 2 writes, 1 command.") &&
                 contains("Memory supplied 1 digest, 1 file hint."));
}

TEST_CASE_METHOD(Billed, "a report of all projects adds them up, and names one that is gone",
                 "[worth]") {
  session.start();
  request(0, 50'000);
  end_turn();
  Project other;
  other.environment["HOME"] = project.home();
  other.init();
  Conversation(other).start();

  const Json all = report({"--all", "--by", "agent"});
  CHECK(all["sessions"] == 2);
  CHECK(all["projects"].size() == 2);
  CHECK(all["measured"] == report()["measured"]);
  CHECK(all["worth"]["net_percent"] == report()["worth"]["net_percent"]);
  CHECK(all["worth"]["unpriced_sessions"] == 1);
  CHECK(all["groups"].at(0)["estimated"]["injected"].number() > estimated("injected"));
  CHECK(report({"--all", "--agent", "codex"})["sessions"] == 0);
  CHECK(project.run({"report", "--all", "--agent", "nobody"}).exit_code == 1);

  other.remove(".wolf");
  CHECK(other.run({"report"}).exit_code == 1);
  CHECK_THAT(other.succeed({"report", "--all"}).out,
             contains("% to the bill") && contains(other.root() + " is left out: it is gone"));
}

} // namespace wolf::test
