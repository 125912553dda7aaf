#include "adapters/claude/prompts.hpp"
#include "adapters/claude/services.hpp"
#include "adapters/codex/events.hpp"
#include "adapters/codex/services.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/typed.hpp"
#include "adapters/gemini/services.hpp"
#include "adapters/opencode/services.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "support/locations.hpp"
#include "support/project.hpp"
#include "util/platform/calendar.hpp"
#include "util/platform/files.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/self.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <cstdlib>
#include <functional>
#include <sqlite3.h>

using namespace wolf;
using Lines = std::vector<std::string>;

namespace {

using Read = agent::ReadTranscript;

struct Reader {
  std::function<Read::Reply(const Read::Request&)> service;
  std::string path;
  Json cursor{};
  bool restarted = false;
  int calls = 0;

  // The new entries, as in "3 user: text $command @file".
  Lines read() {
    Lines lines;
    for (bool more = true; more; ++calls) {
      const Read::Reply page =
          service({.path = path, .session = "ses_d5305685fffeB5CsRJkxAIZYpy", .cursor = cursor});
      for (const agent::Said& entry : page.entries) {
        std::string line = text::format("{} {}: {}", entry.line, entry.role, entry.text);
        for (const std::string& command : entry.commands) {
          line += "$" + command;
        }
        for (const std::string& file : entry.files) {
          line += "@" + file;
        }
        lines.push_back(line);
      }
      cursor = Json::parse(page.cursor.dump());
      restarted = page.restart;
      more = page.more;
    }
    return lines;
  }
};

class Variable {
public:
  Variable(const char* name, const std::string& value) : name_(name) {
    wolf::platform::set_environment(name, value);
  }
  ~Variable() { wolf::platform::unset_environment(name_); }

private:
  const char* name_;
};

std::string sample(const std::string& name) {
  return platform::read_file(test::source_path("tests/payloads/" + name)).value_or("");
}

std::string said(const std::string& text, const std::string& more = "") {
  return R"({"type":"user",)" + more + R"("message":{"content":")" + text + "\"}}\n";
}

void execute(const std::string& path, const std::string& sql) {
  sqlite3* database = nullptr;
  sqlite3_open(path.c_str(), &database);
  CHECK(sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK);
  sqlite3_close(database);
}

Lines sessions_of(const agent::ListTranscripts::Reply& listing) {
  Lines sessions;
  for (const auto& transcript : listing.transcripts) {
    CHECK(transcript.modified > 1'700'000'000'000);
    sessions.push_back(transcript.session);
  }
  return sessions;
}

} // namespace

TEST_CASE("real transcripts read alike whole and in pieces", "[transcript]") {
  using Case = std::tuple<std::string, Read::Reply (*)(const Read::Request&), Lines>;
  const auto [agent, service, expected] = GENERATE(
      Case{"claude",
           claude::read_transcript,
           {"6 user: Swap the operands in add.", "26 assistant: I will read the file first.",
            "27 assistant: @/project/src/util.js", "38 assistant: @/project/src/util.js",
            "45 assistant: Swapped the operands.", "53 user: Now run the check.",
            "56 assistant: $echo ok", "62 assistant: The check passed."}},
      Case{"codex",
           codex::read_transcript,
           {"14 user: Swap the operands in add.", "15 assistant: I will read the file first.",
            "20 assistant: $cat src/util.js@/project/src/util.js",
            "26 assistant: @/project/src/util.js", "29 assistant: Swapped the operands.",
            "38 user: Now run the check.", "42 assistant: $echo ok",
            "45 assistant: The check passed."}},
      Case{"gemini",
           gemini::read_transcript,
           {"4 user: How long is src/a.txt?", "8 assistant: @src/a.txt", "14 assistant: $echo ok",
            "18 assistant: The file has ten lines.", "23 user: Thanks.",
            "25 assistant: You are welcome."}});
  const test::Project project;
  const std::string clean = sample(agent + "/transcript.jsonl");
  std::mt19937 random(5);
  for (const std::string& bytes :
       {clean, std::string(text::bom) + text::replace_all(clean, "\n", "\r\n")}) {
    Reader reader{service, project.path("t.jsonl")};
    Lines pieces;
    for (size_t size = 0; size < bytes.size();) {
      size += random() % 900;
      platform::write_file(reader.path, bytes.substr(0, size), platform::Durability::cached);
      std::ranges::copy(reader.read(), std::back_inserter(pieces));
      REQUIRE(!reader.restarted);
    }
    CHECK(pieces == expected);
    CHECK(Reader{service, reader.path}.read() == expected);
  }
}

