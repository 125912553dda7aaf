#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/project.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"

#include <algorithm>
#include <string>
#include <vector>

using namespace wolf;
using namespace wolf::test;

namespace {

constexpr int64_t trim_minute_ms = 60'000;

// About eight tokens a line.
std::string output_named(const std::string& name, int lines = 150) {
  std::string output;
  for (int line = 0; line < lines; ++line) {
    output += text::format("{} says that line {} is fine\n", name, line);
  }
  return output;
}

std::vector<std::string> keys_of(const Json& object) {
  std::vector<std::string> keys;
  for (const auto& [key, value] : object.members()) {
    keys.push_back(key);
  }
  return keys;
}

// Plays the mod, and writes the transcript that Claude Code would.
class Trimming {
public:
  Trimming() {
    project.init();
    project.succeed({"context", "--trim", "on"});
  }

  void call(const std::string& id, const std::string& tool, const Json& input,
            const std::string& result) {
    replies_.push(Json::array(
        {Json::object({{"tool_use_id", id}, {"tool", tool}, {"input", input}, {"text", result}})}));
    const Json block =
        Json::object({{"type", "tool_result"}, {"tool_use_id", id}, {"content", result}});
    record(Json::object(
        {{"type", "user"}, {"message", Json::object({{"content", Json::array({block})}})}}));
  }

  void shell(const std::string& id, const std::string& output) {
    call(id, "Bash", Json::object({{"command", "make"}}), output);
  }

  void attach(const std::string& type) {
    record(Json::object({{"type", "attachment"}, {"attachment", Json::object({{"type", type}})}}));
  }

  void chat(int replies = 10) {
    for (int reply = 0; reply < replies; ++reply) {
      replies_.push(Json::array());
    }
  }

  // The stubs for a request to `model`, so long after the last reply.
  Json ask(int64_t idle_minutes, const std::string& model = "claude-opus-5-6",
           const std::string& written = "ephemeral_5m_input_tokens") const {
    const Json usage = Json::object({{"cache_creation", Json::object({{written, 900}})}});
    const Json last = Json::object(
        {{"type", "assistant"},
         {"timestamp", platform::iso_time(platform::now_ms() - idle_minutes * trim_minute_ms)},
         {"message", Json::object({{"model", "claude-opus-5-6"}, {"usage", usage}})}});
    const std::string path = project.scratch() + "/transcript.jsonl";
    project.write(path, transcript_ + last.dump() + "\n");
    Json payload = session.payload("BeforeRequest");
    payload.set("transcript_path", path).set("model", model).set("replies", replies_);
    return project.run({"hook", "claude"}, payload.dump()).json()["stubs"];
  }

  // Runs the command that a stub names.
  Run fetch(const Json& stub) const {
    const std::string_view text = stub.view();
    const size_t id = text.rfind(' ') + 1;
    CHECK(text.substr(0, id).ends_with("openwolf output "));
    return project.run({"output", std::string(text.substr(id, text.size() - id - 1))});
  }

  Project project{Project::Files{{"src/cart.js", source_text("Adds up the cart", 400)}}};
  Conversation session{project};

private:
  void record(const Json& line) { transcript_ += line.dump() + "\n"; }

  Json replies_ = Json::array();
  std::string transcript_;
};

} // namespace

TEST_CASE("results are trimmed only once the prompt cache has expired", "[trim]") {
  Trimming trimming;
  trimming.shell("old", output_named("old", 400));
  trimming.chat();
  CHECK(trimming.ask(4).is_null());
  CHECK(trimming.ask(4, "claude-opus-5-6[1m]").is_null());
  CHECK(trimming.ask(4, "opusplan").is_null());
  CHECK(trimming.ask(59, "claude-opus-5-6", "ephemeral_1h_input_tokens").is_null());
  SECTION("after five minutes") { CHECK(trimming.ask(6).has("old")); }
  SECTION("after an hour") {
    CHECK(trimming.ask(61, "claude-opus-5-6", "ephemeral_1h_input_tokens").has("old"));
  }
  SECTION("with another model") { CHECK(trimming.ask(0, "claude-sonnet-4-5").has("old")); }
}

