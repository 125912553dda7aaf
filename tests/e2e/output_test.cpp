#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/platform/entries.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"

using namespace wolf;
using namespace wolf::test;
using Catch::Contains;

namespace {

std::string matches(int count = 400) {
  std::string output;
  for (int number = 1; number <= count; ++number) {
    output +=
        text::format("src/part{}.js:{}:  order.total += fee{};\n", number / 40, number, number);
  }
  return output;
}

std::string id_in(const std::string& cut) {
  constexpr std::string_view label = "openwolf output ";
  return cut.substr(cut.find(label) + label.size(), 8);
}

struct Flooded {
  Flooded() { project.init(); }

  std::string cut(const std::string& command, const std::string& output) const {
    const Told told = session.shell(command, output);
    REQUIRE(told.replacement);
    return told.replacement.value_or("");
  }
  int64_t estimated(const std::string& key) const {
    return project.succeed({"report", "--json"}).json()["estimated"][key].integer();
  }

  Project project;
  Conversation session{project};
  std::string search = "grep -rn total src";
};

} // namespace

TEST_CASE_METHOD(Flooded, "a long search is cut and the rest can be fetched", "[output]") {
  const std::string shown = cut(search, matches());
  CHECK_THAT(shown, Contains("Cut from 400 lines") && Contains("src/part5.js (40)"));
  CHECK(text::estimate_tokens(shown) < 1200);

  const std::string id = id_in(shown);
  CHECK(project.succeed({"output", id}).out == matches());
  CHECK(project.succeed({"output", id, "--lines", "1-2"}).out == matches(2));
  CHECK(project.succeed({"output", id, "--grep", "fee2.7;", "--lines", "290-"}).out ==
        "297:src/part7.js:297:  order.total += fee297;\n");
  CHECK(project.succeed({"output", id, "--lines", "7", "--json"}).json()["lines"].at(0)["line"] ==
        7);
  CHECK_THAT(project.shell("git status -s -uall").out, !Contains("output"));

  CHECK_THAT(project.run({"output", "nothing"}).err, Contains("no output 'nothing'"));
  CHECK_THAT(project.run({"output", id, "--lines", "9-3"}).err, Contains("such as 120-180"));
  CHECK_THAT(project.run({"output", id, "--lines", "500-600"}).err, Contains("last line is 400"));
  CHECK(project.run({"output", id, "--grep", "("}).exit_code != 0);
}

TEST_CASE_METHOD(Flooded, "short output and that of tests and builds stays whole", "[output]") {
  CHECK_FALSE(session.shell(search, matches(100)).replacement);
  CHECK_FALSE(session.shell(search, matches(), 2).replacement);
  CHECK_FALSE(session.shell("npm test | grep total", matches()).replacement);
  CHECK_FALSE(project.exists(".git/openwolf/top/output.db"));

  project.succeed({"config", "set", "output.cut_any_command", "true"});
  CHECK(session.shell("npm test", matches()).replacement);
  CHECK_FALSE(session.shell("cat src/*.js", matches()).replacement);
  project.succeed({"config", "set", "output.min_tokens", "20000"});
  CHECK_FALSE(session.shell(search, matches()).replacement);
}

TEST_CASE_METHOD(Flooded, "a cut saves the difference until some is fetched back", "[output]") {
  const std::string shown = cut(search, matches());
  const int64_t saved = text::estimate_tokens(matches()) - text::estimate_tokens(shown);
  CHECK(estimated("net") == saved);

  project.succeed({"config", "set", "output.cut_any_command", "true"});
  const std::string fetch = "openwolf output " + id_in(shown);
  CHECK_FALSE(session.shell(fetch + " --lines 1-50", matches(50)).replacement);
  CHECK(estimated("avoided") == 0);
  CHECK_FALSE(session.shell("cd src && " + fetch + " | grep total", matches()).replacement);
  CHECK(estimated("avoided") == 0);
  const int64_t two_calls = -estimated("net") - text::estimate_tokens(shown);
  CHECK(two_calls > 20);
  CHECK(two_calls < 80);
}

