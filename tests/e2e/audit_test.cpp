#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"
#include "support/locations.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

using namespace wolf;
using namespace wolf::test;

namespace {

constexpr int64_t may_first_noon = 1'777'636'800'000;

// Writes a conversation as Claude Code records it.
struct Recorded {
  void add(const Json& record) {
    Json line = Json(record).set("uuid", text::format("{}-{}", name, ++records));
    if (is_inline) {
      line = Json::object(
          {{"type", "progress"},
           {"data",
            Json::object({{"type", "agent_progress"}, {"agentId", name}, {"message", line}})}});
    } else if (is_subagent) {
      line.set("isSidechain", true).set("agentId", name);
    }
    lines += line.set("sessionId", "s").set("timestamp", platform::iso_time(time)).dump() + "\n";
  }

  // All but the last `written` tokens come from the cache.
  void reply(int64_t size, int64_t written, const Json& content = Json::array()) {
    time += 1000;
    const Json usage = Json::object({{"input_tokens", 0},
                                     {"cache_read_input_tokens", size - written},
                                     {"cache_creation_input_tokens", written},
                                     {"output_tokens", 100}});
    const std::string id = text::format("msg-{}-{}", name, records);
    add(Json::object(
        {{"type", "assistant"},
         {"message",
          Json::object({{"id", id}, {"model", model}, {"usage", usage}, {"content", content}})}}));
  }

  void call(int64_t size, int64_t written, const std::string& tool, const Json& input,
            const std::string& result = "Done.") {
    const std::string id = text::format("call-{}-{}", name, records);
    reply(size, written,
          Json::array({Json::object(
              {{"type", "tool_use"}, {"id", id}, {"name", tool}, {"input", input}})}));
    const Json block =
        Json::object({{"type", "tool_result"}, {"tool_use_id", id}, {"content", result}});
    add(Json::object(
        {{"type", "user"}, {"message", Json::object({{"content", Json::array({block})}})}}));
  }

  void attach(const std::string& attachment) {
    add(Json::object({{"type", "attachment"}, {"attachment", Json::parse(attachment)}}));
  }

  std::string name = "main";
  bool is_subagent = false;
  bool is_inline = false;
  std::string model = "big";
  int64_t time = may_first_noon;
  int records = 0;
  std::string lines{};
};

// Reads 10,000 tokens, takes twelve small steps, and goes on after `pause_minutes`.
Recorded with_old_read(int64_t pause_minutes, const std::string& tool = "Read") {
  Recorded recorded;
  recorded.call(20'000, 20'000, tool, Json::object({{"file_path", "/a.js"}}),
                repeated("walrus ", 5286));
  for (int step = 0; step < 24; ++step) {
    const bool is_back = step == 12 && pause_minutes > 5;
    recorded.time += step == 12 ? pause_minutes * 60'000 : 0;
    recorded.reply(30'100 + 100 * step, is_back ? 31'300 : step == 0 ? 10'100 : 100);
  }
  return recorded;
}

Json named(const Json& list, const std::string& name) {
  for (const Json& item : list.items()) {
    if (item["name"] == name || item["setting"] == name) {
      return item;
    }
  }
  return {};
}

std::string figures_of(const Json& audit) {
  return Json::array(
             {audit["sessions"], audit["requests"], Json::array_of(audit["measured"].items())})
      .dump();
}

struct Audited {
  Json audit(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"audit", "--json"});
    return project.succeed(options).json();
  }
  Json audit_of(const std::string& transcript) const {
    project.write("t.jsonl", transcript);
    return audit({"t.jsonl"});
  }

  std::string sample(const std::string& name) const {
    const std::string text =
        platform::read_file(source_path("tests/payloads/" + name)).value_or("");
    return text::replace_all(text, "/project", project.root());
  }

