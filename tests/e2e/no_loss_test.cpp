// Upkeep commands and hooks on odd and damaged folders.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/format.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string bug_log = ".wolf/buglog.json";
const std::string cerebrum = ".wolf/cerebrum.md";
const std::string memory = ".wolf/memory.md";
const std::string three_bugs =
    R"([{"id": "a", "error_message": "One"}, {"id": "b", "error_message": "Two"},
        {"id": "c", "error_message": "Three"}])";
const std::string later_sessions =
    "## Session: 2020-02-01 09:00\nSecond\n\n## Session: 2020-03-01 09:00\nThird\n";

// Half of a last character is left.
std::string as_cut_utf16(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii) {
    bytes.append({c, '\0'});
  }
  return bytes + "x";
}

struct Folder {
  Folder() { project.init(); }

  Project project;
};

} // namespace

TEST_CASE_METHOD(Folder, "a note in damaged UTF-16 is named and never rewritten", "[no_loss]") {
  const std::string notes = as_cut_utf16("## Odd\n- <private>plum</private>\n");
  project.write(cerebrum, notes);
  project.write(bug_log, as_cut_utf16(three_bugs));

  for (const std::vector<std::string>& command : {std::vector<std::string>{"doctor", "--repair"},
                                                  {"distill"},
                                                  {"lint"},
                                                  {"remember", "Use tabs"}}) {
    const Run run = project.run(command);
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out + run.err, contains("UTF-16"));
  }

  CHECK(project.run({"export", "bugs"}).json().empty());
  CHECK(project.read(cerebrum) == notes);
  CHECK(project.read(bug_log) == as_cut_utf16(three_bugs));
}

TEST_CASE_METHOD(Folder, "repair leaves conflict markers that are an example", "[no_loss]") {
  const std::string example = "- Like so:\n```\n<<<<<<< a\nx\n=======\ny\n>>>>>>> b\n```\n";
  project.write(cerebrum, example + "<<<<<<< HEAD\n- Ours\n=======\n- Theirs\n>>>>>>> two\n");

  project.succeed({"doctor", "--repair"});

  CHECK(project.read(cerebrum) == example + "- Ours\n- Theirs\n");
}

TEST_CASE_METHOD(Folder, "no session leaves a memory that has a conflict", "[no_loss]") {
  const std::string conflict = "<<<<<<< HEAD\n## Session: 2020-01-01 09:00\nOurs\n=======\n"
                               "## Session: 2020-01-02 09:00\nTheirs\n>>>>>>> two\n";
  project.write(memory, conflict + later_sessions);

  project.succeed({"doctor"});

  CHECK(project.read(memory) == conflict + later_sessions);
}

TEST_CASE_METHOD(Folder, "a heading that someone added to is archived", "[no_loss]") {
  const std::string session =
      "## Session: 2020-01-01 09:00 (the outage)\n<!-- openwolf:journal a 1 -->\n";
  project.write(memory, session + later_sessions);

  project.succeed({"doctor"});

  CHECK(project.read(".wolf/archive/memory/2020-01.md") == session);
}

TEST_CASE_METHOD(Folder, "hooks move nothing in a folder that is not adopted", "[no_loss]") {
  project.remove(".wolf/config.toml");
  project.write(".wolf/config.json", R"({"openwolf": {"buglog": {"max_entries": 1}}})");
  project.write(bug_log, three_bugs);
  project.write(memory, "## Session: 2020-01-01 09:00\nFirst\n\n" + later_sessions);
  const auto work = [&](const std::string& id) {
    const Conversation session(project, id);
    session.write(id + ".js", "// Work\n");
    session.stop();
  };

  work("a");
  CHECK(project.read(bug_log) == three_bugs);
  CHECK_THAT(project.read(memory), contains("First"));

  project.init();
  work("b");
  CHECK_THAT(project.read(memory), !contains("First"));
  // Git would show the bug log's archive, so that waits for a command.
  CHECK(project.read(bug_log) == three_bugs);
  project.run({"doctor"});
  CHECK(Json::parse(project.read(bug_log)).size() == 1);
}

TEST_CASE_METHOD(Folder, "a restored bug that is in the archive too counts once", "[no_loss]") {
  project.write(".wolf/config.toml", "[retention]\nbuglog_max_entries = 1\n");
  project.write(bug_log, three_bugs);

  project.succeed({"restore", project.succeed({"doctor", "--json"}).json()["backup"].string()});

  CHECK(project.succeed({"export", "bugs"}).json().size() == 3);
  CHECK(project.succeed({"bug", "search", "One", "--json"}).json()["total"] == 1);
}

