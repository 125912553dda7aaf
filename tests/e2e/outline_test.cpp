#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/format.hpp"
#include "util/text/tokens.hpp"

using namespace wolf;
using namespace wolf::test;
using Catch::Contains;

namespace {

// Function N of the file lies at the lines N * (body + 2) + 1 to (N + 1) * (body + 2).
std::string functions(int count, int body) {
  std::string source;
  for (int number = 0; number < count; ++number) {
    source += text::format("function step{}(order) {{\n", number);
    for (int line = 0; line < body; ++line) {
      source +=
          text::format("  order.total += order.fee * {} + rebate(order, {});\n", line, number);
    }
    source += "}\n";
  }
  return source;
}

struct Outlined {
  Outlined() { project.init(); }
  int64_t estimated(const std::string& key) const {
    return project.succeed({"report", "--json"}).json()["estimated"][key].integer();
  }

  Project project{Project::Files{{"big.js", functions(40, 18)}, {"small.js", functions(5, 18)}}};
  Conversation session{project};
};

} // namespace

TEST_CASE_METHOD(Outlined, "a large read gives the outline and asking again gives the file",
                 "[outline]") {
  const Told told = session.read("big.js");
  CHECK_THAT(told.denial, Contains("asking again returns the file") && Contains("\n1-20 step0\n") &&
                              Contains("\n781-800 step39") && !Contains("rebate"));
  CHECK_FALSE(session.read("big.js").denied());
  CHECK(estimated("avoided") == 0);

  SECTION("then it counts as a repeat") {
    CHECK_THAT(session.read("big.js").denial, Contains("unchanged"));
    CHECK_FALSE(session.read("big.js").denied());
  }
  SECTION("also after an edit") {
    session.edit("big.js", "step3(", "stage3(");
    CHECK_FALSE(session.read("big.js").denied());
  }
  SECTION("but a fresh context gets today's outline") {
    project.write("big.js", "\n" + project.read("big.js"));
    session.compact();
    CHECK_THAT(session.read("big.js").denial, Contains("\n2-21 step0\n"));
    CHECK(Conversation(project, "session-a", "helper").read("big.js").denied());
  }
}

TEST_CASE_METHOD(Outlined, "what an outline cannot help is served as it is", "[outline]") {
  CHECK_FALSE(session.read("big.js", 1, 700).denied());
  CHECK_FALSE(session.read("big.js", 2).denied());
  CHECK_FALSE(session.shell("sed -n '1,700p' big.js").denied());
  CHECK_FALSE(session.read("small.js").denied());
  project.write("notes.txt", functions(40, 18));
  CHECK_FALSE(session.read("notes.txt").denied());
  project.write("one.js", functions(1, 900));
  CHECK_FALSE(session.read("one.js").denied());
}

TEST_CASE_METHOD(Outlined, "outlines follow their settings", "[outline]") {
  SECTION("off") { project.succeed({"config", "set", "anatomy.outline_first", "false"}); }
  SECTION("without symbols") { project.succeed({"modules", "disable", "symbols"}); }
  SECTION("with a higher threshold") {
    project.succeed({"config", "set", "anatomy.outline_min_tokens", "50000"});
  }
  CHECK_FALSE(session.read("big.js").denied());
  project.succeed({"config", "set", "anatomy.outline_first", "true"});
  project.succeed({"config", "set", "anatomy.outline_min_tokens", "500"});
  project.succeed({"modules", "enable", "symbols"});
  CHECK(session.read("small.js").denied());
}

TEST_CASE_METHOD(Outlined, "the outline of thousands of symbols is bounded and spans the file",
                 "[outline]") {
  project.write("many.js", functions(4000, 0) + "class Last {\n run() {}\n}\n");
  const std::string outline = session.read("many.js").denial;
  CHECK(outline.size() < 7100);
  CHECK(outline.size() > 3000);
  CHECK_THAT(outline, Contains("\n1-") && Contains("step0 … step") && Contains("-8003 ") &&
                          Contains("openwolf find NAME"));
}

TEST_CASE_METHOD(Outlined, "an outline saves the file less itself and the slices", "[outline]") {
  const int64_t outline = text::estimate_tokens(session.read("big.js").denial);
  const int64_t whole = text::estimate_tokens(project.read("big.js")) + 2 * int64_t{800};
  CHECK(estimated("avoided") == whole);
  CHECK(estimated("net") == whole - outline - text::estimate_tokens("PreToolUse:Read hook error:"));
  session.read("big.js", 21, 20);
  CHECK(estimated("total") > 0);
  CHECK(estimated("avoided") == whole - estimated("total"));
}

TEST_CASE_METHOD(Outlined, "an outline saves no more than the agent would have shown",
                 "[outline][fault39]") {
  int64_t most = 0;
  SECTION("of a read that it cuts") {
    project.write("huge.js", functions(200, 18));
    project.succeed({"scan"});
    REQUIRE(session.read("huge.js").denied());
    most = 25'000;
  }
  SECTION("of a read that it refuses") {
    project.write("huge.js", functions(300, 18));
    project.succeed({"scan"});
    REQUIRE(session.read("huge.js").denied());
    most = 200;
  }
  SECTION("of a command that it previews") {
    REQUIRE(session.shell("cat big.js").denied());
    most = 900;
  }
  CHECK(estimated("avoided") <= most);
  CHECK(estimated("avoided") > most / 2);
}
