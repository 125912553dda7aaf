#include "support/captured.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string status = "Moving checkout to the second gateway";

struct Gemini {
  Gemini() {
    project.succeed({"init", "--agent", "gemini"});
    project.write(".wolf/STATUS.md", "# Status\n\n" + status + "\n");
    project.write(gemini.transcript(), "");
  }

  void begin() const {
    gemini.play("session-start");
    gemini.play("before-agent");
  }
  Json before_read(const std::string& path = "big.js") const {
    return gemini.send(gemini.payload("before-tool-read").set("tool_input", input(path)));
  }
  Json after_read(const std::string& path = "big.js") const {
    const Json response = Json::object({{"llmContent", project.read(path)}, {"returnDisplay", ""}});
    return gemini.send(gemini.payload("after-tool-read")
                           .set("tool_input", input(path))
                           .set("tool_response", response));
  }
  bool is_withheld() const { return before_read()["decision"] == "deny"; }
  void transcribe(const std::string& text) const {
    project.write(gemini.transcript(), project.read(gemini.transcript()) + text);
  }
  void compress() const {
    transcribe(R"({"$patch":{"removeIds":["a","b"]}})"
               "\n");
  }
  static Json input(const std::string& path) { return Json::object({{"file_path", path}}); }

  Project project{
      Project::Files{{"big.js", source_text("The big one.", 400)}, {"src/a.txt", "a\n"}}};
  Captured gemini{project, "gemini"};
};

std::string context_of(const Json& reply) {
  return reply["hookSpecificOutput"]["additionalContext"].string();
}

} // namespace

TEST_CASE_METHOD(Gemini, "every Gemini payload gives its event and a valid reply",
                 "[gemini][fault18]") {
  const std::map<std::string, std::string> expected = {
      {"after-agent", "turn_end"},
      {"after-agent-retry", "turn_end"},
      {"after-tool-edit", "after_write"},
      {"after-tool-edit-failed", "after_write:failed"},
      {"after-tool-grep", "after_search"},
      {"after-tool-mcp", ""},
      {"after-tool-read", "after_read"},
      {"after-tool-read-missing", "after_read:failed"},
      {"after-tool-read-range", "after_read"},
      {"after-tool-shell", "after_shell"},
      {"after-tool-shell-failed", "after_shell:failed"},
      {"after-tool-subagent", ""},
      {"after-tool-write", "after_write"},
      {"before-agent", "prompt"},
      {"before-agent-file-reference", "prompt"},
      {"before-agent-headless-with-digest", "prompt"},
      {"before-tool-edit", "before_write"},
      {"before-tool-grep", "before_search"},
      {"before-tool-mcp", ""},
      {"before-tool-read", "before_read"},
      {"before-tool-read-in-subagent", "before_read"},
      {"before-tool-read-range", "before_read"},
      {"before-tool-shell", "before_shell"},
      {"before-tool-subagent", "subagent_start@subagent"},
      {"before-tool-write", "before_write"},
      {"pre-compress-auto", ""},
      {"pre-compress-manual", "compaction session_start:compact"},
      {"session-end", "session_end"},
      {"session-end-clear", "session_end"},
      {"session-start", "session_start:startup"},
      {"session-start-clear", "session_start:clear"},
      {"session-start-resume", "session_start:resume"}};
  REQUIRE(gemini.names().size() == expected.size());
  for (const std::string& name : gemini.names()) {
    CAPTURE(name);
    gemini.play("session-start"); // So that there is always a note waiting.
    gemini.new_events();
    const Json reply = gemini.play(name);
    const std::string events = gemini.new_events();
    CHECK(events == expected.at(name));

    const bool is_heard =
        name.starts_with("before-agent") || (name.starts_with("after-tool") && !events.empty() &&
                                             !gemini.payload(name)["tool_response"].has("error"));
    const Json context = Json::object({{"additionalContext", context_of(reply)}});
    CHECK(reply == (is_heard ? Json::object({{"hookSpecificOutput", context}}) : Json()));
  }
}

TEST_CASE_METHOD(Gemini, "the digest rides on the first prompt and a hint on the result",
                 "[gemini]") {
  gemini.play("session-start");
  CHECK_THAT(context_of(gemini.play("before-agent")), contains(status));
  CHECK(gemini.play("before-agent").is_null());
  CHECK(before_read().is_null());
  CHECK_THAT(context_of(after_read()), contains("The big one"));
  CHECK(is_withheld());
}

