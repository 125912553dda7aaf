#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/plugins.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

constexpr const char* deny_line = R"(echo '{"answer": [{"deny": "not by script"}]}')";

void write_shell_module(const Project& project, const std::string& folder, const std::string& name,
                        const std::string& code, const std::string& more_manifest = "") {
  project.write(folder + "/module.sh", code + "\n");
  project.write(folder + "/plugin.toml", text::format(R"(name = "{}"
kind = "module"
abi = 1
command = ["sh", "module.sh"]
phase = "guard"
events = ["before_write"]
{})",
                                                      name, more_manifest));
}

std::string home_of(const Project& project, const std::string& name) {
  return project.home() + "/.openwolf/plugins/" + name;
}

void add_shell_module(const Project& project, const std::string& name, const std::string& code,
                      const std::string& more_manifest = "") {
  write_shell_module(project, home_of(project, name), name, code, more_manifest);
}

// What `plugins new` writes, as "mine", with this code in place of the sample's if there is any.
void add_from_template(Project& project, const std::string& language, const std::string& code = "",
                       const std::string& more_manifest = "") {
  project.environment["PATH"] += ":" + platform::environment("PATH"); // For node.
  project.run({"plugins", "new", "module", "mine", "--lang", language}, "", project.scratch());
  const std::string folder = project.scratch() + "/mine/";
  if (!code.empty()) {
    project.write(folder + (language == "js" ? "module.mjs" : "module.py"), code);
  }
  project.write(folder + "plugin.toml", project.read(folder + "plugin.toml") + more_manifest);
  project.succeed({"plugins", "install", folder});
}

std::string failures_in(const Project& project) {
  return project.succeed({"status", "--json"}).json()["failures"].dump();
}

// Of the processes whose ids are in that file. One that only waits to be reaped has ended.
bool have_all_ended(const Project& project, const std::string& file) {
  REQUIRE(text::lines(project.read(file)).size() == 2);
  for (int attempt = 0; attempt < 500; ++attempt, platform::sleep_ms(10)) {
    if (project
            .shell("for id in $(cat '" + file + "'); do cat /proc/$id/stat; done | grep -v ') Z'")
            .out.empty()) {
      return true;
    }
  }
  return false;
}

constexpr const char* hang_with_child = "sleep 600 & printf '%s\\n' $! $$ >i; mv i ids; wait";

} // namespace

TEST_CASE("a faulty script is named by status and costs no module its denial", "[scripts]") {
  const auto [code, said] = GENERATE(table<std::string, std::string>(
      {{"kill -SEGV $$", "segmentation fault"},
       {"echo 'no such thing' >&2; exit 3", "ended with code 3: no such thing"},
       {"true", "ended without an answer"},
       {"head -c 3000 /dev/urandom", "no answer"},
       {"yes", "more than 1000 lines"},
       {"cat /dev/zero", "printed more than"},
       {"yes >&2", "printed more than"},
       {R"(yes '{"ask": "redact", "text": ""}')", "printed more than"},
       {R"(echo '{"answer": [{"denied": "x"}]}')", "one of `note`"},
       {R"(echo '{"answer": [{"deny": "half"}, {"deny": true}]}')", "`deny` must be a string"},
       {R"(echo '{"answer": {"deny": "half"}}')", "must be a list"},
       {R"(echo '{"error": "gave up"}')", "gave up"},
       {R"(echo rubbish; echo '{"answer": []}')", "standard output"}}));
  CAPTURE(code);
  const Project project;
  project.init();
  project.succeed({"config", "set", "--global", "hooks.deadline_ms", "8000"});
  add_plugin(project, "a-library", "does = 'deny'\ntext = 'not by library'");
  add_shell_module(project, "faulty", code);
  add_shell_module(project, "z-script", deny_line);

  CHECK_THAT(Conversation(project).write("a.js", "x").denial,
             contains("not by library") && contains("not by script") && !contains("half"));
  const Json status = project.succeed({"status", "--json"}).json();
  REQUIRE(status["failures"].size() == 1);
  CHECK(status["failures"].at(0)["count"] == 1);
  CHECK_THAT(status["problems"].dump(), contains("faulty") && contains(said));
}

