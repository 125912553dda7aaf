// SQLite files that are damaged or locked, and files of any kind that a newer version wrote.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/lived_in.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <sqlite3.h>

#include <memory>

using namespace wolf;
using namespace wolf::test;

namespace {

constexpr size_t page = 4096;

std::string at_its_header(std::string bytes) { return bytes.replace(0, 32, 32, 'x'); }
std::string in_the_middle(std::string bytes) {
  return bytes.replace(page, bytes.size() - page, bytes.size() - page, 'x');
}
std::string cut_short(std::string bytes) { return bytes.erase(page + 100); }

// The offsets are those of SQLite's file format.
std::string as_of_a_newer_version(std::string bytes, bool with_other_habits) {
  bytes[63] = 99; // user_version
  if (with_other_habits) {
    bytes[18] = bytes[19] = 2; // A write-ahead log
    bytes = text::replace_all(bytes, "CREATE TABLE", "CREATE GIZMO");
  }
  return bytes;
}

const std::string private_folder = ".git/openwolf/top";

struct Stores : LivedIn {
  // The bytes of each store's file, by path, after the change.
  template <class Change>
  Project::Files change(std::initializer_list<const char*> names, Change changed) const {
    Project::Files files;
    for (const char* name : names) {
      const std::string path = text::format(
          "{}/{}.db",
          project.exists(text::format(".wolf/state/{}.db", name)) ? ".wolf/state" : private_folder,
          name);
      project.write(path, files[path] = changed(project.read(path)));
    }
    return files;
  }

  std::vector<std::string> set_aside(const std::string& path) const {
    std::vector<std::string> copies;
    for (const auto& [name, bytes] : project.snapshot(path.substr(0, path.rfind('/')))) {
      if (name.starts_with(path + ".damaged-")) {
        copies.push_back(bytes);
      }
    }
    return copies;
  }

  // A command that meets the damage half-way says so, and works when it is given again.
  std::string answer_to(const std::vector<std::string>& command) const {
    Run run = project.run(command);
    for (int stores = 0; stores < 2 && run.exit_code != 0; ++stores) {
      CHECK_THAT(run.out + run.err, contains("next run"));
      run = project.run(command);
    }
    return run.out;
  }
};

// A second session has written a file, and another process holds the ledger until `lock` is reset.
struct LockedLedger : LivedIn {
  LockedLedger() {
    agent.write("tax.js", "x\n");
    sqlite3* handle = nullptr;
    sqlite3_open(project.path(private_folder + "/ledger.db").c_str(), &handle);
    lock.reset(handle, sqlite3_close);
    REQUIRE(sqlite3_exec(handle, "BEGIN EXCLUSIVE", nullptr, nullptr, nullptr) == SQLITE_OK);
  }

  Json writes() const {
    return Json::parse(project.read(".wolf/token-ledger.json"))["lifetime"]["total_writes"];
  }

  Conversation agent{project, "next"};
  std::shared_ptr<sqlite3> lock;
};

} // namespace

TEST_CASE_METHOD(Stores, "no damage to the compiled rules costs a denial", "[store][fault42]") {
  REQUIRE(rules_hold());
  const std::string path = ".wolf/state/cerebrum.cache";
  const std::string sound = project.read(path);
  for (const std::string& damaged :
       {at_its_header(sound), sound.substr(0, sound.size() / 2), std::string(sound.size(), '0'),
        text::replace_all(sound, "eval(", "evil("), text::replace_all(sound, "write", "wrote")}) {
    project.write(path, damaged);
    CHECK(rules_hold());
  }
}

TEST_CASE_METHOD(Stores, "a damaged index is rebuilt", "[store][fault42]") {
  const char* index = GENERATE("anatomy", "symbols", "recall", "bugs");
  const auto damage = GENERATE(&at_its_header, &in_the_middle, &cut_short);
  CAPTURE(index);
  const Project::Files before = knowledge();
  const auto [path, damaged] = *change({index}, damage).begin();

  CHECK(rules_hold());
  CHECK_THAT(answer_to({"find", "chargeCard"}), contains("pay.js:62"));
  CHECK_THAT(answer_to({"recall", "zebras walruses"}),
             contains("billed monthly") && contains("walruses of first"));
  const Conversation agent(project, "next");
  const auto fail = [&] { return agent.shell("make", "Error: Cannot find module 'left-pad'", 1); };
  CHECK_THAT(fail().notes + fail().notes, contains("Run npm ci"));
  CHECK_THAT(agent.read("pay.js", 2, 3).notes, contains("Takes payments"));

  CHECK((project.read(path) != damaged));
  CHECK(set_aside(path).empty());
  CHECK(knowledge() == before);
  CHECK(project.run({"scan", "--check"}).exit_code == 0);
}

TEST_CASE_METHOD(Stores, "a damaged record is set aside and named until it is deleted",
                 "[store][fault42]") {
  const Project::Files records = change({"ledger", "recall.conversations", "output"},
                                        GENERATE(&at_its_header, &in_the_middle, &cut_short));

  work("second");
  work("third");

  for (const auto& [path, damaged] : records) {
    CAPTURE(path);
    CHECK((set_aside(path) == std::vector{damaged}));
  }
  // The sessions' logs and transcripts are still there.
  CHECK(report()["writes"] == 3);
  CHECK_THAT(project.succeed({"recall", "walruses"}).out, contains("walruses of third"));
  project.remove(".wolf/state/faults");
  CHECK_THAT(problems(), contains("ledger.db.damaged-") && contains("output.db.damaged-") &&
                             contains("conversations.db.damaged-"));
  project.shell("rm .git/openwolf/top/*.damaged-*");
  CHECK(problems().empty());
}