TEST_CASE("short texts, small batches and the last ten requests are not trimmed", "[trim]") {
  Trimming trimming;
  trimming.shell("short", output_named("short", 8));
  trimming.shell("first", output_named("first"));
  trimming.shell("second", output_named("second"));
  trimming.shell("third", output_named("third"));
  trimming.chat(8);
  CHECK(trimming.ask(6).is_null());
  trimming.chat(1);
  CHECK(keys_of(trimming.ask(6)) == std::vector<std::string>{"first", "second"});
}

TEST_CASE("the user's words, plans, skills and reports are never trimmed", "[trim]") {
  Trimming trimming;
  const std::string long_text = output_named("kept", 20);
  for (const std::string tool :
       {"AskUserQuestion", "ExitPlanMode", "TodoWrite", "Skill", "Agent"}) {
    trimming.call(tool, tool, Json::object(), long_text);
  }
  trimming.call("plan", "Write",
                Json::object({{"file_path", "/h/.claude/plans/a.md"}, {"content", long_text}}), "");
  trimming.call("skill", "Read", Json::object({{"file_path", "/h/skills/a/SKILL.md"}}), long_text);
  for (const std::string attachment : {"queued_command", "nested_memory", "of_a_later_version"}) {
    trimming.shell(attachment, long_text);
    trimming.attach("hook_success");
    trimming.attach(attachment);
  }
  trimming.shell("work", output_named("work", 400));
  trimming.attach("hook_additional_context");
  trimming.chat();
  CHECK(keys_of(trimming.ask(6)) == std::vector<std::string>{"work"});
}

TEST_CASE("a stub's command gives the text back, without what is private", "[trim]") {
  Trimming trimming;
  const std::string token = "ghp_" + std::string("a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8");
  const std::string note = output_named("note");
  trimming.shell("plain", output_named("plain"));
  trimming.shell("secret", output_named("secret") + "token " + token + "\n");
  trimming.call("write", "Write",
                Json::object({{"file_path", "a.md"},
                              {"content", note + "<private>the vault phrase</private>\n"}}),
                "Created");
  trimming.call("env", "Read", Json::object({{"file_path", "/p/.env.local"}}),
                output_named("env") + "PAYMENTS=the vault phrase\n");
  trimming.chat();
  const Json stubs = trimming.ask(6);
  trimming.project.succeed({"context", "--trim", "off"});
  CHECK_FALSE(stubs.has("env"));

  CHECK(trimming.fetch(stubs["plain"]["result"]).out == output_named("plain"));
  CHECK_THAT(trimming.fetch(stubs["write"]["input"]["content"]).out, contains(note));
  CHECK_FALSE(stubs["write"].has("result"));
  CHECK(keys_of(stubs["write"]["input"]) == std::vector<std::string>{"content"});
  const auto files_holding = [&](const std::string& text) {
    return trimming.project.shell("grep -rlF '" + text + "' . \"$HOME\"").out;
  };
  CHECK(files_holding(token).empty());
  CHECK(files_holding("the vault phrase").empty());
  CHECK(files_holding("secret says that") == "./.git/openwolf/top/trim.db\n");
}

TEST_CASE("nothing is trimmed while it is off, or the text could not be fetched", "[trim]") {
  Trimming trimming;
  trimming.shell("old", output_named("old", 400));
  trimming.chat();
  SECTION("off") { trimming.project.succeed({"context", "--trim", "off"}); }
  SECTION("no command") { trimming.project.succeed({"modules", "disable", "output"}); }
  SECTION("no store") { trimming.project.write(".git/openwolf/top/trim.db/in-the-way", ""); }
  CHECK(trimming.ask(6).is_null());
}

