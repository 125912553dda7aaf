#include "support/catch.hpp"
#include "support/project.hpp"
#include "util/text/strings.hpp"

#include <array>

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string own_hook = R"({"type": "command",   "command": "./notify.sh"})";
const std::string own_text = "Use tabs.\n\n## Build\nRun make.\n";

const Project::Files old_project = {
    {"src/queue.js", source_text("A queue", 5)},
    {"CLAUDE.md", "# OpenWolf\n\n@.wolf/OPENWOLF.md\n\nThis project uses OpenWolf for its\n"
                  "notes.\n\nFor the full operating protocol, look elsewhere.\n\n\n" +
                      own_text},
    {".claude/settings.json", R"({
  "model": "mine",
  "statusLine": {"type": "command", "command": "node /x/.wolf/hooks/visibility-statusline.js"},
  "hooks": {
    "PostToolBatch": [{"hooks": [{"command": "node C:\\x\\.wolf\\hooks\\post-batch.js"}]}],
    "Stop": [{"hooks": [
      {"type": "command", "command": "node", "args": ["${DIR}/.wolf/hooks/stop.js"]},
      )" + own_hook + "\n    ]}]\n  }\n}\n"},
    {".claude/rules/openwolf.md", "Follow OpenWolf.\n"},
    {".claude/commands/designqc.md", "Run openwolf designqc.\n"},
    {".claude/commands/handoff.md", "My own way to update .wolf/STATUS.md.\n"},
    {".codex/hooks.json",
     R"({"hooks": {"Stop": [{"hooks": [{"command": "node .wolf/hooks/stop.js"}]}]}})"},
    {".gemini/settings.json",
     R"({"theme": "x", "hooks": {"SessionEnd": [{"hooks": [{"command": "node .wolf/hooks/stop.js"}]}]}})"},
    {"GEMINI.md", "Mine.\n\n<!-- openwolf:begin -->\nOld words.\n<!-- openwolf:end -->\n"},
    {"opencode.json", R"({"plugin": ["other", "litewolf"]})"},
    {".opencode/plugin/openwolf.ts", "// OpenWolf\n"},
    {".opencode/plugin/openwolf/index.ts", "export {};\n"},
    {".wolf/hooks/session-start.js", "// old\n"},
    {".wolf/hooks/mine.sh", "true\n"},
    {".wolf/OPENWOLF.md", "# The OpenWolf way\n"},
    {".wolf/.gitignore", "dashboard-token   # secret\n"},
    {".wolf/dashboard-token", "0000"},
    {".wolf/cron-state.json", "{}"},
    {".wolf/cerebrum.md", "# Cerebrum\n\n## Key Learnings\n\n- Ports start at 8080.\n"},
    {".wolf/config.json", R"({"version": 1, "openwolf": {"lang": "de", "daemon": {"port": 18999},
        "anatomy": {"max_files": 900, "exclude_patterns": ["dist", "fixtures"]},
        "token_audit": {"chars_per_token_prose": 4.0}, "session_context": {"max_chars": 6000},
        "recall": {"embeddings": {"baseUrl": "https://example.com"}}}})"}};

Project::Files outside_state(const Project& project) {
  Project::Files files = project.snapshot();
  std::erase_if(files, [](const auto& file) { return file.first.starts_with(".wolf/state/"); });
  return files;
}

struct Old {
  Project project{old_project};
};

} // namespace

TEST_CASE_METHOD(Old, "adoption removes the old wiring and keeps the user's", "[adoption]") {
  const std::string command = GENERATE("init", "update");
  project.succeed({command});

  for (const auto& [path, bytes] : project.snapshot()) {
    INFO(path);
    CHECK((path.starts_with(".wolf/") || !text::contains(bytes, "hooks/")));
  }
  const std::string settings = project.read(".claude/settings.json");
  CHECK_THAT(settings, contains(own_hook) && !contains("PostToolBatch") && !contains("statusLine"));
  CHECK_THAT(project.read(".codex/hooks.json"), contains("openwolf hook codex"));
  CHECK(project.read("CLAUDE.md").starts_with(own_text + "\n<!-- openwolf:begin -->"));
  CHECK_THAT(project.read("GEMINI.md"), contains("Mine.") && !contains("Old words"));
  CHECK(project.read("opencode.json") == R"({"plugin": ["other"]})");
  for (const char* gone : {".claude/rules", ".claude/commands/designqc.md", ".opencode/plugin",
                           ".wolf/hooks/session-start.js"}) {
    CHECK_FALSE(project.exists(gone));
  }
  CHECK(project.exists(".claude/commands/handoff.md"));
  CHECK(project.exists(".wolf/hooks/mine.sh"));
  CHECK_THAT(project.read(".wolf/OPENWOLF.md"), contains("openwolf remember"));
}

TEST_CASE_METHOD(Old, "adoption backs up first and happens once", "[adoption]") {
  CHECK_THAT(project.succeed({"init", "--dry-run"}).out, contains("would delete .claude/rules/"));
  project.succeed({"update", "--dry-run"});
  CHECK(project.snapshot() == old_project);
  CHECK(!project.exists(".wolf/state"));

  const std::string backup =
      ".git/openwolf/top/backups/" + project.succeed({"init", "--json"}).json()["backup"].string();
  CHECK(project.read(backup + "/OPENWOLF.md") == old_project.at(".wolf/OPENWOLF.md"));
  for (const std::string path :
       {"CLAUDE.md", ".claude/settings.json", ".wolf/hooks/session-start.js"}) {
    CHECK(project.read(text::join(std::array{backup, path}, "/project/")) == old_project.at(path));
  }
  const Project::Files adopted = outside_state(project);
  CHECK(project.succeed({"init", "--json"}).json()["adopted"] == false);
  project.succeed({"update"});
  CHECK(outside_state(project) == adopted);
}

