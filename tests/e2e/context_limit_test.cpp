// `openwolf context`: the user's own choice, in their own settings, and gone without a trace.
#include "support/catch.hpp"
#include "support/project.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string claude_file = ".claude/settings.local.json";
const std::string codex_file = ".codex/config.toml";
const std::string gemini_file = ".gemini/settings.json";
const std::string opencode_file = ".opencode/plugins/openwolf-limit.js";

// Each agent's files, in the project and in HOME, and git's own list of what to ignore.
Project::Files agents_files(const Project& project) {
  Project::Files files = project.snapshot(project.scratch());
  std::erase_if(files, [](const auto& file) {
    return text::contains(file.first, ".wolf/") || text::contains(file.first, ".openwolf/") ||
           text::contains(file.first, ".git/");
  });
  files["exclude"] = project.exists(".git/info/exclude") ? project.read(".git/info/exclude") : "";
  return files;
}

std::string git_status(const Project& project) {
  return project.shell("git status --porcelain --untracked-files=all").out;
}

void commit_all(const Project& project) {
  REQUIRE(project.shell("git add -A && git -c user.name=t -c user.email=t@invalid commit -qm all")
              .exit_code == 0);
}

Json state_of(const Project& project, const std::string& agent, const std::string& part = "limit") {
  for (const Json& row : project.succeed({"context", "--json"}).json()["agents"].items()) {
    if (row["name"] == agent) {
      return row[part];
    }
  }
  return {};
}

} // namespace