TEST_CASE_METHOD(Folder, "an older tool's backup gives back only the notes", "[no_loss]") {
  for (const char* name : {"cerebrum.md", "OPENWOLF.md", "ENGINE.md", "hooks/stop.js"}) {
    project.write(text::format(".git/openwolf/top/backups/2020-01-01T0900/{}", name), "- Old\n");
  }

  CHECK(project.succeed({"restore", "2020-01-01T0900", "--json"}).json()["files"] ==
        Json::array({"cerebrum.md"}));
  CHECK(project.read(cerebrum) == "- Old\n");
}

TEST_CASE_METHOD(Folder, "pruning spares adoption's backup and the user's folders", "[no_loss]") {
  project.write(".wolf/config.toml", "[retention]\nbackups_keep = 2\n");
  for (const char* file : {"1-mine/memory.md", "2020-01-01T0900/memory.md",
                           "2020-01-02T0900/OPENWOLF.md", "2020-01-03T0900/config.toml"}) {
    project.write(text::format(".git/openwolf/top/backups/{}", file), "Old\n");
  }

  const Json backup = project.succeed({"doctor", "--json"}).json()["backup"];

  const Json left = project.succeed({"restore", "--json"}).json()["backups"];
  REQUIRE(left.size() == 2);
  CHECK(left.at(0)["name"] == backup);
  CHECK(left.at(1)["name"] == "2020-01-02T0900");
  CHECK(project.exists(".git/openwolf/top/backups/1-mine/memory.md"));
}

TEST_CASE_METHOD(Folder, "export replaces neither a note nor a pipe", "[no_loss]") {
  project.write(bug_log, three_bugs);
  REQUIRE(project.shell("ln -s .wolf/buglog.json link && mkfifo pipe").exit_code == 0);

  for (const char* out : {".wolf/buglog.json", "link", "pipe"}) {
    CHECK(project.run({"export", "bugs", "--out", out}).exit_code == 1);
  }

  CHECK(project.read(bug_log) == three_bugs);
}

TEST_CASE_METHOD(Folder, "bug fields of another type are read", "[no_loss]") {
  project.write(bug_log, R"([{"id": 7, "fix": ["Stop", "start"], "occurrences": "4",
                              "tags": [" db "]}, {"id": 7}])");

  CHECK_THAT(project.succeed({"export", "bugs", "--format", "csv"}).out,
             contains("\n7,,,,,Stop; start,db,4,\n"));
  project.succeed({"doctor", "--repair"});
  CHECK(project.run({"lint"}).exit_code == 0);
}

TEST_CASE_METHOD(Folder, "lint checks what can be read of a damaged bug log", "[no_loss]") {
  project.write(bug_log, R"({"bugs": []}, {"id": "late", "error_message": "x", "fix": "y"})");

  CHECK_THAT(project.run({"lint"}).out,
             contains("buglog/unreadable") && contains("late has no root_cause"));
}

TEST_CASE_METHOD(Folder, "doctor gets past a cache that is too large to read", "[no_loss]") {
  REQUIRE(project.shell("dd if=/dev/null of=.wolf/recall-embeddings.json bs=1048576 seek=65")
              .exit_code == 0);

  CHECK(project.succeed({"doctor", "--json"}).json()["damage"].empty());
}

TEST_CASE_METHOD(Folder, "a setting or ignore list that cannot be used is named", "[no_loss]") {
  project.write(".wolf/config.toml", "[retention]\nbackups_keep = \"5\"\n");
  CHECK_THAT(project.succeed({"init"}).out, contains("backups_keep must be a whole number"));

  project.write(".wolfignore", "gen/\rsecret/\r");
  CHECK_THAT(project.run({"scan"}).err, contains(".wolfignore ends its lines with CR alone"));
}

TEST_CASE_METHOD(Folder, "repair mends an archive after a backup of it", "[no_loss]") {
  const std::string archive = ".wolf/archive/memory/2020-01.md";
  const std::string conflict = "<<<<<<< HEAD\nOurs\n=======\nTheirs\n>>>>>>> two\n";
  project.write(archive, conflict);

  const Json backup = project.succeed({"doctor", "--repair", "--json"}).json()["backup"];

  CHECK(project.read(archive) == "Ours\nTheirs\n");
  CHECK(project.read(text::format(".git/openwolf/top/backups/{}/project/{}", backup.view(),
                                  archive)) == conflict);
}

TEST_CASE_METHOD(Folder, "repair names the line of a damaged config and leaves it", "[no_loss]") {
  const std::string conflict = "<<<<<<< HEAD\nlang = 'de'\n=======\nlang = 'en'\n>>>>>>> two\n";
  project.write(".wolf/config.toml", conflict);

  CHECK_THAT(project.run({"doctor", "--repair"}).err, contains("config.toml: line 1"));
  CHECK(project.read(".wolf/config.toml") == conflict);
}