TEST_CASE_METHOD(Stores, "parallel hooks set a damaged record aside once", "[store][fault42]") {
  const auto [path, damaged] = *change({"ledger"}, at_its_header).begin();

  std::vector<Process> hooks;
  for (int index = 0; index < 16; ++index) {
    const Conversation agent(project, std::to_string(index));
    hooks.push_back(project.start({"hook", "claude"}, agent.payload("Stop").dump()));
  }
  for (Process& hook : hooks) {
    CHECK(hook.wait().exit_code == 0);
  }
  project.wait_for_later_work();

  CHECK((set_aside(path) == std::vector{damaged}));
  CHECK(report()["writes"] == 1);
}

TEST_CASE_METHOD(LockedLedger,
                 "a turn that finds the ledger locked is booked with the next, and no fault",
                 "[store]") {
  project.succeed({"config", "set", "--global", "hooks.background", "false"});

  CHECK(project.run({"hook", "claude"}, agent.payload("Stop").dump()).out.empty());
  lock.reset();
  project.run({"hook", "claude"}, agent.payload("Stop").dump());

  CHECK_THAT(problems(), Catch::Equals(""));
  CHECK(writes() == 2);
}

TEST_CASE_METHOD(LockedLedger, "later work waits longer for a locked ledger than a hook would",
                 "[store]") {
  project.start({"hook", "claude"}, agent.payload("Stop").dump()).wait();
  platform::sleep_ms(1200);
  lock.reset();

  CHECK(writes() == 2);
}

TEST_CASE_METHOD(LockedLedger,
                 "a session that ends while the ledger is locked is booked afterwards", "[store]") {
  project.start({"hook", "claude"}, agent.payload("SessionEnd").dump()).wait();
  lock.reset();
  for (int waits = 0; waits < 3000 && writes() != 2; ++waits) {
    platform::sleep_ms(10);
  }

  CHECK(writes() == 2);
  CHECK_THAT(problems(), !contains("failed on session_end"));
}

TEST_CASE_METHOD(Stores, "a damaged store of the user's is set aside and named",
                 "[store][fault42]") {
  project.succeed({"memory"});
  const std::string path = project.home() + "/.openwolf/state/learn.db";
  project.write(path, at_its_header(project.read(path)));

  project.succeed({"memory"});

  CHECK_THAT(problems(), contains("learn.db.damaged-"));
}

TEST_CASE_METHOD(Stores, "a newer version's stores are refused untouched while rules hold",
                 "[store][fault44]") {
  const bool with_other_habits = GENERATE(false, true);
  const Project::Files stores = change(
      {"anatomy", "symbols", "recall", "bugs", "ledger", "recall.conversations", "output"},
      [&](const std::string& bytes) { return as_of_a_newer_version(bytes, with_other_habits); });

  CHECK(rules_hold());
  CHECK_THAT(problems(), contains("anatomy.db was written by a newer version"));
  CHECK_THAT(Conversation(project, "new").start().notes, contains("No eval"));
  work("second");
  for (const std::vector<std::string>& command :
       {std::vector<std::string>{"report"}, {"scan"}, {"find", "a"}, {"recall", "a"}}) {
    const Run run = project.run(command);
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.err, contains("newer version") && contains("update openwolf"));
  }
  project.run({"doctor", "--repair"});
  project.run({"init"});

  for (const auto& [path, bytes] : stores) {
    CAPTURE(path);
    CHECK((project.read(path) == bytes));
  }
  CHECK_THAT(project.read(".wolf/memory.md"), contains("second.js"));
}

TEST_CASE_METHOD(Stores, "a newer version's JSON file is named and never changed",
                 "[store][fault44]") {
  using Case = std::pair<std::string, std::vector<std::string>>;
  const auto [path, command] = GENERATE(
      Case{".wolf/buglog.json", {"bug", "log", "New"}}, Case{".wolf/token-ledger.json", {"status"}},
      Case{".wolf/kb-state.json", {"lint"}}, Case{".wolf/cron-manifest.json", {"cron", "list"}},
      Case{".wolf/cron-state.json", {"cron", "run", "token-audit"}},
      Case{"../home/.openwolf/registry.json", {"init"}});
  const std::string newer =
      GENERATE(R"({"version": 2, "entries": {}})",
               R"({"version": 2, "bugs": [{"id": "a"}, {"id": "a"}], "sessions": [{"id": "old"}],
          "projects": [], "tasks": [], "first_seen": {}})");
  CAPTURE(path, newer);
  project.write(path, newer);
  project.write(".wolf/config.toml", "[retention]\nbuglog_max_entries = 1\n");

  const Run run = project.run(command);
  CHECK_THAT(run.out + run.err, contains("newer version (format 2") && contains("update openwolf"));
  CHECK(rules_hold());
  work("second");
  project.run({"doctor", "--repair"});
  project.run({"init"});

  CHECK(project.read(path) == newer);
  CHECK(report()["sessions"] == 2);
}