TEST_CASE("a trimmed file counts as unread, and the digest as still there", "[trim]") {
  Trimming trimming;
  const Conversation& session = trimming.session;
  trimming.project.write(".wolf/STATUS.md", "Porting the parser\n");
  trimming.project.succeed({"remember", "Amounts in src/cart.js are whole cents"});
  CHECK_THAT(session.start().notes, contains("Porting the parser"));
  const Told first = session.read("src/cart.js");
  CHECK_THAT(first.notes, contains("Adds up the cart"));
  trimming.call("read", "Read", Json::object({{"file_path", "src/cart.js"}}),
                trimming.project.read("src/cart.js"));
  trimming.chat();
  const auto report = [&] { return trimming.project.succeed({"report", "--json"}).json(); };
  const Json before = report()["estimated"];

  REQUIRE(trimming.ask(6).has("read"));
  const Json after_trim = Json::object({{"source", "compact"}, {"openwolf_trimmed", true}});
  CHECK(session.send(session.payload("SessionStart", after_trim)).silent());
  CHECK(report()["estimated"] == before);

  const Told second = session.read("src/cart.js");
  CHECK_FALSE(second.denied());
  CHECK(second.notes == first.notes);
  CHECK(session.start("resume").silent());
  CHECK(report()["repeated_reads"] == 0);
}

TEST_CASE("OpenCode gets the same stubs again while the cache is warm", "[trim]") {
  const Project project;
  project.succeed({"init", "--agent", "opencode"});
  project.succeed({"context", "--trim", "on"});
  Json messages = Json::array();
  const auto add = [&](int64_t minutes_ago, const std::string& id,
                       const std::string& tool = "bash") {
    const Json state = Json::object({{"status", "completed"}, {"output", output_named(id, 400)}});
    const Json part = Json::object({{"id", id}, {"tool", tool}, {"state", state}});
    const Json time =
        Json::object({{"created", platform::now_ms() - minutes_ago * trim_minute_ms}});
    messages.push(Json::object({{"info", Json::object({{"role", "assistant"}, {"time", time}})},
                                {"parts", id.empty() ? Json::array() : Json::array({part})}}));
  };
  const auto ask = [&] {
    const Json payload = Json::object({{"hook", "experimental.chat.messages.transform"},
                                       {"input", Json::object({{"sessionID", "ses_a"}})},
                                       {"output", Json::object({{"messages", messages}})}});
    return project.run({"hook", "opencode"}, payload.dump()).json()["stubs"];
  };
  add(9, "report", "task");
  add(9, "old");
  add(9, "later");
  for (int reply = 0; reply < 9; ++reply) {
    add(6, "");
  }
  const Json stubs = ask();
  CHECK(keys_of(stubs["calls"]) == std::vector<std::string>{"old"});

  add(4, "");
  CHECK(ask() == stubs);
}

TEST_CASE("Claude Code's mod stays out of git, and goes with the choice", "[trim]") {
  const Project project;
  project.init();
  const auto status = [&] { return project.shell("git status --porcelain -uall").out; };
  const auto files = [&] {
    return project.shell("cat .claude/settings.local.json; cd; find . -path './.claude*'").out;
  };
  const std::string files_before = files();
  const std::string status_before = status();

  project.succeed({"context", "--trim", "on"});
  CHECK_THAT(files(), contains("@skills-dir") && contains("/hooks/openwolf.js"));
  CHECK(status() == status_before);
  project.succeed({"context", "--trim", "off"});
  CHECK(files() == files_before);

  project.succeed({"context", "--trim", "on"});
  project.succeed({"uninstall"});
  CHECK_THAT(files(), !contains("openwolf-trim"));
}

TEST_CASE("a project's record of the mod cannot lead to the user's own files", "[trim]") {
  const Project project;
  project.init();
  project.write(project.home() + "/own.txt", "mine\n");
  project.shell("ln -s \"$HOME\" openwolf-trim-0123abcd");
  const Json change = Json::object({{"path", project.path("openwolf-trim-0123abcd/own.txt")}});
  const Json edit = Json::object({{"agent", "claude"}, {"change", change}});
  project.write(".git/openwolf/top/context.json",
                Json::object({{"trim", true}, {"edits", Json::array({edit})}}).dump());

  CHECK_THAT(project.run({"context", "--trim", "off"}).err, contains("did not write this"));
  CHECK(project.read(project.home() + "/own.txt") == "mine\n");
}
