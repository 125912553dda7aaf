#include "adapters/codex/events.hpp"
#include "adapters/codex/services.hpp"
#include "support/catch.hpp"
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