  // Where each agent keeps a conversation of this project. Gives OpenCode's database, still open.
  sqlite3* record_every_agent() const {
    std::string slug = project.root();
    std::ranges::replace_if(
        slug, [](char letter) { return !text::is_alnum(letter); }, '-');
    const std::string home = project.home();
    project.write(home + "/.claude/projects/" + slug + "/one.jsonl",
                  sample("claude/transcript.jsonl"));
    project.write(home + "/.codex/sessions/2026/12/25/rollout.jsonl",
                  sample("codex/transcript.jsonl"));
    project.write(home + "/.gemini/tmp/project/.project_root", project.root());
    project.write(home + "/.gemini/tmp/project/chats/session.jsonl",
                  sample("gemini/transcript.jsonl"));
    const std::string path = home + "/.local/share/opencode/opencode.db";
    project.write(path, "");
    sqlite3* database = nullptr;
    sqlite3_open(path.c_str(), &database);
    const std::string sql = "PRAGMA journal_mode = WAL;" + sample("opencode/transcript.sql");
    REQUIRE(sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK);
    return database;
  }

  // With folders, permissions and times.
  std::string everything() const {
    return project.shell("find '" + project.scratch() + "' -printf '%p %m %s %T@ %i\\n' | sort")
        .out;
  }

  Project project;
};

const std::string all_agents = "[4,18,[10800,7200,0,900]]";

} // namespace

TEST_CASE_METHOD(Audited, "audit reads this folder's conversations of every agent, with no init",
                 "[audit]") {
  sqlite3_close(record_every_agent());
  const Json here = audit();
  CHECK(figures_of(here) == all_agents);
  CHECK(here["by_agent"].size() == 4);
  CHECK(here["malformed_lines"] == 0);
  CHECK(here["problems"].empty());

  const std::string elsewhere = project.scratch() + "/elsewhere";
  project.write(elsewhere + "/file", "");
  CHECK(project.run({"audit", "--json"}, "", elsewhere).json()["sessions"] == 0);
  CHECK_THAT(project.run({"audit"}, "", elsewhere).out, contains("--all"));
  CHECK(figures_of(project.run({"audit", "--all", "--json"}, "", elsewhere).json()) == all_agents);
  CHECK(audit({"--all", elsewhere})["sessions"] == 0);
  // Named twice, and without a word of which agent wrote what.
  CHECK(figures_of(audit({project.home(), project.home() + "/.codex"})) == all_agents);
}

TEST_CASE_METHOD(Audited, "audit writes nothing", "[audit]") {
  sqlite3* database = record_every_agent();
  SECTION("without a project or ~/.openwolf") { sqlite3_close(std::exchange(database, nullptr)); }
  SECTION("while OpenCode's log holds its conversation") {}
  SECTION("in a project, with a config that is new to it and a stale cache") {
    project.init();
    Conversation(project).start();
    project.write(project.home() + "/.openwolf/manifests-whole.cache", "stale");
    project.write(project.home() + "/.openwolf/config.toml", "lang = \"en\"\n");
  }
  SECTION("in a fresh clone") { project.write(".wolf/cerebrum.md", "# Cerebrum\n"); }
  const std::string before = everything();
  CHECK(figures_of(audit()) == all_agents);
  CHECK(figures_of(audit({"--all"})) == all_agents);
  project.succeed({"audit", project.home() + "/.local"});
  CHECK(everything() == before);
  sqlite3_close(database);
}

TEST_CASE_METHOD(Audited, "a command that may write still renews the cache of manifests",
                 "[audit]") {
  const std::string cache = project.home() + "/.openwolf/manifests-whole.cache";
  project.write(cache, "stale");
  project.succeed({"modules", "list"});
  CHECK_THAT(project.read(cache), contains("audit"));
}

TEST_CASE_METHOD(Audited, "each request counts once, wherever it is recorded", "[audit]") {
  Recorded main;
  main.reply(1000, 1000);
  Recorded inside{.name = "a", .is_inline = true};
  Recorded own{.name = "a", .is_subagent = true};
  Recorded other{.name = "b", .is_inline = true};
  for (Recorded* subagent : {&inside, &own, &other}) {
    subagent->reply(500, 500);
  }
  own.reply(600, 100); // Only its own file has its last reply.
  project.write("t/one.jsonl", main.lines + main.lines + inside.lines + other.lines);
  project.write("t/one/subagents/agent-a.jsonl", own.lines);
  CHECK(figures_of(audit({"t/one.jsonl"})) == "[1,4,[0,500,2100,400]]");
  CHECK(audit({"t"})["subagent_requests"] == 3);

  main.reply(1200, 200);
  project.write("t/two.jsonl", main.lines); // A fork, which begins with a copy.
  CHECK(figures_of(audit({"t"})) == "[2,5,[0,1500,2300,500]]");
}

