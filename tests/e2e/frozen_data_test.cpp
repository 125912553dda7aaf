// Today's version opens what each release wrote: tests/frozen/data-VERSION.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/locations.hpp"
#include "support/odd_machine.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <sqlite3.h>

using namespace wolf;
using namespace wolf::test;

namespace {

std::vector<std::string> releases() {
  std::vector<std::string> folders;
  for (const platform::FolderEntry& entry : platform::list_folder(source_path("tests/frozen"))) {
    if (entry.name.starts_with("data-")) {
      folders.push_back(source_path("tests/frozen/" + entry.name));
    }
  }
  return folders;
}

std::string release_with_records_in_tree() { return source_path("tests/frozen/data-0.1.0"); }

class Thawed {
public:
  Thawed(const std::string& release, [[maybe_unused]] int64_t days_ahead)
      : expected(Json::parse(project.read(release + "/expected.json"))) {
    copy(release + "/project", project.root());
    copy(release + "/home", project.home());
    move_here();
#ifdef __linux__
    set_clock_ahead(project, days_ahead);
#endif
  }

  std::string out(const std::vector<std::string>& command) const {
    return project.succeed(command).out;
  }

  void check_totals() const {
    const Json report = project.succeed({"report", "--json"}).json();
    for (const auto& [key, value] : expected["report"].members()) {
      CAPTURE(key);
      for (const auto& [part, figure] : value.members()) {
        CHECK(report[key][part] == figure);
      }
      CHECK((value.is_object() || report[key] == value));
    }
    if (!expected["report"].has("worth")) {
      CHECK(report["worth"]["net_percent"].is_null());
      CHECK(report["worth"]["unpriced_sessions"] == report["sessions"]);
    }
  }

  Project project;
  Json expected;

private:
  void copy(const std::string& from, const std::string& to) const {
    for (const auto& [path, bytes] : project.snapshot(from)) {
      project.write(to + text::replace_all(path.substr(from.size()), "/dot-", "/."), bytes);
    }
  }

  // The user's files know a project by its path.
  void move_here() const {
    const std::string registry = project.home() + "/.openwolf/registry.json";
    project.write(registry, text::replace_all(project.read(registry), expected["root"].view(),
                                              project.root()));
    in_store("team", "UPDATE links SET notes = 'NOTES'");
    in_store("learn", "UPDATE items SET scope = 'NOTES' WHERE scope != ''");
  }

