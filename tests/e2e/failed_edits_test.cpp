#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"
#include "util/text/format.hpp"

namespace wolf::test {
namespace {

struct FailedEdit {
  FailedEdit() {
    std::string steps;
    for (int number = 0; number < 40; ++number) {
      steps += text::format("function step{}(order) {{\n{}}}\n", number,
                            repeated("  order.total += order.fee * 3 + rebate(order, 12);\n", 18));
    }
    project.write("large.js", steps);
    project.init();
  }

  // Claude Code's records of one call and its result.
  std::string step(const std::string& tool, const std::string& path, bool failed) const {
    return text::format(
        R"({{"message":{{"content":[{{"type":"tool_use","id":"{0}{1}","name":"{0}",)"
        R"("input":{{"file_path":"{1}"}}}}]}}}})"
        "\n"
        R"({{"message":{{"content":[{{"type":"tool_result","tool_use_id":"{0}{1}","is_error":{2}}}]}}}})"
        "\n",
        tool, project.path(path), failed);
  }

  bool is_withheld(const Conversation& agent, const std::string& path) const {
    const Json input = Json::object({{"file_path", project.path(path)}});
    return agent
        .send(agent.tool_payload("PreToolUse", "Read", input)
                  .set("transcript_path", project.path("t.jsonl")))
        .denied();
  }

  Project project{Project::Files{{"seen.js", source_text("Seen", 100)}}};
};

} // namespace

TEST_CASE_METHOD(FailedEdit, "the read after an edit whose hook says it failed is served",
                 "[anatomy]") {
  const Conversation agent(project);
  agent.read("seen.js");
  const std::string path = GENERATE("seen.js", "large.js");
  const Json edit =
      Json::object({{"file_path", project.path(path)}, {"old_string", "x"}, {"new_string", "y"}});
  agent.send(agent.tool_payload("PostToolUseFailure", "Edit", edit).set("error", "Read it again"));

  const Told told = agent.read(path);
  CHECK_FALSE(told.denied());
  CHECK_THAT(told.notes, !contains("unchanged"));
  CHECK(agent.read(path).denied());
}

TEST_CASE_METHOD(FailedEdit, "the read after an edit that only the transcript shows is served",
                 "[anatomy]") {
  const std::string actor = GENERATE("", "kid");
  const std::string path = GENERATE("seen.js", "large.js");
  const std::string transcript = actor.empty() ? "t.jsonl" : "t/subagents/agent-kid.jsonl";
  const Conversation agent(project, "one", actor);
  agent.read("seen.js");

  project.write(transcript,
                "torn\"}\n" + step("Edit", path, true) + step("Read", "other.js", false));
  CHECK_FALSE(is_withheld(agent, path));

  project.write(transcript, step("Edit", path, true) + step("Read", path, false) +
                                step("Edit", "other.js", true));
  CHECK(is_withheld(agent, path));
}

} // namespace wolf::test
