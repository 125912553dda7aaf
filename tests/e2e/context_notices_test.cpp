// What the user hears of a large context and of an expired cache, and the model does not.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"
#include "support/locations.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

std::string reply_line(int64_t tokens, int64_t minutes_ago = 0, bool for_an_hour = true) {
  const Json usage = Json::object(
      {{"input_tokens", 0},
       {"cache_read_input_tokens", tokens - 1000},
       {"cache_creation_input_tokens", 1000},
       {"cache_creation", Json::object({{"ephemeral_1h_input_tokens", for_an_hour ? 1000 : 0}})}});
  return Json::object({{"type", "assistant"},
                       {"timestamp", platform::iso_time(platform::now_ms() - minutes_ago * 60'000)},
                       {"message", Json::object({{"id", "m"}, {"usage", usage}})}})
             .dump() +
         "\n";
}

struct LongSession {
  Project project;
  Conversation talk{project};

  LongSession() { project.init(); }
  std::string path() const { return project.home() + "/session-a.jsonl"; }
  void has(const std::string& lines) const { project.write(path(), lines); }
};

} // namespace

TEST_CASE("the user hears once that steps cost thrice as much, and again at six", "[context]") {
  const LongSession session;
  session.has(reply_line(170'000));
  CHECK(session.talk.stop().notice.empty());

  session.has(reply_line(190'000));
  CHECK(session.talk.shell("ls").notice.empty());
  const Told told = session.talk.stop();
  CHECK_THAT(told.notice, contains("190,000 tokens, so each step costs about 3 times") &&
                              contains("/clear carries the work over"));
  CHECK(told.silent());
  session.has(reply_line(390'000));
  CHECK(session.talk.prompt("Go on").notice.empty());
  session.has(reply_line(410'000));
  CHECK_THAT(session.talk.stop().notice, contains("about 6 times"));
  CHECK(session.talk.stop().notice.empty());
}

TEST_CASE("the notice of size follows the user's settings", "[context]") {
  const LongSession session;
  session.project.succeed({"context", "--limit", "300000"});
  session.has(reply_line(250'000));
  CHECK(session.talk.stop().notice.empty());

  session.project.succeed({"context", "--limit", "off"});
  session.project.succeed({"config", "set", "context.notice_multiple", "2"});
  session.project.succeed({"modules", "disable", "handoff"});
  session.has(reply_line(110'000));
  CHECK_THAT(session.talk.stop().notice,
             contains("about 2 times") && contains("/clear starts afresh"));
}

TEST_CASE("the user hears once that the cache of a large context has expired", "[context]") {
  const LongSession session;
  for (const std::string& lines :
       {reply_line(100'000, 50), reply_line(100'000, 4, false), reply_line(40'000, 600)}) {
    session.has(lines);
    CHECK(session.talk.prompt("Go on").notice.empty());
  }
  session.has(GENERATE(false, true) ? reply_line(100'000, 61) : reply_line(100'000, 6, false));
  const bool resumes = GENERATE(false, true);

  const Told told = resumes ? session.talk.start("resume") : session.talk.prompt("Go on");

  CHECK_THAT(told.notice, contains(std::string(resumes ? "your next" : "this") +
                                   " prompt pays for all 100,000 tokens"));
  CHECK_THAT(told.notes, !contains("expired"));
  CHECK(session.talk.prompt("Go on").notice.empty());
}

TEST_CASE("only the main conversation's last reply counts", "[context]") {
  const LongSession session;
  const std::string large = reply_line(300'000, 1);
  for (const std::string& after :
       {reply_line(30'000), std::string(R"({"type":"system","subtype":"compact_boundary"})"),
        reply_line(30'000) + R"({"isSidechain":true,)" + large.substr(1),
        repeated("{\"type\":\"attachment\"}\n", 110'000)}) {
    session.has(large + after);
    CHECK(session.talk.prompt("Go on").notice.empty());
  }
  session.has(large);
  session.talk.start("compact");
  CHECK(session.talk.prompt("Go on").notice.empty());

  session.has(reply_line(300'000) + "{\"text\":\"" + std::string(200'000, 'x') +
              "\"}\r\n{\"usage\": half");
  CHECK_THAT(session.talk.prompt("Go on").notice, contains("300,000 tokens"));
}

TEST_CASE("the status line gives the size, the cost and the cache", "[context]") {
  const LongSession session;
  const auto line = [&](int64_t tokens, const std::string& cache, const std::string& folder = "") {
    const Run run = session.project.run(
        {"statusline"},
        text::format(R"({{"context_window": {{"total_input_tokens": 9, "current_usage": {{)"
                     R"("cache_read_input_tokens": {}}}}}, "prompt_cache": {}}})",
                     tokens, cache),
        folder);
    CHECK(run.exit_code == 0);
    return run.out;
  };
  const std::string warm =
      text::format(R"({{"warm": true, "expires_at": {}}})", platform::now_ms() / 1000 + 600);

  CHECK(line(45'000, "null") == "context 45k · 1.2x a fresh step\n");
  CHECK_THAT(line(45'000, R"({"warm": false, "caching_observed": false})"), !contains("cache"));
  CHECK_THAT(line(45'000, warm), contains("· cache warm until ") && !contains("/clear"));
  CHECK_THAT(line(255'000, warm), contains("4.0x") && contains("/clear carries the work over"));
  CHECK(line(105'000, R"({"warm": true, "expires_at": 1000})") ==
        "context 105k · 2.0x a fresh step · cache expired · /clear carries the work over\n");
  CHECK_THAT(line(105'000, R"({"warm": false})", session.project.home()),
             contains("cache expired · /clear starts afresh"));

  session.has(reply_line(105'000, 90));
  const Json input = Json::object({{"transcript_path", session.path()}});
  CHECK(session.project.run({"statusline", "--json"}, input.dump()).json() ==
        Json::parse(R"({"tokens": 105000, "multiple": 2, "cache": "expired"})"));
}

TEST_CASE("the status line has one line for any input, and waits for none", "[context]") {
  const Project project;
  const std::string nothing = "openwolf: no context size yet\n";
  for (const char* input :
       {"", "{", "[]", "\xFF", R"({"context_window": {"current_usage": null}})",
        R"({"context_window": {"total_input_tokens": -5}, "transcript_path": "/"})",
        R"({"context_window": {"current_usage": {"input_tokens": 1e300}}})"}) {
    const Run run = project.run({"statusline"}, input);
    CHECK(run.exit_code == 0);
    CHECK(run.out == nothing);
  }
  // The pipe stays open for as long as the command runs.
  CHECK(project.shell("mkfifo pipe && '" + openwolf_path() + "' statusline <> pipe").out ==
        nothing);
}