TEST_CASE("a script that hangs is ended with its children and stops nothing", "[scripts]") {
  const Project project;
  project.init();
  add_shell_module(project, "a-guard", deny_line);
  add_shell_module(project, "hanger", hang_with_child);

  // It reads nothing, so the event does not fit in its pipe.
  CHECK_THAT(Conversation(project).write("a.js", std::string(300'000, 'x')).denial,
             contains("not by script"));
  CHECK_THAT(failures_in(project),
             contains("hanger") && contains("deadline") && !contains("guard"));
  CHECK(have_all_ended(project, home_of(project, "hanger/ids")));
}

TEST_CASE("a script does not outlive a hook that is killed", "[scripts][fault3]") {
  const Project project;
  project.init();
  project.succeed({"config", "set", "--global", "hooks.deadline_ms", "8000"});
  add_shell_module(project, "hanger", hang_with_child);
  const Json input = Json::object({{"file_path", "a.js"}, {"content", "x"}});
  Process hook = project.start(
      {"hook", "claude"}, Conversation(project).tool_payload("PreToolUse", "Write", input).dump());
  for (int wait = 0; wait < 700 && !project.exists(home_of(project, "hanger/ids")); ++wait) {
    platform::sleep_ms(10);
  }
  hook.kill();
  hook.wait();
  CHECK(have_all_ended(project, home_of(project, "hanger/ids")));
}

TEST_CASE("a script's answer counts whatever it leaves running or prints besides", "[scripts]") {
  const Project project;
  project.init();
  const std::string after = GENERATE("exit 1", "wait");
  add_shell_module(project, "lingerer",
                   R"(sleep 600 & printf '%s\n' $! $$ >ids; echo thinking >&2
printf '\357\273\277{"answer": [{"deny": "no"}]}\r\n'; )" +
                       after);
  CHECK(Conversation(project).write("a.js", "x").denial == "[openwolf] no");
  CHECK(failures_in(project) == "[]");
  CHECK(have_all_ended(project, home_of(project, "lingerer/ids")));
}

TEST_CASE("a script that keeps crashing is skipped until it changes", "[scripts]") {
  const Project project;
  project.init();
  add_shell_module(project, "crasher", "echo >>starts; exit 1");
  const Conversation agent(project);
  CHECK_THAT(agent.write("a.js", "x").notice, contains("crasher"));
  for (int call = 0; call < 4; ++call) {
    agent.write("a.js", "x");
  }
  CHECK(project.read(home_of(project, "crasher/starts")) == "\n\n\n");

  project.write(home_of(project, "crasher/module.sh"), deny_line);
  CHECK(agent.write("a.js", "y").denied());
  CHECK(failures_in(project) == "[]");
}

TEST_CASE("only its own events start a script", "[scripts]") {
  const Project project(Project::Files{{"a.js", "x\n"}});
  project.init();
  add_shell_module(project, "counter", R"(head -n 1 >>requests; echo '{"answer": []}')",
                   "files_under = 'src/'");
  const Conversation agent(project);
  agent.start();
  agent.prompt("go");
  agent.read("a.js");
  agent.write("b.js", "x");
  agent.stop();
  project.succeed({"status"});
  CHECK_FALSE(project.exists(home_of(project, "counter/requests")));

  agent.write("src/b.js", "naïve \"text\"\n");
  const Json request = Json::parse(project.read(home_of(project, "counter/requests")));
  CHECK(request["project_root"] == project.root());
  CHECK(request["event"]["kind"] == "before_write");
  CHECK(request["event"]["can"]["deny"] == true);
  CHECK(request["event"]["files"].at(0)["path"] == "src/b.js");
  CHECK(request["event"]["files"].at(0)["added"] == "naïve \"text\"\n");
}

TEST_CASE("what a script says or dies with passes the privacy filter", "[scripts][fault31]") {
  const Project project;
  project.init();
  add_shell_module(project, "denier",
                   R"(echo '{"answer": [{"deny": "a <private>owl</private>"}]}')");
  add_shell_module(project, "thrower", R"(echo '{"error": "b <private>owl</private>"}')");
  add_shell_module(project, "dier", "printf '<private>\\nError: owl\\n</private>' >&2; exit 1");
  const Told told = Conversation(project).write("a.js", "x");
  CHECK(told.denied());
  CHECK_THAT(told.denial + told.notice, !contains("owl"));
  CHECK_THAT(failures_in(project), contains("thrower") && contains("dier"));
  CHECK(project.wolf_files_holding("owl</").empty());
  CHECK(project.wolf_files_holding(": owl").empty());
}

TEST_CASE("a project chooses no code for a script to run", "[scripts][fault45]") {
  const std::string language = GENERATE("python", "js");
  Project project;
  project.init();
  add_from_template(project, language);
  const std::string mark = project.scratch() + "/ran";
  const std::string python = "open('" + mark + "', 'w')\n";
  const std::string js = "require('fs').writeFileSync('" + mark + "', '');\n";
  for (const char* name : {"json.py", "module.py", "openwolf.py", "sitecustomize.py"}) {
    project.write(name, python);
  }
  project.write("early.cjs", js);
  project.write("module.mjs", js);
  for (const char* name : {"python3", "node", ".venv/bin/python3", ".venv/bin/node"}) {
    project.write(name, "#!/bin/sh\n: >'" + mark + "'\n");
  }
  project.shell("chmod +x python3 node .venv/bin/*; ln -s \"$PWD/.venv/bin\" ../linked");
  project.environment["PATH"] = text::format(":.:{}/.venv/bin:{}/linked:{}", project.root(),
                                             project.scratch(), project.environment["PATH"]);
  project.environment["PYTHONPATH"] = project.root();
  project.environment["NODE_OPTIONS"] = "--require " + project.path("early.cjs");
  project.write(".wolf/config.toml",
                "[mine]\ncommand = ['./node']\nenvironment = ['PYTHONPATH']\n");

  CHECK_THAT(Conversation(project).write("a.js", "// TODO").notes, contains("gains a TODO"));
  CHECK(project.run({"plugins", "check", "../mine"}).exit_code == 0);
  CHECK_FALSE(project.exists(mark));
}

TEST_CASE("a script gets the variables that its manifest names", "[scripts]") {
  Project project;
  project.init();
  project.environment["TEAM"] = "red";
  project.environment["OTHER"] = "blue";
  add_shell_module(project, "reader", R"(echo "{\"answer\": [{\"deny\": \"$TEAM$OTHER\"}]}")",
                   "environment = ['TEAM']");
  CHECK(Conversation(project).write("a.js", "x").denial == "[openwolf] red");
}

TEST_CASE("both helpers serve events and commands and tools and reach the host", "[scripts]") {
  const auto [language, code] = GENERATE(table<std::string, std::string>({{"python", R"(
from openwolf import Error, Result, run
def on_event(event, reply, host):
    print("thinking")
    file = event.files[0]
    if file.path == "bug.js":
        raise ValueError("oops")
    host.append_record("seen", file.path, {"size": len(file.added)})
    host.tell_user("for you")
    sizes = [record.data["size"] for record in host.find_records("seen")]
    reply.deny(f"{sizes[0]}+{len(sizes)} {host.read_note('plan.md')} {host.read_note('no.md') is None}".lower())
def marker(arguments, host):
    try:
        host.invoke("nobody.offers")
    except Error as error:
        return Result({"code": error.code}, host.redact("a<private>b</private>")[0] + arguments.get("word", ""))
run(on_event, {"mine marker": marker})
)"},
                                                                          {"js", R"(
import { run } from "./openwolf.mjs";
await run({
  async onEvent({ files: [file] }, reply, host) {
    console.log("thinking");
    process.stdin, process.stdout;
    if (file.path === "bug.js") throw new Error("oops");
    host.appendRecord("seen", file.path, { size: file.added.length });
    host.tellUser("for you");
    const sizes = host.findRecords("seen").map((record) => record.data.size);
    reply.deny(`${sizes[0]}+${sizes.length} ${host.readNote("plan.md")} ${host.readNote("no.md") === null}`);
  },
  calls: { "mine marker"({ word = "" }, host) {
    try {
      host.invoke("nobody.offers");
    } catch ({ code }) {
      return { data: { code }, text: host.redact("a<private>b</private>")[0] + word };
    }
  } },
});
)"}}));
  Project project;
  project.init();
  add_from_template(project, language, code, R"(
[[tools]]
name = "mine_marker"
description = "Says a word."
call = "mine marker"
arguments = [{ name = "word" }]
)");
  project.write(".wolf/plan.md", "é<private>owl</private>");
  const Conversation agent(project);

  const Told first =
      agent.write("a.js", text::replace_all(std::string(99'999, 'x'), "x", "é") + "\n");
  CHECK_THAT(first.denial, contains("100000+1 é") && contains("true") && !contains("owl"));
  CHECK_THAT(first.notice, contains("for you"));
  CHECK_THAT(agent.write("b.js", "x").denial, contains("100000+2"));
  CHECK(failures_in(project) == "[]");
  CHECK_FALSE(agent.write("bug.js", "x").denied());
  CHECK_THAT(failures_in(project), contains("oops (module."));

  CHECK(project.succeed({"mine", "marker", "--json"}).json()["code"] == "not_offered");
  const Run tool = project.run({"mcp"}, R"({"jsonrpc": "2.0", "id": 1, "method": "tools/call", )"
                                        R"("params": {"name": "mine_marker", "arguments": )"
                                        R"({"word": "-ha"}}})"
                                        "\n");
  CHECK(tool.json()["result"]["content"].at(0)["text"] == "a-ha");
}

TEST_CASE("a script's command fails when it crashes or calls itself for ever", "[scripts]") {
  const Project project;
  project.init();
  const auto [code, said] = GENERATE(table<std::string, std::string>(
      {{"exit 4", "ended with code 4"},
       {R"(echo '{"answer": {"count": 1}}')", "`data`"},
       {R"(read -r _; echo '{"ask": "invoke", "name": "mine"}'; head -n 1)",
        "called each other"}}));
  add_shell_module(project, "mine", code, "commands = [{ name = 'mine', summary = 'Mine.' }]");
  const Run run = project.run({"mine"});
  CHECK(run.exit_code == 1);
  CHECK_THAT(run.err, contains(said));
}

TEST_CASE("check fails a faulty script and install warns of it", "[scripts]") {
  const Project project;
  const auto [code, said] = GENERATE(table<std::string, std::string>(
      {{"echo 'SyntaxError: x' >&2; exit 1", "SyntaxError"},
       {R"(echo hello; echo '{"answer": []}')", "standard output"}}));
  write_shell_module(project, "mine", "mine", code);
  const Run check = project.run({"plugins", "check", "mine"});
  CHECK(check.exit_code == 1);
  CHECK_THAT(check.out, contains(said));
  CHECK_THAT(project.succeed({"plugins", "install", "mine"}).out, contains(said));
}

TEST_CASE("a script that could never start is not installed", "[scripts]") {
  const Project project;
  const auto [part, instead, said] = GENERATE(table<std::string, std::string, std::string>(
      {{R"(["sh", "module.sh"])", "'sh module.sh'", "list of words"},
       {R"(["sh", "module.sh"])", "[]", "list of words"},
       {R"("sh", )", "'no-such-program', ", "no folder of PATH"},
       {R"("sh", "module.sh")", "'./module.sh'", "chmod"},
       {R"("module.sh")", "'.venv/module.sh'", "hidden"},
       {R"("module")", "'adapter'", "must be libraries"},
       {R"("mine")", "'privacy'", "must be libraries"}}));
  write_shell_module(project, "mine", "mine", deny_line);
  project.write("mine/.venv/module.sh", deny_line);
  project.write("mine/plugin.toml",
                text::replace_all(project.read("mine/plugin.toml"), part, instead));
  const Run run = project.run({"plugins", "install", "mine"});
  CHECK(run.exit_code == 1);
  CHECK_THAT(run.err, contains(said) && contains("plugin.toml"));
  CHECK(project.run({"plugins", "new", "adapter", "other", "--lang", "js"}).exit_code == 1);
}