TEST_CASE_METHOD(Flooded, "a cut saves no more than the agent would have shown",
                 "[output][fault39]") {
  const Json previewed = Json::object({{"stdout", matches()}, {"persistedOutputPath", "all.txt"}});
  CHECK_FALSE(session
                  .send(session.tool_payload("PostToolUse", "Bash",
                                             Json::object({{"command", search}}), previewed))
                  .replacement);
  cut(search, matches(20'000));
  CHECK(estimated("avoided") > 0);
  CHECK(estimated("avoided") < text::estimate_tokens(matches(20'000).substr(0, 30'000)));
}

TEST_CASE_METHOD(Flooded, "a log that was cut does not count as read", "[output]") {
  project.write("app.log", matches() + "ERROR disk full\n" + matches(20));
  CHECK_THAT(cut("cat app.log", project.read("app.log")), Contains("ERROR disk full"));
  CHECK_FALSE(session.read("app.log").denied());
}

TEST_CASE_METHOD(Flooded, "originals are filtered and capped", "[output][privacy]") {
  const std::string key = "ghp_" + std::string("a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8");
  const std::string shown = cut(search, "a.js:1:" + key + "\na.js:2:mysql -phunter2\n" + matches());
  CHECK_THAT(shown, !Contains(key) && !Contains("hunter2"));
  CHECK(project.wolf_files_holding(key).empty());
  CHECK(project.wolf_files_holding("hunter2").empty());

  project.succeed({"config", "set", "output.keep_mb", "2"});
  const std::string older = id_in(cut(search, matches(25'000)));
  const std::string newer = id_in(cut(search, matches(25'001)));
  CHECK(project.run({"output", older}).exit_code != 0);
  CHECK(project.run({"output", newer, "--lines", "25001"}).exit_code == 0);
}

TEST_CASE_METHOD(Flooded, "nothing is cut when the original cannot be kept", "[output]") {
  project.remove(".wolf/state");
  project.write(".wolf/state", "no folder");
  CHECK_FALSE(session.shell(search, matches()).replacement);
}

TEST_CASE_METHOD(Flooded, "a colour hides no secret from the filter", "[output][fault32]") {
  cut(search, "a.env:1:\x1b[01;31m\x1b[Kpassword\x1b[m\x1b[K=FAKE123abc\n" + matches());
  CHECK(project.wolf_files_holding("FAKE123").empty());
}

TEST_CASE_METHOD(Flooded, "a fetch from another session is a cost", "[output][fault37]") {
  const std::string id = id_in(cut(search, matches()));
  const int64_t before = estimated("net");
  const Conversation other(project, "other");
  other.shell("openwolf output --help", matches(5));
  CHECK(estimated("net") == before);

  other.shell("openwolf output " + id, matches());
  const int64_t call = before - estimated("net") - text::estimate_tokens(matches());
  CHECK(call > 10);
  CHECK(call < 40);
}

TEST_CASE_METHOD(Flooded, "a diff stays whole and so claims no saving", "[output][ledger]") {
  project.succeed({"config", "set", "output.cut_any_command", "true"});
  std::string diff;
  for (int file = 0; file < 23; ++file) {
    diff += text::format("diff --git a/f{0}.js b/f{0}.js\n--- a/f{0}.js\n+++ b/f{0}.js\n", file);
    for (int hunk = 1; hunk < 12; ++hunk) {
      diff += text::format("@@ -{0},2 +{0},2 @@\n if (paid)\n-  oldName();\n+  newName();\n", hunk);
    }
  }
  for (const char* command : {"git diff", "git show", "git log -p", "git log", "gh pr diff 7",
                              "git show -- f1.js", "cat review.log"}) {
    CHECK_FALSE(session.shell(command, diff).replacement);
  }
  CHECK(estimated("avoided") == 0);
}

TEST_CASE_METHOD(Flooded, "asking again in any way cancels a cut's saving", "[output][ledger]") {
  project.write("src/part5.js", "  order.total += fee230;\n");
  project.write("README.md", "# Shop\n");
  const int64_t shown = text::estimate_tokens(cut(search, matches()));
  const int64_t saved = estimated("avoided");
  session.shell("ls src", "part5.js\n");
  session.shell("grep -rn discount src", "src/part5.js:3:  order.discount = 0;\n");
  session.shell("git commit -m total", "1 file changed\n");
  session.read("README.md");
  REQUIRE(estimated("avoided") == saved);
  REQUIRE(saved > 2000);

  SECTION("path by path") {
    const std::string all = matches();
    for (size_t at = 0; at < all.size(); at += 4000) {
      CHECK_FALSE(session.shell(text::format("grep -rn total src/{}", at), all.substr(at, 4000))
                      .replacement);
    }
    CHECK(estimated("net") < -shown);
  }
  SECTION("with a result that is cut too") { cut("rg -n total", matches(390)); }
  SECTION("in other words") { session.shell("rg -nN 'fee23.' src", "order.total += fee230;\n"); }
  SECTION("with a script") { session.shell("python3 look.py", "230:  order.total += fee230;\n"); }
  SECTION("by reading a file") { session.read("src/part5.js"); }
  SECTION("with the agent's own search") {
    session.send(session.tool_payload("PostToolUse", "Grep", Json::object({{"pattern", "total"}}),
                                      Json::object({{"mode", "content"}, {"content", "none"}})));
  }
  CHECK(estimated("avoided") == 0);
  CHECK(estimated("net") <= 0);
}

TEST_CASE_METHOD(Flooded, "asking again cancels only that cut and in its session", "[output]") {
  const auto cut_search_for = [&](std::string_view word) {
    std::string output;
    for (int line = 1; line <= 400; ++line) {
      output += text::format("src/{0}.js:{1}:  order.{0} += fee{1};\n", word, line);
    }
    cut(text::format("grep -rn {} src", word), output);
  };
  cut_search_for("total");
  const int64_t first = estimated("avoided");
  cut_search_for("discount");
  cut_search_for("shipping");
  const int64_t all = estimated("avoided");
  const std::string line = "order.total += fee230;\n";

  Conversation(project, "other").shell("python3 look.py", line);
  CHECK(estimated("avoided") == all);
  session.shell("python3 look.py", line);
  CHECK(estimated("avoided") == all - first);
}

TEST_CASE_METHOD(Flooded, "the marks of a session's cuts go once its log has", "[output]") {
  const std::string folder = project.path(".git/openwolf/top/");
  cut(search, matches());
  Conversation(project, "second").shell(search, matches());
  REQUIRE(platform::list_folder(folder + "cuts").size() == 2);

  platform::remove_file(folder + "sessions/claude.second.log");
  Conversation(project, "third").shell(search, matches());

  CHECK(platform::list_folder(folder + "cuts").size() == 2);
}

TEST_CASE_METHOD(Flooded, "a look into a log that was cut cancels its saving", "[output][ledger]") {
  project.write("app.log", matches());
  cut("cat app.log", matches());
  REQUIRE(estimated("avoided") > 2000);
  session.shell("grep -c fee app.log", "400\n");
  CHECK(estimated("avoided") == 0);
}
