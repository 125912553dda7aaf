#include "support/catch.hpp"
#include "support/model.hpp"
#include "support/odd_machine.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <csignal>

using namespace wolf;
using namespace wolf::test;

namespace {

struct Scheduled {
  Scheduled() {
    project.init();
    project.write(".wolf/cron-manifest.json", R"({"tasks": [
      {"id": "scan", "schedule": "0 0 30 2 *", "action": {"type": "scan_project"}},
      {"id": "reflect", "schedule": "0 3 * * 0", "enabled": true, "retry": {"max_attempts": 2, "backoff": "none"},
       "action": {"type": "ai_task", "params": {"prompt": "Prune", "mode": "overwrite", "context_files": [".wolf/cerebrum.md"]}}}]})");
  }
  ~Scheduled() { project.run({"daemon", "stop"}); }

  Json cron() const { return project.succeed({"cron", "list", "--json"}).json(); }

  Project project;
};

} // namespace

TEST_CASE_METHOD(Scheduled, "an AI task needs consent and then writes only a proposal",
                 "[cron][fault36]") {
  const std::string notes = "## Key Learnings\n- Zebras <private>plum</private>\n";
  project.write(".wolf/cerebrum.md", notes);
  Model unasked(project);
  project.write(".wolf/config.toml",
                text::format("[daemon]\nai_projects = [\"{}\"]\n", project.root()));
  CHECK_THAT(project.run({"cron", "run", "reflect"}).err, contains("daemon.ai_projects"));
  CHECK(!cron()["tasks"].at(1).has("next"));
  CHECK(unasked.requests().empty());

  Model model(project, "attempts = 1\n" + project.read(".wolf/config.toml"));
  model.script({{500, "down"}});
  CHECK(project.run({"cron", "run", "reflect"}).exit_code == 1);
  CHECK(cron()["dead_letters"].at(0)["attempts"] == 2);
  project.succeed({"cron", "retry", "reflect"});
  CHECK(cron()["dead_letters"].empty());

  model.script({Model::saying("Fewer zebras")});
  project.succeed({"cron", "run", "reflect"});
  CHECK_THAT(model.requests().back().body, contains("Zebras") && !contains("plum"));
  CHECK(project.snapshot(".wolf/proposals").begin()->second == "Fewer zebras\n");
  CHECK(project.read(".wolf/cerebrum.md") == notes);
  CHECK(cron()["tasks"].at(1)["last_run"]["status"] == "success");
  CHECK(project.run({"cron", "run", "nothing"}).exit_code == 1);
}

TEST_CASE_METHOD(Scheduled, "the daemon keeps the index current and runs what is due",
                 "[daemon][fault11]") {
  project.write(
      ".wolf/cron-manifest.json",
      R"({"tasks": [{"id": "often", "schedule": "* * * * *", "action": {"type": "generate_token_report"}}]})");
  const Json pid = project.succeed({"daemon", "start", "--json"}).json()["pid"];
  CHECK(project.succeed({"daemon", "start", "--json"}).json()["pid"] == pid);
  CHECK_THAT(project.run({"daemon", "start", "--foreground"}).err, contains("running already"));

  int tries = 0;
  CHECK(eventually([&] {
    // Until the daemon has set its watches.
    if (tries++ % 100 == 0) {
      project.write("new/deep/zebra.js", source_text("Feeds zebras", tries));
    }
    return text::contains(project.read(".wolf/anatomy.md"), "Feeds zebras");
  }));
  const auto has_run = [&] { return project.exists(".wolf/cron-state.json"); };
  CHECK((eventually(has_run) || eventually(has_run)));
  CHECK_THAT(project.succeed({"daemon", "logs"}).out, contains("cron run -- often"));

  CHECK(project.succeed({"daemon", "restart", "--json"}).json()["pid"] != pid);
  CHECK(project.succeed({"daemon", "stop", "--json"}).json()["running"] == false);
  project.succeed({"daemon", "start"});
  CHECK_THAT(project.succeed({"uninstall"}).out, contains("stop the daemon"));
  CHECK(project.succeed({"daemon", "--json"}).json()["running"] == false);
}

TEST_CASE_METHOD(Scheduled, "the daemon indexes what changed while it was stopped", "[daemon]") {
  project.write("zebra.js", source_text("Feeds zebras", 1));
  project.succeed({"daemon", "start"});

  CHECK(
      eventually([&] { return text::contains(project.read(".wolf/anatomy.md"), "Feeds zebras"); }));
}

