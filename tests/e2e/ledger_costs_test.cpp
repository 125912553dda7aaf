#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/tokens.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

struct Costed {
  Costed() { project.init(); }
  Json report() const { return project.succeed({"report", "--json"}).json(); }

  Json share(const std::string& module) const {
    for (const Json& each : report()["by_module"].items()) {
      if (each["module"] == module) {
        return each;
      }
    }
    return {};
  }
  int64_t cost(const std::string& module) const { return share(module)["injected"].integer(); }

  void start_subagent(const std::string& type) const {
    session.send(
        session.payload("SubagentStart", Json::object({{"agent_id", type}, {"agent_type", type}})));
  }

  Project project{Project::Files{{"big.js", source_text("Big.", 200)}}};
  Conversation session{project};
};

} // namespace

TEST_CASE_METHOD(Costed, "standing text is booked for each context that gets it", "[ledger]") {
  session.start();
  const int64_t block = cost("instructions");
  const int64_t server = cost("mcp");
  CHECK(block > 80);
  CHECK(server > 50);
  CHECK(share("mcp")["switch_off"] == "openwolf adapters disable mcp");
  CHECK_THAT(project.succeed({"report"}).out, contains("openwolf adapters disable mcp"));

  session.start("resume");
  CHECK(cost("mcp") == server);
  start_subagent("Explore");
  CHECK(cost("instructions") == block);
  CHECK(cost("mcp") > server);
  start_subagent("general-purpose");
  CHECK(cost("instructions") == 2 * block);

  int64_t sum = 0;
  for (const Json& each : report()["by_module"].items()) {
    sum += each["injected"].integer();
  }
  CHECK(report()["estimated"]["injected"] == sum);
}

TEST_CASE_METHOD(Costed, "what is not wired costs nothing from then on", "[ledger]") {
  session.start();
  const Json before = Json::array({cost("instructions"), cost("mcp")});
  project.write("CLAUDE.md", "Be brief.\n");
  project.remove(".mcp.json");
  Conversation(project, "next").start();
  CHECK(Json::array({cost("instructions"), cost("mcp")}) == before);
}

TEST_CASE_METHOD(Costed, "only a retry that we caused is charged to us", "[ledger][fault37]") {
  session.read("big.js");
  REQUIRE(session.read("big.js").denied());
  const int64_t notice = cost("anatomy");
  session.read("big.js");
  const int64_t with_retry = cost("anatomy");
  CHECK(with_retry > notice + text::estimate_tokens(project.path("big.js")));
  REQUIRE(session.read("big.js", 1, 5).silent());
  CHECK(cost("anatomy") == with_retry);
}

TEST_CASE_METHOD(Costed, "a denied write is charged once it is tried again", "[ledger]") {
  project.succeed({"remember", "No floats", "--forbid", "parseFloat("});
  const std::string code = source_text("New.", 50);
  REQUIRE(session.write("new.js", code + "parseFloat(x);\n").denied());
  const int64_t denial = cost("cerebrum");
  CHECK(denial < text::estimate_tokens(code));
  session.write("new.js", code);
  CHECK(cost("cerebrum") > denial + text::estimate_tokens(code));
}

TEST_CASE_METHOD(Costed, "waste is flagged once it is seen and names a remedy", "[ledger]") {
  project.succeed({"config", "set", "anatomy.repeated_reads", "warn"});
  project.write(".wolf/token-ledger.json", R"({"waste_flags": [{"pattern": "theirs"}]})");
  project.write(".wolf/memory.md", source_text("Log", 1000));
  session.read("big.js");
  CHECK(report()["waste_flags"].empty());
  const Json once = report()["estimated"]["total"];

  session.read("big.js");
  session.read(".wolf/memory.md");
  session.stop();
  session.stop();
  const Json flags = report()["waste_flags"];
  REQUIRE(flags.size() == 2);
  CHECK(flags.at(0)["pattern"] == "repeated_reads");
  CHECK(flags.at(0)["tokens_wasted"] == once);
  CHECK(flags.at(1)["pattern"] == "memory_bloat");
  CHECK_THAT(project.succeed({"report"}).out, contains("retention.memory_max_bytes"));
  const Json listed = Json::parse(project.read(".wolf/token-ledger.json"))["waste_flags"];
  CHECK(listed.size() == 3);
  CHECK(listed.at(2)["suggestion"] == flags.at(1)["suggestion"]);
}

TEST_CASE_METHOD(Costed, "many writes flag stale notes and missing reads", "[ledger]") {
  project.shell("touch -t 202001010000 .wolf/cerebrum.md");
  for (int count = 0; count < 20; ++count) {
    session.write("a.js", source_text("A", count));
  }
  CHECK_THAT(report()["waste_flags"].dump(),
             contains("cerebrum_stale") && contains("no_read_tracking"));
  session.read("big.js");
  project.succeed({"remember", "Prices are in cents"});
  CHECK(report()["waste_flags"].empty());
}
