#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"
#include "util/text/format.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

std::string large_source() {
  std::string source;
  for (int number = 0; number < 40; ++number) {
    source += text::format("function step{}(order) {{\n{}}}\n", number,
                           repeated("  order.total += order.fee * 3 + rebate(order, 12);\n", 18));
  }
  return source;
}

struct Saving {
  Saving() { project.init(); }
  Json report() const { return project.succeed({"report", "--json"}).json(); }

  Project project{Project::Files{{"src/big.js", large_source()}}};
  Conversation session{project};
};

} // namespace

TEST_CASE_METHOD(Saving, "an outline saves nothing once the file is asked for in any way",
                 "[ledger]") {
  REQUIRE(session.read("src/big.js").denied());
  session.shell("find . -name '*.js' && cat docs/*.md notbig.js", "./src/big.js\n");
  session.stop();
  REQUIRE(report()["estimated"]["net"].integer() > 10'000);

  SECTION("whole") { session.read("src/big.js"); }
  SECTION("in slices") {
    for (int line = 1; line < 500; line += 100) {
      session.read("src/big.js", line, 100);
    }
  }
  SECTION("with the agent's own search") {
    session.send(session.tool_payload(
        "PostToolUse", "Grep", Json::object({{"pattern", "."}, {"path", "src/big.js"}}),
        Json::object({{"mode", "content"}, {"content", large_source()}})));
  }
  SECTION("in the shell") {
    const std::string command =
        GENERATE("cd src && cat big.js | tail -n 900", "git show HEAD:src/big.js", "cat src/*.js",
                 "python3 -c \"print(open('src/big.js').read())\"");
    session.shell(command, large_source());
  }
  session.stop();

  CHECK(report()["estimated"]["avoided"] == 0);
  CHECK(report()["estimated"]["net"].integer() < 0);
  CHECK(report()["withheld_reads"] == 0);
  CHECK(report()["recent_sessions"].at(0)["estimated"] == report()["estimated"]);
}

TEST_CASE_METHOD(Saving, "a report credits denials and never advises switching rules off",
                 "[ledger]") {
  project.succeed({"remember", "No floats", "--forbid", "parseFloat("});
  session.start();
  const int denials = GENERATE(0, 11);
  for (int count = 0; count < denials; ++count) {
    REQUIRE(session.write("new.js", "parseFloat(x);\n").denied());
  }

  const std::string text = project.succeed({"report"}).out;

  CHECK_THAT(text, contains(text::counted(denials, "denial")) && !contains("disable cerebrum") &&
                       !contains("disable digest") && !contains("disable instructions"));
  int64_t credited = 0;
  for (const Json& share : report()["by_module"].items()) {
    if (share["module"] == "cerebrum") {
      credited = share["denials"].integer();
      CHECK(share["switch_off"].is_null());
      CHECK_THAT(text, contains("calls that your rules stopped"));
    }
  }
  CHECK(credited == denials);
}