TEST_CASE_METHOD(Old, "adoption copies the changed settings and names the rest", "[adoption]") {
  const std::string out = project.succeed({"init"}).out;
  CHECK_THAT(out,
             contains("effect: openwolf.anatomy.max_files, openwolf.recall.embeddings.baseUrl\n"));
  project.remove(".wolf/config.json");
  CHECK(project.succeed({"config", "get", "lang"}).out == "de\n");
  CHECK_THAT(project.read(".wolf/config.toml"),
             contains("\nold_exclude_patterns = [\"fixtures\"]") && !contains("\nmax_bytes") &&
                 !contains("example.com"));
}

TEST_CASE_METHOD(Old, "adoption repairs the ignore list and names what it cannot", "[adoption]") {
  project.shell("git add .wolf/dashboard-token");
  CHECK_THAT(project.succeed({"init"}).out, contains("git rm --cached .wolf/dashboard-token") &&
                                                contains("pm2 delete openwolf-project"));
  CHECK(project.read(".wolf/.gitignore").starts_with("# secret\ndashboard-token\n"));
  CHECK(project.shell("git check-ignore --no-index .wolf/cron-state.json").exit_code == 0);
}

TEST_CASE_METHOD(Old, "an old hook with the user's command chained to it stays", "[adoption]") {
  const std::string hook = R"({"command": "node .wolf/hooks/stop.js && make lint"})";
  project.write(".codex/hooks.json", R"({"hooks": {"Stop": [{"hooks": [)" + hook + "]}]}}");
  CHECK_THAT(project.succeed({"init"}).out, contains(".codex/hooks.json still names an old hook"));
  CHECK_THAT(project.read(".codex/hooks.json"), contains(hook));
  CHECK(project.exists(".wolf/hooks/session-start.js"));
}

TEST_CASE_METHOD(Old, "an agent that is not named loses only the old wiring", "[adoption]") {
  CHECK_THAT(project.succeed({"init", "--agent", "claude"}).out,
             contains("gemini is left without"));
  CHECK(project.read("GEMINI.md") == "Mine.\n");
  CHECK(project.read(".gemini/settings.json") == R"({"theme": "x"})");
}

TEST_CASE("only the old tools' own instructions are removed", "[adoption]") {
  const auto [before, kept] = GENERATE(table<std::string, std::string>(
      {{"\xEF\xBB\xBF# OpenWolf\r\n\r\nThis project uses OpenWolf.\r\nMine.\r\n",
        "\xEF\xBB\xBFMine.\r\n"},
       {"Top.\n\n# OpenWolf\n\n@.wolf/ENGINE.md\n@.wolf/OPENWOLF.md\n\nEnd.\n", "Top.\n\nEnd.\n"},
       {"# OpenWolf\n\nWhy we chose it.\n", ""},
       {"This project uses OpenWolf, I hear.\n", ""},
       {"```\n# OpenWolf\n\nThis project uses OpenWolf.\n```\n", ""}}));
  const Project project({{"CLAUDE.md", before}});
  project.init();
  project.succeed({"uninstall"});
  CHECK(project.read("CLAUDE.md") == (kept.empty() ? before : kept));
}

TEST_CASE("damaged files stop neither adoption nor repair", "[adoption]") {
  const Project::Files damaged = {
      {".wolf/config.json", "{\"openwolf\": {\n\"lang\": \"de\",,\n}"},
      {".wolf/buglog.json", R"({"bugs": [{"id": "bug-001", "error_message": "Queue stalls"},,)"},
      {".wolf/token-ledger.json", R"({"sessions": [)"}};
  const Project project(damaged);
  const std::string out = project.succeed({"init"}).out;
  CHECK_THAT(out, contains("config.json: line 2") && contains("doctor --repair"));
  for (const auto& [path, bytes] : damaged) {
    CHECK_THAT(out, contains(path));
    CHECK(project.read(path) == bytes);
  }
  CHECK(project.succeed({"config", "get", "lang"}).out == "de\n");
  CHECK_THAT(project.run({"bug", "search", "stalls"}).out, contains("bug-001"));
  CHECK_THAT(project.succeed({"status"}).out, contains("config.json"));
  project.succeed({"doctor", "--repair"});
  CHECK(Json::parse(project.read(".wolf/config.json"))["openwolf"]["lang"] == "de");
}

TEST_CASE("descriptions that only the old index has are kept", "[adoption]") {
  const Project project(
      {{"a.js", "a();\n"},
       {"b.js", "b();\n"},
       {"lib/c.js", "c();\n"},
       {".wolf/anatomy-index.json", R"({"files": {"a.js": {"description": "Indexed first"},
          "b.js": {"description": "Indexed second"}, "lib/c.js": {"description": "Indexed third"}}})"}});
  const bool has_note = GENERATE(true, false);
  if (has_note) {
    project.write(".wolf/anatomy.md",
                  "> Auto-maintained by OpenWolf. Last scanned: 2026\n\n## ./\n\n"
                  "- `a.js` — Edited by hand (~2 tok)\n- `b.js` — Exports b (~2 tok)\n");
  }
  project.init();
  project.succeed({"scan"});
  CHECK_THAT(project.read(".wolf/anatomy.md"),
             contains(has_note ? "Edited by hand" : "Indexed first") &&
                 contains("Indexed second") && contains("Indexed third"));
}