TEST_CASE("a limit goes into each agent's own setting, and git status stays", "[context]") {
  const Project project;
  project.succeed({"init", "--agent", "all"});
  const std::string status = git_status(project);
  const Project::Files before = agents_files(project);
  const Json problems = project.succeed({"status", "--json"}).json()["problems"];
  const Project::Files notes = project.snapshot(".wolf");

  const Json planned =
      project.succeed({"context", "--limit", "200k", "--dry-run", "--json"}).json();
  CHECK(planned["files"].size() == 5);
  CHECK(agents_files(project) == before);
  CHECK(project.succeed({"context", "--json"}).json()["limit"].is_null());

  const Run run = project.succeed({"context", "--limit", "200,000"});

  CHECK(Json::parse(project.read(claude_file))["autoCompactWindow"] == 233'000);
  CHECK(project.read(codex_file).starts_with("model_auto_compact_token_limit = 200000\n"));
  CHECK_THAT(project.read(gemini_file), contains(R"("compressionThreshold": 0.190734)"));
  CHECK_THAT(project.read(opencode_file), contains("const LIMIT = 200000;"));
  CHECK_THAT(run.out, contains("Git does not ignore .codex/config.toml"));
  CHECK(git_status(project) == status);
  CHECK(project.read(".wolf/config.toml") == notes.at(".wolf/config.toml"));
  for (const char* agent : {"claude", "codex", "gemini", "opencode"}) {
    CHECK(state_of(project, agent)["tokens"] == 200'000);
  }
  CHECK(project.succeed({"status", "--json"}).json()["problems"] == problems);

  project.succeed({"context", "--limit", "OFF"});
  CHECK(agents_files(project) == before);
  CHECK_FALSE(project.exists(".git/openwolf/top/context.json"));
}

TEST_CASE("off and uninstall restore the user's settings byte for byte", "[context]") {
  const bool global = GENERATE(false, true);
  const std::vector<std::string> texts = GENERATE(
      std::vector<std::string>{},
      std::vector<std::string>{"\xEF\xBB\xBF{\r\n\t\"autoCompactWindow\" : 5e5\r\n}",
                               "\xEF\xBB\xBF# Mine\r\nmodel_auto_compact_token_limit=90_000 # low",
                               "{ // Mine\n  \"model\": {\"compressionThreshold\": 0.70,},\n}\n"},
      std::vector<std::string>{"{ }", "# Mine\r\nmodel = 'o'", "// Mine\n{\"model\": {\n}}"});
  const Project project;
  const std::string folder = (global ? project.home() : project.root()) + "/";
  const std::vector<std::string> files = {global ? ".claude/settings.json" : claude_file,
                                          codex_file, gemini_file};
  const auto run = [&](std::vector<std::string> words) {
    words.insert(words.end(), global ? 1 : 0, "--global");
    project.succeed(words);
  };
  for (size_t index = 0; index < texts.size(); ++index) {
    project.write(folder + files[index], texts[index]);
  }
  const Project::Files untouched = agents_files(project);
  run({"init", "--agent", "all"});
  const Project::Files wired = agents_files(project);

  run({"context", "--limit", "150000"});
  run({"context", "--limit", "300000"});
  CHECK_THAT(project.read(folder + files[0]), contains("333000"));
  CHECK_THAT(project.read(folder + files[1]), contains("300000"));
  CHECK_THAT(project.read(folder + files[2]), contains("0.286102"));
  run({"context", "--limit", "off"});
  CHECK(agents_files(project) == wired);

  run({"context", "--limit", "150000"});
  run({"uninstall"});
  CHECK(agents_files(project) == untouched);
  CHECK(project.succeed({"context", "--json"}).json()["limit"].is_null());
}

TEST_CASE("a global limit needs no global wiring, and the two go in either order", "[context]") {
  const Project project;
  project.succeed({"init", "--agent", "claude", "codex"});
  const Project::Files before = agents_files(project);
  project.succeed({"context", "--limit", "120000", "--global"});
  CHECK(state_of(project, "codex")["global"] == true);
  CHECK(project.read(project.home() + "/" + codex_file) ==
        "model_auto_compact_token_limit = 120000\n");

  project.succeed({"context", "--limit", "90000"});
  CHECK(state_of(project, "codex")["tokens"] == 90'000);
  CHECK_THAT(project.succeed({"context", "--limit", "off"}).out, contains("--limit off --global"));
  CHECK(state_of(project, "codex")["tokens"] == 120'000);

  project.succeed({"init", "--global", "--agent", "claude", "codex"});
  project.succeed({"context", "--limit", "off", "--global"});
  project.succeed({"uninstall", "--global"});
  CHECK(agents_files(project) == before);
  CHECK_FALSE(project.exists(project.home() + "/.codex"));
}

TEST_CASE("what the user edits while a limit holds stays", "[context]") {
  const Project project({{codex_file, "model_auto_compact_token_limit = 90000\n"}});
  project.succeed({"init", "--agent", "claude", "codex"});
  const std::string wired = project.read(claude_file);
  project.succeed({"context", "--limit", "200000"});
  const auto with_model = [](std::string text) { return text.insert(1, "\n  \"model\": \"m\","); };
  project.write(claude_file, with_model(project.read(claude_file)));
  const std::string own = text::replace_all(project.read(codex_file), "200000", "111111");
  project.write(codex_file, own);

  project.succeed({"update"});
  CHECK(project.read(codex_file) == own);
  CHECK_THAT(state_of(project, "codex")["obstacle"].string(), contains("another value"));
  if (GENERATE(false, true)) {
    project.succeed({"context", "--limit", "250000"});
    CHECK_THAT(project.read(codex_file), contains("250000"));
  }
  project.succeed({"context", "--limit", "off"});

  CHECK(project.read(claude_file) == with_model(wired));
  CHECK(project.read(codex_file) == own);
}

TEST_CASE("a tracked file is never changed, and the user is told what to do", "[context]") {
  const Project project;
  project.succeed({"init", "--agent", "all"});
  commit_all(project);

  const Run run = project.succeed({"context", "--limit", "200000", "--trim", "on"});

  CHECK(git_status(project).empty());
  CHECK_THAT(run.out, contains(".codex/config.toml is tracked by git") && contains("--global") &&
                          contains("Codex cannot trim"));
  CHECK(state_of(project, "gemini")["on"] == false);
  CHECK(state_of(project, "claude")["on"] == true);
  CHECK(state_of(project, "opencode")["on"] == true);
  project.succeed({"context", "--limit", "150000", "--global"});
  CHECK(state_of(project, "gemini")["tokens"] == 150'000);
  CHECK(git_status(project).empty());
}

TEST_CASE("a limit that was committed is named, and only uninstall takes it out", "[context]") {
  const Project project({{codex_file, "model = 'o'\n"}});
  project.succeed({"init", "--agent", "codex"});
  project.succeed({"context", "--limit", "200000"});
  commit_all(project);

  CHECK_THAT(project.succeed({"context", "--limit", "off"}).out,
             contains("Remove model_auto_compact_token_limit by hand"));
  CHECK(git_status(project).empty());
  project.succeed({"uninstall"});
  CHECK(project.read(codex_file) == "model = 'o'\n");
}

TEST_CASE("the choice outlasts init, update and git clean, and follows the agents", "[context]") {
  const Project project;
  project.init();
  commit_all(project);
  project.succeed({"context", "--limit", "100000", "--trim", "on"});
  const Project::Files chosen = agents_files(project);

  project.init();
  project.succeed({"update"});
  CHECK(agents_files(project) == chosen);
  project.succeed({"adapters", "enable", "opencode"});
  CHECK_THAT(project.read(opencode_file), contains("100000"));
  project.succeed({"adapters", "disable", "opencode"});
  CHECK(agents_files(project) == chosen);
  CHECK_FALSE(project.exists(".opencode"));

  project.shell("git clean -xfdq");
  CHECK_THAT(state_of(project, "claude")["obstacle"].string(), contains("openwolf update"));
  project.succeed({"update"});
  CHECK(Json::parse(project.read(claude_file))["autoCompactWindow"] == 133'000);
  CHECK(project.succeed({"context", "--json"}).json()["trim"] == true);
}

TEST_CASE("one project can be exempt from global trimming", "[context]") {
  const Project project;
  project.init();
  project.succeed({"context", "--trim", "on", "--global"});
  CHECK(state_of(project, "claude", "trim")["global"] == true);

  CHECK(project.succeed({"context", "--trim", "off", "--json"}).json()["trim"] == false);

  CHECK(state_of(project, "claude", "trim")["on"] == false);
  CHECK(project.succeed({"context", "--global", "--json"}).json()["trim"] == true);
}

TEST_CASE("a limit that cannot work is refused, and nothing changes", "[context]") {
  const Project project;
  CHECK_THAT(project.run({"context", "--limit", "200000"}).err, contains("`openwolf init`"));
  CHECK(project.succeed({"context", "--json"}).json()["root"].is_null());
  project.succeed({"init", "--agent", "claude", "gemini"});
  project.write(gemini_file, "{\n\"model\": \"pro\"," + project.read(gemini_file).substr(1));
  const Project::Files before = agents_files(project);

  for (const auto& [limit, error] : std::vector<std::pair<std::string, std::string>>{
           {"66999", "claude cannot compact at 66,999 tokens; choose a limit of at least 67,000"},
           {"2000000", "at most 967,000"},
           {"0", "such as 200000"},
           {"-5", "such as 200000"},
           {"200.000", "such as 200000"},
           {"20,0000", "such as 200000"},
           {"99999999999999999999", "such as 200000"},
           {"200000", ".gemini/settings.json: line 2: \"model\" must be an object"}}) {
    const Run run = project.run({"context", "--limit=" + limit});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.err, contains(error));
  }
  CHECK(agents_files(project) == before);
}

TEST_CASE("a damaged record of the choice is named, and not taken for none", "[context]") {
  const Project project;
  project.init();
  project.succeed({"context", "--limit", "200000"});
  project.write(".git/openwolf/top/context.json", "{\"limit\": ");

  CHECK_THAT(project.run({"context", "--limit", "off"}).err, contains("context.json: "));
  CHECK_THAT(project.succeed({"update"}).out, contains("was not renewed"));
  CHECK_THAT(project.read(claude_file), contains("233000"));
}