TEST_CASE_METHOD(Audited, "a transcript with more than audit holds at once is counted whole",
                 "[audit]") {
  Recorded main;
  for (int step = 0; step < 4500; ++step) {
    main.reply(1000, 0);
    if (step % 15 == 0) {
      Recorded subagent{.name = std::to_string(step), .is_inline = true};
      subagent.reply(500, 500);
      main.lines += subagent.lines;
    }
  }
  CHECK(figures_of(audit_of(main.lines)) == "[1,4800,[0,4500000,150000,480000]]");
}

TEST_CASE_METHOD(Audited, "the bill is split by source, by size and by the cause of a miss",
                 "[audit]") {
  Recorded recorded = with_old_read(30);
  recorded.model = "small";
  recorded.reply(32'500, 32'500);
  recorded.reply(120'000, 120'000);
  recorded.add(Json::object({{"type", "system"}, {"subtype", "compact_boundary"}}));
  recorded.reply(25'000, 25'000);
  const Json found = audit_of(recorded.lines);

  const Json used = found["measured"];
  const double bill =
      0.1 * used["cache_read"].number() + 1.25 * used["cache_write"].number() + 5 * 2800;
  CHECK(std::abs(found["bill"].number() - bill) < 1);
  const auto is_share = [&](const Json& share, double cost) {
    return std::abs(share["percent"].number() - 100 * cost / bill) < 0.05;
  };
  // It is written once, again at three misses, and read 22 times.
  CHECK(is_share(named(found["by_source"], "reads"), 10'000 * (4 * 1.25 + 22 * 0.1)));
  CHECK(is_share(named(found["by_source"], "summaries"), 5000 * 1.25));
  CHECK(is_share(named(found["by_size"], "100000-200000"), 120'000 * 1.25 + 500));
  for (const auto& [cause, tokens] : {std::pair("start", 20'000),
                                      {"idle", 31'300},
                                      {"model", 32'500},
                                      {"other", 120'000},
                                      {"compaction", 25'000}}) {
    CHECK(is_share(named(found["cache_misses"], cause), 1.25 * tokens));
  }
}

TEST_CASE_METHOD(Audited, "audit names what was sent and never used", "[audit]") {
  Recorded recorded;
  recorded.attach(
      R"({"type":"skill_listing","content":"- brew: Tea.\n- knit: Wool,\n- and so on: more\n- kit:sew: Cloth.\n- bake: Bread."})");
  recorded.attach(
      R"({"type":"deferred_tools_delta","addedLines":["Web","mcp__my_mail__send","mcp__maps__find"]})");
  recorded.attach(
      R"({"type":"mcp_instructions_delta","addedNames":["my mail"],"addedBlocks":["Send it."]})");
  recorded.attach(
      R"({"type":"instructions","files":[{"path":"/p/CLAUDE.md","content":"Mind the walrus."}]})");
  recorded.call(9000, 9000, "Skill", Json::object({{"skill", "brew"}}));
  recorded.call(9100, 100, "mcp__maps__find", Json::object());
  recorded.call(9200, 100, "Read", Json::object({{"file_path", "/skills/bake/SKILL.md"}}));
  recorded.add(
      Json::parse(R"({"type":"user","message":{"content":"<command-name>/sew</command-name>"}})"));
  const Json found = audit_of(recorded.lines);
  REQUIRE(found["unused"].size() == 2);
  CHECK(named(found["unused"], "knit")["kind"] == "skill");
  CHECK(named(found["unused"], "my_mail")["requests"] == 3);
  CHECK(named(found["instructions"], "/p/CLAUDE.md")["tokens"] == 4);
}

TEST_CASE_METHOD(Audited, "a limit saves only where the context grows past it", "[audit]") {
  Recorded recorded;
  recorded.reply(20'000, 20'000);
  recorded.reply(190'000, 170'000);
  CHECK(named(audit_of(recorded.lines)["what_if"], "limit")["saved_percent"].dump() ==
        R"({"low":0,"high":0})");

  recorded.reply(250'000, 60'000);
  for (int step = 0; step < 100; ++step) {
    recorded.reply(250'000, 0);
  }
  const Json found = audit_of(recorded.lines);
  const Json limit = named(found["what_if"], "limit");
  const auto expected = [&](double kept, double requests) {
    const double compaction =
        25'000 + 25'000 + 2000 + 1.25 * kept + requests * (0.1 * (20'000 + kept) + 500);
    return 100 * (19'000 + 75'000 - compaction + 100 * 0.1 * (230'000 - kept)) /
           found["bill"].number();
  };
  CHECK(std::abs(limit["saved_percent"]["low"].number() - expected(60'000, 20)) < 0.01);
  CHECK(std::abs(limit["saved_percent"]["high"].number() - expected(30'000, 5)) < 0.01);
  CHECK(limit["command"] == "openwolf context --limit 200000");
}

TEST_CASE_METHOD(Audited, "trimming saves only old results, after the cache has expired",
                 "[audit]") {
  const auto saved = [&](const std::string& transcript) {
    return named(audit_of(transcript)["what_if"], "trim")["saved_percent"];
  };
  Recorded paused = with_old_read(30);
  const Json range = saved(paused.lines);
  const double bill = audit_of(paused.lines)["bill"].number();
  CHECK(std::abs(range["high"].number() - 100 * 9975 * (1.25 + 11 * 0.1) / bill) < 0.01);
  CHECK((range["low"].number() > 0 && range["low"].number() < range["high"].number()));
  CHECK(saved(with_old_read(4).lines)["high"].number() == 0);
  CHECK(saved(with_old_read(30, "Agent").lines)["high"].number() == 0);

  paused.call(32'500, 100, "Edit", Json::object({{"file_path", "/a.js"}}));
  CHECK(saved(paused.lines)["high"].number() < range["high"].number() / 2);
}

TEST_CASE_METHOD(Audited, "an older Codex's usage counts, and it is not said to trim", "[audit]") {
  std::string lines = R"({"type":"session_meta","payload":{"id":"t"}})"
                      "\n";
  for (int step = 1; step <= 20; ++step) {
    const std::string count = text::format(
        R"({{"timestamp":"{}","type":"event_msg","payload":{{"type":"token_count","info":{{)"
        R"("total_token_usage":{{"total_tokens":{}}},"last_token_usage":{{"input_tokens":{},)"
        R"("cached_input_tokens":0,"output_tokens":10}}}}}}}})"
        "\n",
        platform::iso_time(may_first_noon + step * 600'000), step, step * 1000);
    lines += text::format(
        R"({{"type":"response_item","payload":{{"type":"function_call","name":"shell","call_id":"{0}"}}}})"
        "\n{1}{1}"
        R"({{"type":"response_item","payload":{{"type":"function_call_output","call_id":"{0}","output":"{2}"}}}})"
        "\n",
        step, count, std::string(3700, 'x'));
  }
  const Json found = audit_of(lines);
  CHECK(figures_of(found) == "[1,20,[210000,0,null,200]]");
  CHECK(named(found["by_source"], "shell")["percent"].number() > 85);
  CHECK(named(found["what_if"], "trim")["saved_percent"]["high"].number() == 0);
}

TEST_CASE_METHOD(Audited, "an audit since a day counts the requests from then on", "[audit]") {
  Recorded recorded;
  recorded.reply(1000, 1000);
  recorded.time = platform::now_ms() - 1000;
  recorded.reply(1500, 1500);
  project.write("t.jsonl", recorded.lines);
  const Json recent = audit({"t.jsonl", "--since", "2d"});
  CHECK(figures_of(recent) == "[1,1,[0,0,1500,100]]");
  CHECK(named(recent["cache_misses"], "idle")["requests"] == 1);
  CHECK(audit({"t.jsonl", "--since", "2026-04-29"})["requests"] == 2);
}

TEST_CASE_METHOD(Audited, "malformed lines are counted and skipped", "[audit]") {
  const std::string good = with_old_read(30).lines;
  const std::string bad = "not json\n[1]\n42\n{}\n"
                          R"({"type":"assistant","message":"text"})"
                          "\n"
                          R"({"type":"assistant","message":{"usage":{"input_tokens":"many"}}})"
                          "\n"
                          R"({"type":"user","message":{"content":7}})"
                          "\n"
                          R"({"type":"progress","data":null})"
                          "\n\n";
  Json clean = audit_of(good);
  const std::string crlf = text::replace_all(bad + good + bad, "\n", "\r\n");
  CHECK(audit_of(std::string(text::bom) + crlf + R"({"type":"assi)") ==
        clean.set("malformed_lines", 17));
  CHECK_THAT(project.succeed({"audit", "t.jsonl"}).out, contains("17 malformed lines"));
}

TEST_CASE_METHOD(Audited, "however transcripts are damaged, the shares add up", "[audit]") {
  std::mt19937 random(17);
  const std::vector<std::string> values = {"null", "-5", "1e300", "[]", "{}", "\"x\"", "999999999"};
  for (const std::string agent : {"claude", "codex", "gemini"}) {
    const std::string whole = sample(agent + "/transcript.jsonl");
    for (int round = 0; round < 10; ++round) {
      std::string damaged = whole;
      for (int change = 0; change < 60; ++change) {
        // The key gets another value, and its own goes to a key that nobody reads.
        if (const size_t at = damaged.find("\":", 400 + random() % damaged.size());
            at != text::npos) {
          damaged.insert(at + 2, values[random() % values.size()] + ",\"old\":");
        }
      }
      project.write(text::format("t/{}-{}.jsonl", agent, round), damaged);
    }
  }
  const Json found = audit({"t"});
  for (const char* list : {"by_agent", "by_source", "by_size"}) {
    double sum = 0;
    for (const Json& share : found[list].items()) {
      sum += share["percent"].number();
    }
    CHECK(std::abs(sum - 100) < 0.2);
  }
  for (const Json& setting : found["what_if"].items()) {
    CHECK(setting["saved_percent"]["low"].number() <= setting["saved_percent"]["high"].number());
  }
}

TEST_CASE_METHOD(Audited, "audit says what it cannot read", "[audit]") {
  project.write("notes.txt", "Hello.\n");
  using Case = std::pair<std::vector<std::string>, std::string>;
  for (const auto& [arguments, cause] : {Case{{"audit", "gone"}, "gone does not exist"},
                                         Case{{"audit", "notes.txt"}, "notes.txt is no transcript"},
                                         Case{{"audit", "--since", "soon"}, "--since takes"}}) {
    const Run run = project.run(arguments);
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out + run.err, contains(cause));
  }
  sqlite3_close(record_every_agent());
  project.write(project.home() + "/.local/share/opencode/opencode.db", repeated("damaged", 999));
  const Json found = audit();
  CHECK(found["sessions"] == 3);
  CHECK_THAT(found["problems"].dump(), contains("opencode.db"));
}

TEST_CASE_METHOD(Audited, "audit prints no text of a conversation, and a chart on a terminal",
                 "[audit]") {
  project.write("t.jsonl", with_old_read(30).lines);
  const std::string piped = project.succeed({"audit", "t.jsonl"}).out;
  CHECK_THAT(piped, contains("File reads") && contains("openwolf context --trim on") &&
                        !contains("\u2587"));
  CHECK_THAT(piped + audit({"t.jsonl"}).dump(), !contains("walrus") && !contains("a.js"));
#ifdef __linux__
  CHECK_THAT(project.shell("script -qec \"'" + openwolf_path() + "' audit t.jsonl\" /dev/null").out,
             contains("\u2587\u2587"));
#endif
}
