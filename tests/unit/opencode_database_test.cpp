// OpenCode 2's tables, alone and beside those of version 1.
#include "adapters/opencode/services.hpp"
#include "support/catch.hpp"
#include "support/locations.hpp"
#include "support/project.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <sqlite3.h>

using namespace wolf;

namespace {

class SecondVersion {
public:
  using Texts = std::vector<std::string>;

  SecondVersion() { load("transcript2.sql"); }

  void load(const std::string& name) const {
    change(project.read(test::source_path("tests/payloads/opencode/" + name)));
  }

  // `$ID` stands for the session's id.
  void change(const std::string& sql) const {
    sqlite3* handle = nullptr;
    sqlite3_open(path.c_str(), &handle);
    const std::string whole = text::replace_all(sql, "$ID", "'" + session + "'");
    CHECK(sqlite3_exec(handle, whole.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK);
    sqlite3_close(handle);
  }

  void add(int seq, std::string_view type, std::string_view data) const {
    change(text::format("INSERT OR REPLACE INTO session_message VALUES ('m{0}', $ID, '{1}', {0}, "
                        "1798692690000 + {0}, 1798692690000 + {0}, '{2}')",
                        seq, type, data));
  }

  opencode::Database database() const { return {path, test::build_path("lib/openwolf/opencode")}; }

  Texts read() {
    page = read_transcript(database(), {.path = path, .session = session, .cursor = page.cursor});
    Texts lines;
    for (const agent::Said& said : page.entries) {
      lines.push_back(text::format("{} {}: {}{}{}", said.line, said.role, said.text,
                                   text::join(said.commands, ""), text::join(said.files, "")));
    }
    return lines;
  }

  size_t replies() const {
    return read_usage(database(), {.path = path, .session = session}).replies.size();
  }

  test::Project project;
  std::string path = project.path("opencode.db");
  std::string session = "ses_d358fcf8effehVnG5skrg82eL2";
  agent::ReadTranscript::Reply page;
};

} // namespace

TEST_CASE_METHOD(SecondVersion, "OpenCode 2's conversation is read once", "[opencode]") {
  change(GENERATE("", "DROP TABLE session_part"));
  CHECK(read() == Texts{"1 user: Do it", "2 assistant: src/a.txt", "3 assistant: src/big.txt",
                        "4 assistant: src/c.txt", "5 assistant: src/c.txt",
                        "6 assistant: src/c.txt", "7 assistant: echo ok; exit 3",
                        "8 assistant: deny", "11 assistant: Finished."});
  add(200, "synthetic", R"({"text":"Not typed."})");
  add(201, "assistant", "damaged");
  add(202, "assistant", R"({"time":{"created":1},"content":[{"type":"text","text":"La"}]})");
  CHECK(read().empty());
  add(202, "assistant", R"({"content":["damaged",{"type":"text","text":"Late."}]})");
  CHECK(read() == Texts{"13 assistant: Late."});

  change("DELETE FROM session_message WHERE seq > 100");
  CHECK(!read().empty());
  CHECK(page.restart);
}

TEST_CASE_METHOD(SecondVersion, "OpenCode 2's compaction keeps a tail", "[opencode]") {
  read();
  CHECK(measure_context(database(), {.session = session}).tokens == 1050);
  add(200, "user", R"({"text":"Go on."})");
  add(201, "compaction", R"({"status":"failed","error":{"message":"No."}})");
  add(202, "compaction", R"({"status":"running","summary":"","time":{"created":1}})");
  CHECK(read() == Texts{"12 user: Go on."});
  CHECK(!page.context_line);
  CHECK(measure_context(database(), {.session = session}).tokens == 1050);

  add(202, "compaction", R"({"status":"completed","summary":"So far.","time":{"created":1},
                             "metadata":{"keepID":"m200"},"tokens":{"input":9,"output":1}})");
  CHECK(read().empty());
  CHECK(page.context_line == 12);
  CHECK(page.carried == "So far.\n");
  CHECK(measure_context(database(), {.session = session}).tokens == 0);
  CHECK(replies() == 12);
}

TEST_CASE_METHOD(SecondVersion, "OpenCode 2's steps and usage leave out a fork's copies",
                 "[opencode]") {
  add(200, "assistant", R"({"content":[],"tokens":{"input":5,"output":5}})");
  change(R"(INSERT INTO session_part VALUES ('m200', $ID, 0, 'text', NULL, 0, 0,
                                             '{"type":"text","text":"Apart."}'))");
  CHECK(read().back() == "12 assistant: Apart.");
  const auto steps = [&] { return read_steps(database(), {.path = path, .session = session}); };
  const auto count = [&](std::string_view kind) {
    return std::ranges::count(steps().steps, kind, &steps::Step::kind);
  };
  CHECK(steps().malformed == 0);
  CHECK(steps().related.size() == 1);
  CHECK(count(steps::kind::call) == 9);
  CHECK(replies() == 12);

  change("UPDATE session_v2 SET time_created = 1798692690000");
  CHECK(count(steps::kind::call) == 0);
  CHECK(replies() == 1);
}

TEST_CASE_METHOD(SecondVersion, "a session is read from the OpenCode that last added to it",
                 "[opencode]") {
  load("transcript.sql");
  session = "ses_d5305685fffeB5CsRJkxAIZYpy";
  change(R"(
    INSERT INTO session_v2 (id, project_id, slug, directory, version, time_created, time_updated)
      SELECT id, '', '', directory, version, time_created, time_updated FROM session;
    INSERT INTO session_message
      SELECT id, $ID, data ->> 'role', rowid, time_created, time_updated, '{}' FROM message)");
  CHECK(list_transcripts(database(), {.root = "/project"}).transcripts.size() == 2);
  CHECK(read().size() == 6);
  CHECK(replies() == 4);

  add(200, "user", R"({"text":"Go on."})");
  CHECK(read() == Texts{"7 user: Go on."});
}

TEST_CASE_METHOD(SecondVersion, "OpenCode's latest sessions show their version and new tools",
                 "[opencode]") {
  load("transcript.sql");
  for (int seq = 200; const char* tool : {"rewrite", "github_search", "mine"}) {
    add(seq++, "assistant",
        text::format(R"({{"content":[{{"name":"{}","state":{{"status":"completed"}}}}]}})", tool));
  }
  add(300, "user", R"({"text":"Not answered yet."})");
  project.write(".opencode/tools/mine.ts", "");
  change(
      text::format("UPDATE session SET directory = '{0}'; UPDATE session_v2 SET directory = '{0}'",
                   project.root()));

  const auto sessions = recent_sessions(database(), {.root = project.root()}).sessions;

  REQUIRE(sessions.size() == 2);
  CHECK(sessions[0].version == "2.2.5");
  CHECK(sessions[0].last_prompt == 1798692681310);
  CHECK(sessions[0].unknown_tools == Texts{"rewrite"});
  CHECK(sessions[1].version == "1.19.5");
  CHECK(sessions[1].last_prompt > 0);
  CHECK(sessions[1].unknown_tools.empty());
}
