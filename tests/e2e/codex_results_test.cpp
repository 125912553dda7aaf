// The commands that Codex runs in place of the model's.
#include "support/captured.hpp"
#include "support/catch.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string shows = "text(await tools.exec_command({cmd: COMMAND}));";

struct Scripted {
  Scripted() {
    std::string functions;
    for (int number = 0; number < 600; ++number) {
      functions += text::format(
          "function step{0}(order) {{\n  order.total += order.fee * {0} + order.tax * {0};\n  "
          "order.count += order.items.length * {0};\n  return bodyOf{0};\n}}\n",
          number);
    }
    project.write("it's large.js", functions);
    project.environment["TMPDIR"] = project.scratch() + "/tmp";
    project.succeed({"init", "--agent", "codex"});
  }

  // The command that Codex would run.
  std::string asked(const std::string& command, const std::string& script = shows) {
    call_id = text::format("exec-{}", ++calls);
    const Json call =
        Json::object({{"type", "custom_tool_call"},
                      {"name", "exec"},
                      {"input", text::replace_all(script, "COMMAND", Json(command).dump())}});
    project.write(codex.transcript(), R"({"type":"turn_context","payload":)" + turn + "}\n" +
                                          Json::object({{"payload", call}}).dump() + "\n");
    answer = codex.send(payload("pre-shell", command))["hookSpecificOutput"];
    return answer.has("updatedInput") ? answer["updatedInput"]["command"].string() : command;
  }

  Run run(const std::string& command, const std::string& script = shows) {
    const std::string line = asked(command, script);
    Run result = project.shell("bash -s", line);
    codex.send(payload("post-shell", line).set("tool_response", result.out));
    return result;
  }

  Json payload(const std::string& name, const std::string& command) const {
    return codex.payload(name)
        .set("tool_use_id", call_id)
        .set("tool_input", Json::object({{"command", command}}));
  }

  Project project{Project::Files{{"small.js", source_text("Small.", 400)}}};
  Captured codex{project, "codex"};
  std::string turn = R"({"sandbox_policy":{"type":"danger-full-access"}})";
  Json answer;
  std::string call_id;
  int calls = 0;
};

const std::string search = "grep -rn order.fee --include=*.js .";

} // namespace

TEST_CASE_METHOD(Scripted, "Codex gets an outline as a command's output, and then the file",
                 "[codex]") {
  const std::string read = "cat \"it's large.js\"";
  CHECK_THAT(run(read).out, contains("its outline") && contains("step7") && !contains("bodyOf"));
  CHECK(codex.new_events() == "before_shell before_read");
  run("sed -n 6,10p \"it's large.js\"");
  codex.play("stop");
  CHECK(project.succeed({"report", "--json"}).json()["estimated"]["avoided"].integer() > 2000);
  CHECK_THAT(run(read).out, contains("bodyOf599"));
}

TEST_CASE_METHOD(Scripted, "a script that works on a result gets the real one", "[codex]") {
  const std::string counts =
      "const r = await tools.exec_command({cmd: COMMAND}); text(r.output.split('\\n').length);";
  CHECK_THAT(run("cat \"it's large.js\"", counts).out, contains("bodyOf7"));
  CHECK(asked(search, counts) == search);

  // The model has not seen that file, so reading it is no repeat.
  run("cat small.js", counts);
  CHECK(run("cat small.js").out == project.read("small.js"));
  CHECK_THAT(run("cat small.js").out, contains("unchanged since you read it"));
}

TEST_CASE_METHOD(Scripted, "a forbidden read is denied in Codex, and not rewritten", "[codex]") {
  project.succeed({"remember", "No cat", "--forbid-command", "cat"});
  asked("cat \"it's large.js\"");
  CHECK(answer["permissionDecision"] == "deny");
  CHECK(!answer.has("updatedInput"));
}

TEST_CASE_METHOD(Scripted, "a long search is cut in Codex, and the rest can be fetched",
                 "[codex]") {
  const std::string cut = run(search).out;
  REQUIRE_THAT(cut, contains("Cut from 600 lines") && !contains("* 300;"));
  const std::string id = cut.substr(cut.find("openwolf output ") + 16, 8);
  CHECK(project.succeed({"output", id}).out == project.shell(search).out);
  CHECK(project.snapshot(project.scratch() + "/tmp").empty());
  codex.play("stop");
  CHECK(project.succeed({"report", "--json"}).json()["estimated"]["avoided"].integer() > 2000);
}

TEST_CASE_METHOD(Scripted, "the pipe leaves other output and the exit code as they are",
                 "[codex]") {
  project.write("odd.txt", "a\r\n\x1b[1ma\xff \n");
  CHECK(asked("grep -a a odd.txt") != "grep -a a odd.txt");
  CHECK(run("grep -a a odd.txt").out == project.read("odd.txt"));
  CHECK(run("grep zebra odd.txt").exit_code == 1);

  project.write(project.scratch() + "/file", "");
  project.environment["TMPDIR"] = project.scratch() + "/file";
  CHECK(run(search).out == project.shell(search).out);
}

TEST_CASE_METHOD(Scripted, "no pipe is added where it could change what happens", "[codex]") {
  for (const char* command : {"git push", "npm test", "rg a | head", "rg a > b", "rg a # b",
                              "rg a &", "rg a;", "find . -delete", "rg $(rm a)", "cat small.js"}) {
    CHECK(asked(command) == command);
  }
  CHECK(asked(search, "text(await tools.exec_command({cmd: COMMAND, shell: 'sh'}))") == search);
  turn =
      GENERATE(R"({"sandbox_policy":{"type":"read-only"}})",
               R"({"approval_policy":"untrusted","sandbox_policy":{"type":"danger-full-access"}})");
  CHECK(asked(search) == search);
}

TEST_CASE_METHOD(Scripted, "the user's limit on Codex's output counts", "[codex]") {
  project.write(project.home() + "/.codex/config.toml", "tool_output_token_limit = 300\n");
  run("cat small.js");
  CHECK(run("cat small.js").out == project.read("small.js"));
  CHECK(run(search).out == project.shell(search).out);
}