  void in_store(std::string_view name, std::string_view change) const {
    const std::string path = text::format("{}/.openwolf/state/{}.db", project.home(), name);
    const std::string sql = text::replace_all(change, "NOTES", project.path(".wolf"));
    sqlite3* store = nullptr;
    sqlite3_open(path.c_str(), &store);
    CHECK(sqlite3_exec(store, sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK);
    sqlite3_close(store);
  }
};

} // namespace

TEST_CASE("a release's project opens whole on any day", "[frozen]") {
  const Thawed old(GENERATE(from_range(releases())), GENERATE(0, 7300, -7300));
  const Project& project = old.project;

  old.check_totals();
  for (const std::string& id : old.expected["rules"].strings()) {
    CHECK_THAT(old.out({"rules"}), contains(id));
  }
  CHECK_THAT(old.out({"recall", "walruses"}), contains("Count the walruses"));
  CHECK_THAT(old.out({"recall", "yaks ports"}), contains("tamed the yaks") && contains("8080"));
  CHECK_THAT(old.out({"sessions", "list"}), contains("first") && !contains("otters"));
  CHECK_THAT(old.out({"export", "bugs"}), contains("Rotate the log") && contains("Run npm ci"));
  CHECK_THAT(old.out({"output", old.expected["output"].string()}), contains("fee(299)"));
  CHECK_THAT(old.out({"handoff", "show"}), contains("Goal: Count the walruses"));
  CHECK_THAT(old.out({"cron", "list", "--json"}), contains("success"));
  CHECK_THAT(old.out({"config", "get", "retention.buglog_max_entries"}), contains("1"));
  CHECK(project.succeed({"restore", "--json"}).json()["backups"].size() == 1);
  CHECK(project.succeed({"lint", "--json"}).json()["maturity"]["firstRun"] == false);

  project.init();
  CHECK(project.succeed({"doctor", "--json"}).json()["status"]["problems"] == Json::array());
  old.check_totals();
  CHECK_THAT(old.out({"find", "chargeCard"}), contains("pay.js:82"));
  const Conversation agent(project, "today");
  CHECK_THAT(agent.start().notes, contains("Never evaluate") && contains("short sentences"));
  CHECK_THAT(agent.read("pay.js", 2, 3).notes, contains("Charges the card"));
  CHECK(agent.write("a.js", "eval(x)").denied());
  CHECK(agent.shell("git push --force").denied());
}

TEST_CASE("a release's home folder opens whole on any day", "[frozen]") {
  const Thawed old(GENERATE(from_range(releases())), GENERATE(0, 7300));

  CHECK_THAT(old.out({"config", "get", "digest.budget_tokens"}), contains("1234"));
  CHECK_THAT(old.out({"update", "--list"}), contains(old.project.root()));
  CHECK_THAT(old.out({"memory"}), contains("short sentences"));
  CHECK_THAT(old.out({"learn", "review"}), contains("moment("));
  CHECK(old.project.succeed({"learn", "--dry-run", "--json"}).json()["conversations"].empty());
  CHECK_THAT(old.out({"skills"}), contains("cut-release"));
  CHECK_THAT(old.out({"workspace", "token", "--list"}), contains("build-server"));
  CHECK_THAT(old.out({"workspace", "pending"}), contains("Never evaluate"));
  old.project.write(".wolf/remote-token", "any");
  CHECK_THAT(old.out({"push", "--dry-run"}), !contains("Never evaluate"));
}

TEST_CASE("a release's records leave the work tree despite kills and parallel runs", "[frozen]") {
  const Thawed old(release_with_records_in_tree(), 0);
  const Project& project = old.project;
  const std::string look = Conversation(project, "first").payload("Notification").dump();
  SECTION("after a kill between two files") {
    project.shell("mkdir -p .git/openwolf/top/locks && mv .wolf/state/ledger.db .git/openwolf/top "
                  "&& cp .wolf/state/output.db .git/openwolf/top");
  }
  SECTION("after kills at any time") {
    for (int wait_ms = 0; wait_ms < 20; ++wait_ms) {
      Process hook = project.start({"hook", "claude"}, look);
      platform::sleep_ms(wait_ms);
      hook.kill();
      hook.wait();
    }
  }
  SECTION("when a new worktree comes first") {
    project.shell("git add -A && git commit -qm all && git worktree add -q ../side");
    CHECK(project.run({"report"}, "", "../side").exit_code == 0);
  }

  std::vector<Process> runs;
  for (int count = 0; count < 4; ++count) {
    runs.push_back(project.start({"handoff", "show"}));
  }
  for (Process& run : runs) {
    CHECK_THAT(run.wait().out, contains("Goal: Count the walruses"));
  }
  project.succeed({"update"});
  project.shell("git add -A && git commit -qm all; git clean -qxfd");

  old.check_totals();
  CHECK_THAT(old.out({"recall", "walruses"}), contains("Count the walruses"));
  CHECK_THAT(old.out({"output", old.expected["output"].string()}), contains("fee(299)"));
  CHECK_THAT(old.out({"restore"}), contains("2026-12-25T1905"));
  CHECK(project.shell("find .git/openwolf -name '*earlier*'").out.empty());
  if (!platform::is_windows) {
    CHECK(project.shell("find .git/openwolf -links 1 -perm /077").out.empty());
  }
  project.shell("cd .. && mv project moved");
  CHECK_THAT(project.run({"learn", "review"}, "", project.scratch() + "/moved").out,
             contains("moment("));
}

TEST_CASE("a release's records leave its worktrees too", "[frozen][worktree]") {
  const Thawed old(release_with_records_in_tree(), 0);
  const Project& project = old.project;
  project.shell("git add -A && git commit -qm all && git worktree add -q ../side && "
                "cp -r .wolf/state ../side/.wolf/");

  project.succeed({"update"});
  project.shell("git worktree remove --force ../side && git worktree add -q ../side");

  CHECK(project.shell("test -s .git/openwolf/top/trees/side/ledger.db").exit_code == 0);
  CHECK_THAT(project.run({"recall", "walruses"}, "", "../side").out,
             contains("Count the walruses"));
}

TEST_CASE("a release's records are not used when a clone or a copy brings them", "[frozen]") {
  const Thawed old(release_with_records_in_tree(), 0);
  Project reader;
  SECTION("a clone, even the user's own") {
    old.project.shell("git add -f . && git commit -qm all");
    reader.environment["HOME"] = old.project.home();
    REQUIRE(reader.shell("git pull -q " + old.project.root()).exit_code == 0);
  }
  SECTION("an archive") {
    reader.shell(GENERATE("rm -rf .git", "true"));
    reader.shell("cp -a " + old.project.path(".wolf") + " .");
  }
  REQUIRE(reader.exists(".wolf/state/recall.conversations.db"));

  const Conversation agent(reader);
  const Told start = agent.start();
  reader.init();

  CHECK_THAT(start.notice, contains("came with the project"));
  CHECK_THAT(start.notes + agent.prompt("Count the walruses again").notes, !contains("walruses"));
  CHECK_THAT(reader.run({"recall", "walruses"}).out, !contains("Count the"));
  CHECK_THAT(reader.run({"handoff", "show"}).out, !contains("walruses"));
  CHECK_THAT(reader.succeed({"status"}).out, contains("came with the project"));
}
