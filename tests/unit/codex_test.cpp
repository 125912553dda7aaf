#include "adapters/codex/events.hpp"
#include "adapters/codex/script.hpp"
#include "adapters/codex/services.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "support/locations.hpp"

using namespace wolf;

// Both hashes are from `hooks/list` of Codex 0.177.3.
TEST_CASE("a hook has the hash that Codex gives it", "[codex]") {
  CHECK(codex::hook_hash("post_tool_use", "Bash|apply_patch",
                         Json::object({{"command", "./spy.sh"}, {"timeout", 10}})) ==
        "sha256:2c21e9839c841751e5bd74ddf2f234b558143572d78fd43d12286b1b7125e688");
  CHECK(codex::hook_hash("session_end", {},
                         Json::object({{"command", "true \"é\""}, {"timeout", 3}})) ==
        "sha256:241cedbebc24d4d07507a893d80ba4c784a222d2795fe55d005d838b2c861d5a");
}

TEST_CASE("a command is found in a real Codex transcript", "[codex]") {
  const std::string transcript = test::source_path("tests/payloads/codex/transcript.jsonl");
  const std::string id = "exec-d4e7feb8-0be9-4062-812a-80fdb2fec5c2";
  const auto found = codex::find_execution(transcript, id).value_or(codex::Execution{true, ""});
  CHECK(!found.failed);
  CHECK(found.folder == "/project");
  CHECK(!codex::find_execution(transcript, "exec-d4e7feb8"));
  CHECK(!codex::find_execution(transcript + ".missing", id));
  CHECK(!codex::find_execution(test::source_path("tests"), id));
}

TEST_CASE("only a plain script is trusted to show a result", "[codex]") {
  using codex::Fate;
  const std::string run = R"(const r = await tools.exec_command({cmd: "cat a(1).js"}); )";
  const std::vector<std::pair<std::string, Fate>> cases = {
      {run + "text(r.output); // Not split(it)", Fate::shown},
      {run + "text(`a.js: ${r.output}`)", Fate::shown},
      {run + "text(r.output); text(await tools.exec_command({cmd: 'ls', tty: false}))",
       Fate::shown_in_sum},
      {"const all = await Promise.all(files.map((f) => tools.exec_command({cmd: `cat ${f}`})));"
       "for (const r of all) text(r.output);",
       Fate::shown_in_sum},
      {run, Fate::used},
      {run + "text(r.exit_code)", Fate::used},
      {run + "text(r.output.length)", Fate::used},
      {run + "text(`${JSON.parse(r.output)}`)", Fate::used},
      {run + "if (r.output) text('full')", Fate::used},
      {run + "text(await tools.apply_patch(r.output))", Fate::used},
      {run + "const o = r.output; text(await tools.exec_command({cmd: `echo ${o} > b`}))",
       Fate::used}};
  for (const auto& [script, fate] : cases) {
    CAPTURE(script);
    CHECK(codex::fate_in(script) == fate);
  }
}

TEST_CASE("no text or comment of a script is taken for a call", "[codex][property]") {
  std::mt19937 random(5);
  const std::vector<std::string> pieces = {"tools.x(", "\"", "'",  "`",  "\\", "${",
                                           "}",        "//", "/*", "\n", "a"};
  for (int round = 0; round < 2000; ++round) {
    const std::string noise = test::mixture(random, pieces, 10);
    REQUIRE_NOTHROW(codex::fate_in(noise));
    REQUIRE(codex::tools_called_by("tools.a(" + Json(noise).dump() + "); tools.b()") ==
            std::vector<std::string>{"a", "b"});
  }
}