TEST_CASE_METHOD(Scheduled, "a project whose tasks cannot be read is still watched", "[daemon]") {
  project.write(".wolf/cron-manifest.json", "{");
  project.write(".wolf/cron-state.json", "{");
  project.succeed({"daemon", "start"});
  int tries = 0;
  CHECK(eventually([&] {
    if (tries++ % 100 == 0) {
      project.write("zebra.js", source_text("Feeds zebras", tries));
    }
    return text::contains(project.read(".wolf/anatomy.md"), "Feeds zebras");
  }));
  CHECK_THAT(project.succeed({"daemon", "logs"}).out, contains("cron-manifest.json"));
}

#ifdef __linux__
TEST_CASE_METHOD(Scheduled, "stop signals nothing but a living daemon", "[daemon][fault36]") {
  const auto pid =
      static_cast<int>(project.succeed({"daemon", "start", "--json"}).json()["pid"].integer());
  REQUIRE(pid > 0);
  kill(pid, SIGKILL);
  REQUIRE(eventually([&] {
    return project.succeed({"daemon", "--json"}).json()["running"] == false;
  }));

  const Run run =
      project.shell(text::format("sleep 60 & for file in \"$HOME/.openwolf/locks/daemon.lock\" "
                                 ".wolf/daemon.pid; do echo $! > \"$file\"; done; "
                                 "\"$HOME/.openwolf/bin/openwolf\" daemon stop && kill $!"));

  CHECK(run.exit_code == 0);
  CHECK_THAT(run.out, contains("not running"));
}

TEST_CASE_METHOD(Scheduled, "a model that hangs holds up neither the daemon nor its end",
                 "[daemon][cron]") {
  const std::string consent = text::format("[daemon]\nai_projects = [\"{}\"]\n", project.root());
  Model model(project, "timeout_seconds = 3600\n" + consent);
  model.script({{0}});
  project.write(".wolf/cerebrum.md", "## Key Learnings\n- Zebras\n");
  set_clock_ahead(project, 0);
  project.succeed({"daemon", "start"});
  int tries = 0;
  const auto indexes = [&](const std::string& comment) {
    if (tries++ % 100 == 0) {
      project.write("zebra.js", source_text(comment, tries));
    }
    return text::contains(project.read(".wolf/anatomy.md"), comment);
  };
  REQUIRE(eventually([&] { return indexes("Feeds zebras"); }));
  set_clock_ahead(project, 7);
  REQUIRE(eventually([&] { return model.requests().size() == 1; }));

  tries = 0;
  CHECK(eventually([&] { return indexes("Waters zebras"); }));
  CHECK_THAT(project.run({"cron", "run", "reflect"}).err, contains("running already"));
  CHECK(project.succeed({"daemon", "stop", "--json"}).json()["running"] == false);
  CHECK_THAT(project.succeed({"daemon", "logs"}).out,
             contains("reflect was stopped before it finished"));

  const std::string config = project.home() + "/.openwolf/config.toml";
  project.write(config, text::replace_all(project.read(config), "= 3600", "= 1"));
  CHECK(eventually([&] {
    return text::contains(project.run({"cron", "run", "reflect"}).out, "within 1 s");
  }));
  CHECK(cron()["dead_letters"].at(0)["attempts"] == 2);
  CHECK(!project.exists(".wolf/proposals"));
  CHECK(project.read(".wolf/cerebrum.md") == "## Key Learnings\n- Zebras\n");
}

TEST_CASE_METHOD(Scheduled, "an agent that hangs and ignores signals outlives no AI task",
                 "[cron][llm]") {
  const auto configure = [&](int seconds) {
    project.write(project.home() + "/.openwolf/config.toml",
                  text::format("[llm]\ntimeout_seconds = {}\n[daemon]\nai_projects = [\"{}\"]\n",
                               seconds, project.root()));
  };
  // The lock is free once the agent and its child have both ended.
  project.write("bin/claude", "#!/bin/sh\ntrap '' TERM\nexec 9>\"$HOME/held\"\nflock 9\n"
                              "sleep 100 &\n[ -z \"$SIGNAL\" ] || kill -$SIGNAL $PPID\nwait\n");
  project.shell("chmod +x bin/claude");
  project.environment["PATH"] = project.path("bin") + ":/usr/bin:/bin";
  const auto has_ended = [&] { return project.shell("flock -w 30 ~/held true").exit_code == 0; };

  configure(1);
  CHECK_THAT(project.run({"cron", "run", "reflect"}).out, contains("no answer within 1 s"));
  CHECK(has_ended());

  configure(3600);
  project.environment["SIGNAL"] = "TERM";
  CHECK(project.run({"cron", "run", "reflect"}).exit_code == 143);
  CHECK(has_ended());
}
#endif
