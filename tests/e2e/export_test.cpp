#include "support/catch.hpp"
#include "support/conversation.hpp"

using namespace wolf;
using namespace wolf::test;

TEST_CASE("exported bugs stay text in a spreadsheet and exact in JSON",
          "[export][fault35][fault31]") {
  const Project project;
  project.init();
  project.write(".wolf/buglog.json", R"([
    {"id": "bug-001", "error_message": "=1+1", "root_cause": " @x", "fix": "Say \"hi\",\nthen go",
     "tags": ["-a", "b"], "file": "+c.js"},
    {"id": "bug-002", "error_message": "open <PRIVATE>plum", "root_cause": "pear", "fix": "fig</private> shut"}])");

  CHECK(project.succeed({"export", "bugs", "--format", "csv"}).out ==
        "id,timestamp,file,error_message,root_cause,fix,tags,occurrences,last_seen\n"
        "bug-001,,'+c.js,'=1+1,' @x,\"Say \"\"hi\"\",\nthen go\",'-a; b,1,\n"
        "bug-002,,,open ,,shut,,1,\n");
  project.succeed({"export", "buglog", "--out", "bugs.json"});
  const Json rows = Json::parse(project.read("bugs.json"));
  CHECK(rows == project.succeed({"export", "bugs"}).json());
  CHECK(rows.at(0)["error_message"] == "=1+1");
  CHECK(rows.at(0)["fix"] == "Say \"hi\",\nthen go");
  CHECK(project.run({"export", "rules"}).exit_code == 1);
  CHECK(project.run({"export", "bugs", "--format", "xml"}).exit_code == 1);
}

TEST_CASE("each session is one exported row", "[export]") {
  const Project project(Project::Files{{"a.js", source_text("A", 5)}});
  project.init();
  const Conversation session(project);
  session.read("a.js");
  session.stop();
  session.stop();

  const Json rows = project.succeed({"export", "sessions"}).json();

  REQUIRE(rows.size() == 1);
  CHECK(rows.at(0)["id"] == "session-a");
  CHECK(rows.at(0)["reads_count"] == 1);
  CHECK(project.succeed({"export", "ledger", "--format", "csv"})
            .out.starts_with("id,started,ended,input_tokens_estimated,output_tokens_estimated,"
                             "reads_count,writes_count,repeated_reads_blocked,anatomy_lookups"));
}