TEST_CASE("damaged and huge lines spoil nothing and a rewrite restarts", "[transcript]") {
  const test::Project project;
  Reader reader{claude::read_transcript, project.path("t.jsonl")};
  CHECK(reader.read().empty());
  project.write("t.jsonl", said("one") + "{\"type\":}\n[1]\n\n" +
                               said(std::string(3 * transcript::longest_line, 'x')) + said("two"));
  CHECK(reader.read() == Lines{"1 user: one", "6 user: two"});
  CHECK(reader.calls > 2);
  project.write("t.jsonl", said("new"));
  CHECK(reader.read() == Lines{"1 user: new"});
  CHECK(reader.restarted);
  project.write("t.jsonl", said("old") + std::string(text::trim(said("unended"))));
  CHECK(reader.read() == Lines{"1 user: old", "2 user: unended"});
  CHECK(reader.restarted);
  CHECK(reader.read().empty());
}

TEST_CASE("what an agent injects is not the user's word", "[transcript]") {
  const test::Project project;
  project.write("claude", said("summary", R"("isCompactSummary":true,)") +
                              said("skill", R"("isMeta":true,)") +
                              said("<command-name>/compact</command-name>") +
                              said("<system-reminder>x</system-reminder>Hello") +
                              said("<bash-input>ls</bash-input>"));
  CHECK(Reader{claude::read_transcript, project.path("claude")}.read() ==
        Lines{"4 user: Hello", "5 user: $ls"});

  project.write("gemini", R"({"$set":{}}
{"id":"a","type":"user","content":[{"text":"See @a"},{"text":"\n--- Content from referenced files ---"},{"text":"a"}]}
{"$set":{}}
{"id":"b","type":"user","content":[{"text":"Summary."}]}
{"id":"c","type":"gemini","content":[{"text":"Got it."}]}
{"id":"d","type":"user","content":[{"text":"See @a"}]}
{"$patch":{"removeIds":["a"]}}
{"type":"gemini","content":"Seen."})");
  CHECK(Reader{gemini::read_transcript, project.path("gemini")}.read() ==
        Lines{"2 user: See @a", "8 assistant: Seen."});

  project.write(
      "codex",
      R"({"payload":{"role":"user","content":"<environment_context>x</environment_context>"}}
{"payload":{"role":"user","content":[{"text":"By hand"}]}})");
  CHECK(Reader{codex::read_transcript, project.path("codex")}.read() == Lines{"2 user: By hand"});
}

TEST_CASE("only what was typed is left of a prompt", "[transcript]") {
  const auto [message, typed] = GENERATE(table<std::string, std::string>({
      {"<task-notification>\n<status>ok</status>\n</task-notification>\nRead the output file", ""},
      {"<system_instruction>a</system_instruction>\n<system-instruction>b</system-instruction>\nGo",
       "Go"},
      {"<agent-message from=\"b\">Done</agent-message>", ""},
      {"<my-button>Go</my-button> is blue", "<my-button>Go</my-button> is blue"},
      {"What is a <system-reminder> tag?", "What is a <system-reminder> tag?"},
      {"<command-message>fix</command-message>\n<command-name>/fix</command-name>\n"
       "<command-args>the bar</command-args>",
       "/fix the bar"},
      {"<command-name>/model</command-name><command-args>opus</command-args>", ""},
      {"Implement the following plan:\n\n# A\n\nUser feedback on this plan: no tabs", "no tabs"},
  }));
  CHECK(claude::read_prompt(message).typed == typed);
  CHECK(codex::users_words("# Context from my IDE setup:\n\n## My request for Codex:\nGo\n") ==
        "Go");
}

TEST_CASE("an approved plan is the assistant's", "[transcript]") {
  const test::Project project;
  project.write(
      "t",
      said(
          R"(Implement the following plan:\n\n# Dates\n\nIf you need specific details from before exiting plan mode, read it)"));
  CHECK(Reader{claude::read_transcript, project.path("t")}.read() == Lines{"1 assistant: # Dates"});
}

TEST_CASE("taking wrappers out of any text adds nothing", "[transcript]") {
  std::mt19937 random(17);
  for (int round = 0; round < 2000; ++round) {
    const std::string text = test::mixture(
        random,
        {"<system-reminder", "</system-reminder>", "<a-b>", "</a-b>", ">", "<", " ", "x", "\n"}, 8);
    INFO(text);
    REQUIRE(transcript::without_wrappers(text).size() <= text.size());
    REQUIRE(text::contains(text, transcript::content_of(text, "system-reminder")));
    REQUIRE(transcript::without_wrappers(text + " typed").ends_with("typed"));
  }
}

