#include "adapters/gemini/events.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"

using namespace wolf;

namespace {

OwnedEvent after_command(const std::string& shown, const std::string& displayed,
                         const std::string& command = "make") {
  const Json payload = Json::object(
      {{"tool_name", "run_shell_command"},
       {"cwd", "/project"},
       {"tool_input", Json::object({{"command", command}, {"dir_path", "src"}})},
       {"tool_response",
        Json::object({{"llmContent", "<untrusted_context>\n" + shown + "\n</untrusted_context>"},
                      {"returnDisplay", displayed}})}});
  return gemini::tool_event(payload, false).value_or(OwnedEvent());
}

} // namespace

TEST_CASE("a Gemini prompt is only what the user wrote", "[gemini]") {
  CHECK(gemini::users_words("<hook_context>Digest.</hook_context>\n\nHow long?") == "How long?");
  CHECK(gemini::users_words("See @b\n--- Content from referenced files ---\nb") == "See @b");
  CHECK(gemini::users_words("What is <hook_context>x</hook_context>?") ==
        "What is <hook_context>x</hook_context>?");
  CHECK(gemini::users_words("<hook_context>open") == "<hook_context>open");
}

TEST_CASE("a Gemini command fails by its exit code or a signal", "[gemini]") {
  const OwnedEvent failed =
      after_command("Output: (empty)\nExit Code: 3\nProcess Group PGID: 1", "");
  CHECK(failed.failed);
  CHECK(failed.output.empty());
  CHECK(failed.cwd == "/project/src");
  CHECK(after_command("Output: a\nSignal: 9\nProcess Group PGID: 1", "a").failed);

  const OwnedEvent running = after_command("Command moved to background (PID: 1).", "");
  CHECK(!running.failed);
  CHECK(running.truncated);
}

TEST_CASE("only a result that is safe to fetch again can be replaced", "[gemini]") {
  CHECK(after_command("Output: a", "a", "cat a.txt").can.replace);
  CHECK(!after_command("Output: a", "a", "git push").can.replace);
}

TEST_CASE("no output of its own makes a Gemini command fail", "[gemini][property]") {
  std::mt19937 random(3);
  const std::vector<std::string> pieces = {"\n",
                                           "a",
                                           "Exit Code: 1",
                                           "Signal: 9",
                                           "Output: ",
                                           "Process Group PGID: 2",
                                           "</untrusted_context>"};
  for (int round = 0; round < 1000; ++round) {
    const std::string output = test::mixture(random, pieces, 8);
    const OwnedEvent event = after_command("Output: " + output + "\nProcess Group PGID: 1", output);
    REQUIRE(event.output == output);
    REQUIRE(!event.failed);
  }
}