TEST_CASE_METHOD(Gemini, "only a real compression empties the context", "[gemini]") {
  begin();
  after_read();
  gemini.play("pre-compress-auto");
  transcribe(R"({"$patch":{"updates":[{"args":{"removeIds":["a"]}}]}})"
             "\n");
  transcribe(repeated(R"({"type":"user","content":"filler"})"
                      "\n",
                      2000));
  CHECK(is_withheld());

  after_read();
  compress();
  CHECK(!is_withheld());
  CHECK_THAT(context_of(after_read()), contains(status) && contains("The big one"));
  CHECK(is_withheld());
}

TEST_CASE_METHOD(Gemini, "a long digest survives a compression and a denial whole", "[gemini]") {
  project.succeed({"remember", "Say hello", "--forbid", "bye"});
  project.succeed({"config", "set", "hooks.note_budget_tokens", "5"});
  begin();
  compress();
  const Json reply = gemini.play("before-tool-edit");
  CHECK(reply.size() == 2);
  CHECK(reply["decision"] == "deny");
  CHECK_THAT(reply["reason"].string(), contains("Say hello"));
  CHECK_THAT(context_of(gemini.play("after-tool-shell")),
             contains(status) && contains("Say hello"));
}

TEST_CASE_METHOD(Gemini, "at a chosen limit the digest comes ahead of the compression, once",
                 "[gemini]") {
  const auto reply_of = [&](int tokens) {
    transcribe(R"({"type":"gemini","tokens":{"input":)" + std::to_string(tokens) + "}}\n");
    return context_of(gemini.play("after-tool-shell"));
  };
  begin();
  CHECK_THAT(reply_of(150'000), !contains(status));
  project.succeed({"context", "--limit", "140000"});
  CHECK_THAT(reply_of(139'000), !contains(status));

  CHECK_THAT(reply_of(140'000), contains(status));

  CHECK_THAT(reply_of(141'000), !contains(status));
  compress();
  CHECK_THAT(reply_of(150'000), !contains(status));
  gemini.play("after-agent");
  CHECK_THAT(context_of(gemini.play("before-agent")), contains(status));
}

TEST_CASE_METHOD(Gemini, "a manual compression counts once", "[gemini]") {
  begin();
  gemini.new_events();
  gemini.play("pre-compress-manual");
  compress();
  CHECK_THAT(context_of(gemini.play("before-agent")), contains(status));
  gemini.play("after-agent");
  CHECK(gemini.new_events() == "compaction session_start:compact prompt turn_end");
}

TEST_CASE_METHOD(Gemini, "nothing is withheld while a subagent may be running", "[gemini]") {
  begin();
  after_read();
  gemini.play("before-tool-subagent");
  gemini.play("before-tool-subagent");
  CHECK(!is_withheld());
  after_read();
  gemini.play("after-tool-subagent");
  CHECK(!is_withheld());

  gemini.play(GENERATE("after-tool-subagent", "after-agent", "before-agent"));
  CHECK(is_withheld());
}

TEST_CASE_METHOD(Gemini, "what a subagent read is new to the main agent", "[gemini]") {
  begin();
  gemini.play("before-tool-subagent");
  after_read();
  gemini.play("after-tool-subagent");
  CHECK(!is_withheld());
}

TEST_CASE_METHOD(Gemini, "a read that Gemini cut short is no whole read", "[gemini]") {
  project.succeed({"config", "set", "anatomy.outline_first", "false"});
  begin();
  gemini.send(gemini.payload("after-tool-read-range").set("tool_input", input("big.js")));
  CHECK(!is_withheld());

  project.write("big.js", source_text("Larger than a result.", 5000));
  after_read();
  CHECK(!is_withheld());
}

TEST_CASE_METHOD(Gemini, "a note that Gemini reads comes without its private text", "[gemini]") {
  project.write(".wolf/STATUS.md", status + "\n<private>vault phrase</private>\n");
  CHECK_THAT(after_read(".wolf/STATUS.md")["reason"].string(),
             contains(status) && !contains("vault"));
}

TEST_CASE_METHOD(Gemini, "a file whose result Gemini has shortened is served again",
                 "[gemini][fault19]") {
  begin();
  after_read();
  transcribe(R"({"$patch":{"updates":[{"content":"... [Tool output collapsed from previous"}]}})"
             "\n");
  if (GENERATE(false, true)) {
    gemini.play("session-start-resume");
  }
  CHECK(!is_withheld());
  CHECK_THAT(context_of(after_read()), !contains(status) && !contains("already read"));
  CHECK(is_withheld());
}

TEST_CASE_METHOD(Gemini, "the user's limit on Gemini's output counts", "[gemini][fault19]") {
  const bool is_lowered = GENERATE(false, true);
  if (is_lowered) {
    project.write(project.home() + "/.gemini/settings.json",
                  "// Ours\n{\"tools\": {\"truncateToolOutputThreshold\": 2000}}");
  }
  begin();
  const Json response = Json::object({{"llmContent", "Output: " + project.read("big.js")}});
  gemini.send(gemini.payload("after-tool-shell")
                  .set("tool_input", Json::object({{"command", "cat big.js"}}))
                  .set("tool_response", response));
  CHECK(is_withheld() == !is_lowered);
}

TEST_CASE_METHOD(Gemini, "a replaced result is handed to Gemini in a file, once", "[gemini]") {
  const std::string chats = project.home() + "/.gemini/tmp/p/chats/session.jsonl";
  const auto result_of = [&](const std::string& line) {
    project.write(".wolf/STATUS.md", line + "\n<private>vault phrase</private>\n");
    const std::string shown = "<untrusted_context>\nOutput: " + project.read(".wolf/STATUS.md") +
                              "\nExit Code: 2\n</untrusted_context>";
    return gemini.send(gemini.payload("after-tool-shell")
                           .set("transcript_path", chats)
                           .set("tool_input", Json::object({{"command", "cat .wolf/S*; exit 2"}}))
                           .set("tool_response", Json::object({{"llmContent", shown}})));
  };
  const Json call = result_of(status)["hookSpecificOutput"]["tailToolCallRequest"];
  REQUIRE(call["name"] == "read_file");
  const std::string file = call["args"]["file_path"].string();
  CHECK_THAT(project.read(file), contains("<untrusted_context>\nOutput: " + status) &&
                                     contains("Exit Code: 2\n</untrusted") && !contains("vault"));

  CHECK(gemini
            .send(gemini.payload("after-tool-read")
                      .set("transcript_path", chats)
                      .set("original_request_name", "run_shell_command")
                      .set("tool_input", call["args"]))
            .is_null());
  CHECK(!project.exists(file));

  // `read_file` would cut such a line.
  CHECK_THAT(result_of(repeated("long ", 500))["reason"].string(),
             contains(repeated("long ", 499)) && !contains("vault"));
}

TEST_CASE_METHOD(Gemini, "three ends of a session are one", "[gemini]") {
  begin();
  project.write("src/c.txt", "hello\n");
  gemini.play("after-tool-write");
  gemini.play("session-end");
  const std::string memory = project.read(".wolf/memory.md");
  gemini.play("session-end");
  gemini.play("session-end");
  CHECK_THAT(memory, contains("src/c.txt"));
  CHECK(project.read(".wolf/memory.md") == memory);
  CHECK(project.succeed({"report", "--json"}).json()["sessions"] == 1);
}

TEST_CASE_METHOD(Gemini, "status names the settings that switch Gemini's hooks off", "[gemini]") {
  project.environment["GEMINI_CLI_HOME"] = project.home() + "/moved";
  project.write(project.home() + "/moved/.gemini/settings.json",
                R"({"hooksConfig": {"enabled": false, "disabled": ["openwolf"]}})");
  CHECK_THAT(project.run({"status"}).out,
             contains("hooksConfig.enabled") && contains("hooksConfig.disabled"));
}

TEST_CASE("disabling Gemini gives its files back byte for byte", "[gemini][fault18]") {
  const std::string theirs = "{\r\n\t// Ours\r\n\t\"ui\": {}\r\n}";
  const Project project({{".gemini/settings.json", theirs}});
  CHECK_THAT(project.succeed({"init"}).out, contains("openwolf init --global"));
  CHECK_THAT(project.read(".gemini/settings.json"), contains("\"timeout\": 10000"));
  CHECK_THAT(project.read("GEMINI.md"), contains("openwolf"));

  project.succeed({"adapters", "disable", "gemini"});
  CHECK(project.read(".gemini/settings.json") == theirs);
  CHECK(!project.exists("GEMINI.md"));
}