TEST_CASE("times are read with fractions and offsets", "[transcript]") {
  CHECK(platform::parse_time("2026-12-25T11:31:10.466Z") == 1798198270466);
  CHECK(platform::parse_time("2026-12-25T13:01:10.4+01:30") == 1798198270400);
  CHECK(platform::parse_time("2026-12-25T11:31:10") == 1798198270000);
  CHECK(!platform::parse_time("yesterday"));
}

TEST_CASE("OpenCode's database is read a message at a time", "[transcript]") {
  const test::Project project;
  const std::string path = project.path("opencode.db");
  execute(path, sample("opencode/transcript.sql"));
  const opencode::Database database(path, test::build_path("lib/openwolf/opencode"));
  Reader reader{[&](const Read::Request& request) { return read_transcript(database, request); },
                path};
  CHECK(reader.read() == Lines{"1 user: How long is src/a.txt?", "2 assistant: @/project/src/a.txt",
                               "3 assistant: $echo ok", "4 assistant: The file has ten lines.",
                               "5 user: Thanks.", "6 assistant: You are welcome."});
  execute(path, R"(
    INSERT INTO message SELECT 'z', id, 1798198450000, 0, '{"role":"assistant","time":{"created":1}}' FROM session;
    INSERT INTO part VALUES ('y', 'z', '', 0, 0, 'damaged'), ('z', 'z', '', 0, 0, '{"type":"text","text":"Late."}'))");
  CHECK(reader.read().empty());
  execute(path, R"(UPDATE message SET data = '{"role":"assistant"}' WHERE id = 'z')");
  CHECK(reader.read() == Lines{"7 assistant: Late."});
  execute(path, "DELETE FROM message WHERE id = 'z'");
  CHECK(reader.read().size() == 6);
  CHECK(reader.restarted);
  execute(path, R"(
    WITH RECURSIVE n(i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < 599)
    INSERT INTO message SELECT 'n' || i, id, 1798198460000, 0, '{"role":"user"}' FROM n, session;
    INSERT INTO part SELECT id, id, '', 0, 0, '{"type":"text","text":"More."}' FROM message WHERE id LIKE 'n%')");
  CHECK(reader.read().size() == 500);

  CHECK(sessions_of(list_transcripts(database, {.root = "/project"})).size() == 1);
  CHECK(sessions_of(list_transcripts(database, {.root = "/proj"})).empty());
}

TEST_CASE("a project's transcripts include its subfolders but no neighbour", "[transcript]") {
  const test::Project project;
  const Variable claude_home("CLAUDE_CONFIG_DIR", project.path("claude"));
  const Variable codex_home("CODEX_HOME", project.path("codex"));
  const Variable gemini_home("GEMINI_CLI_HOME", project.path("gemini"));
  const std::string app = platform::is_windows ? "Z:/x/app" : "/x/app";
  const auto slug = [](const std::string& folder) {
    return text::replace_all(text::replace_all(folder, "/", "-"), ":", "-");
  };
  for (const auto& [id, folder] :
       {std::pair{"a", app}, {"b", app + "/src"}, {"c", app + "-private"}}) {
    project.write(text::format("claude/projects/{}/{}.jsonl", slug(folder), id),
                  "{}\n" + said("hi", text::format(R"("cwd":"{}",)", folder)));
    project.write(text::format("codex/sessions/2026/01/02/rollout-{}.jsonl", id),
                  text::format(R"({{"payload":{{"id":"{}","cwd":"{}"}}}})", id, folder));
    project.write(text::format("gemini/.gemini/tmp/{}/.project_root", id), folder);
    project.write(text::format("gemini/.gemini/tmp/{}/chats/session.jsonl", id),
                  text::format(R"({{"sessionId":"{}"}})", id));
  }
  const agent::ListTranscripts::Request request{.root = app};
  CHECK(sessions_of(claude::list_transcripts(request)) == Lines{"a", "b"});
  CHECK(sessions_of(codex::list_transcripts(request)) == Lines{"a", "b"});
  CHECK(sessions_of(gemini::list_transcripts(request)) == Lines{"a", "b"});

  CHECK(to_wire(claude::native_memory(request)).empty());
  project.write("claude/projects/" + slug(app) + "/memory/MEMORY.md", "");
  CHECK(claude::native_memory(request).folder.value_or("") ==
        project.path("claude/projects/" + slug(app) + "/memory"));
}
