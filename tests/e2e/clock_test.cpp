#ifdef __linux__

#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/lived_in.hpp"
#include "support/model.hpp"
#include "support/odd_machine.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

constexpr int64_t year = 365;

struct Clock : LivedIn {
  Clock() = default;
  Clock(const Clock&) = delete;
  Clock& operator=(const Clock&) = delete;
  ~Clock() { project.run({"daemon", "stop"}); }

  void date_next_year(const std::string& files) const {
    REQUIRE(project.shell("touch -d 'next year' " + files).exit_code == 0);
  }
};

} // namespace

TEST_CASE_METHOD(Clock, "a clock that jumps loses nothing that was written or counted",
                 "[clock][fault43]") {
  const int64_t days = GENERATE(3, -3, 20 * year, -20 * year);
  CAPTURE(days);
  const std::string summary = "**Did:** tamed the yaks";
  project.write(".wolf/memory.md", project.read(".wolf/memory.md") + summary + "\n");
  const Project::Files before = knowledge();
  const Conversation across(project, "across");
  across.write("early.js", "1");

  set_clock_ahead(project, days);
  across.write("late.js", "1");
  across.stop();
  work("second");
  work("third");
  project.succeed({"doctor"});
  // Only a session that is old by the clock leaves memory.md.
  CHECK(text::contains(project.read(".wolf/memory.md"), summary) == (days < 7));
  set_clock_ahead(project, 0);
  work("fourth");

  CHECK(rules_hold());
  for (const char* name : {"STATUS.md", "cerebrum.md", "buglog.json"}) {
    CHECK(knowledge().at(name) == before.at(name));
  }
  CHECK_THAT(project.succeed({"recall", "yaks"}).out, contains("tamed the yaks"));
  CHECK_THAT(project.succeed({"sessions", "show", "first"}).out, contains("walruses"));
  CHECK(report()["sessions"] == 5);
  CHECK(report()["writes"] == 6);
  for (const Json& row : Json::parse(project.read(".wolf/token-ledger.json"))["sessions"].items()) {
    CHECK(row["started"].view() <= row["ended"].view());
    CHECK_FALSE(row["started"].view().empty());
  }
  CHECK(problems().empty());
}

TEST_CASE_METHOD(Clock, "no age is negative after the clock is set back", "[clock][fault43]") {
  set_clock_ahead(project, -GENERATE(as<int64_t>(), 2, 5 * year));

  CHECK_THAT(Conversation(project, "next").start().notes, contains("Handoff (claude, just now)"));
  CHECK_THAT(project.succeed({"status"}).out, contains("last fired") && !contains("fired -"));
  CHECK(project.succeed({"report", "--since", "7d", "--by", "day", "--json"}).json()["writes"] ==
        1);
}

TEST_CASE_METHOD(Clock, "what is dated in the future neither locks nor lingers",
                 "[clock][fault43]") {
  set_clock_ahead(project, year);
  project.run({"hook", "claude"}, "{");
  REQUIRE_THAT(problems(), contains("ignored a payload"));
  set_clock_ahead(project, 0);
  // An older tool's locks; to wait for each would take a turn's end beyond its deadline.
  project.write(project.home() + "/.openwolf/config.toml", "[hooks]\ndeadline_ms = 900\n");
  date_next_year(".wolf/memory.md.lock .wolf/token-ledger.json.lock .wolf/a.md.0123abcd.tmp");

  work("second");

  CHECK_THAT(project.read(".wolf/memory.md"), contains("second.js"));
  CHECK_FALSE(project.exists(".wolf/a.md.0123abcd.tmp"));
  CHECK(problems().empty());
}

TEST_CASE_METHOD(Clock, "logs from the future go before that of a running session",
                 "[clock][fault43]") {
  work("second");
  date_next_year(".git/openwolf/top/sessions/*");
  project.write(".wolf/config.toml", "[retention]\ntoken_ledger_max_sessions = 2\n");
  const Conversation running(project, "running");
  running.write("unfinished.js", "1");

  work("third");
  running.stop();

  CHECK_THAT(project.read(".wolf/memory.md"), contains("unfinished.js"));
  CHECK(report()["writes"] == 4);
}

TEST_CASE_METHOD(Clock, "a new proposal outlives those from the future", "[clock][fault43]") {
  Model model(project, text::format("[daemon]\nai_projects = [\"{}\"]\n", project.root()));
  project.write(".wolf/config.toml", "[retention]\nproposals_keep = 1\n");
  project.write(".wolf/cron-manifest.json", R"({"tasks": [{"id": "ask", "schedule": "0 3 * * 0",
    "action": {"type": "ai_task", "params": {"prompt": "Prune"}}}]})");
  project.write(".wolf/proposals/earlier.md", "Earlier\n");
  date_next_year(".wolf/proposals/earlier.md");

  project.succeed({"cron", "run", "ask"});

  CHECK(project.snapshot(".wolf/proposals").begin()->second == "OK\n");
}

TEST_CASE_METHOD(Clock, "a task runs once after a jump ahead and goes on after a jump back",
                 "[clock][cron][fault43]") {
  project.write(".wolf/cron-manifest.json", R"({"tasks": [{"id": "daily", "schedule": "0 3 * * *",
    "action": {"type": "generate_token_report"}}]})");
  const auto runs = [&] {
    return project.exists(".wolf/cron-state.json")
               ? Json::parse(project.read(".wolf/cron-state.json"))["execution_log"].size()
               : 0;
  };
  size_t jumps = 0;
  // The daemon may miss a day, so the days go on until a run shows. A changed file wakes it.
  const auto runs_from = [&](int64_t day) {
    const size_t before = runs();
    int polls = 0;
    return eventually([&] {
      if (polls++ % 10 == 0) {
        set_clock_ahead(project, day++);
        project.write("wake.js", std::to_string(++jumps));
      }
      return runs() > before;
    });
  };
  set_clock_ahead(project, 0);
  project.succeed({"daemon", "start"});

  CHECK(runs_from(1));
  CHECK(runs_from(10 * year));
  CHECK(runs_from(-year));
  CHECK(runs() <= jumps);
}

#endif
