#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/platform/clock.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;
using Strings = std::vector<std::string>;

namespace {

const std::string cerebrum = ".wolf/cerebrum.md";
const std::string archive = ".wolf/cerebrum-archive.md";

std::string remember(const Project& project, Strings arguments) {
  arguments.insert(arguments.begin(), {"remember", "--json"});
  return project.succeed(arguments).json()["id"].string();
}

Json entries(const Project& project) { return project.succeed({"rules", "--json"}).json(); }

std::string bullet() { return platform::local_time(platform::now_ms(), "- [%Y-%m-%d] "); }

} // namespace

TEST_CASE("remember writes a readable entry once and prints its id", "[cerebrum]") {
  const Project project;
  project.init();
  const Strings command = {"remember", "Use",   "the logger", "--forbid", "console.log(",
                           "--forbid", " `x` ", "--in",       "src/**"};
  const Run first = project.succeed(command);
  const std::string written = project.read(cerebrum);

  CHECK_THAT(written, contains(bullet() + "Use the logger\n  forbid: `console.log(`\n"
                                          "  forbid: ``  `x`  ``\n  in: `src/**`\n"));
  const Json entry = entries(project).at(0);
  CHECK_THAT(first.out, contains(entry["id"].string()));
  CHECK(entry["section"] == "do-not-repeat");
  CHECK(entry["level"] == 1);
  CHECK(entry["checks"].at(1)["pattern"] == " `x` ");
  CHECK_THAT(project.succeed(command).out, contains("Already"));
  CHECK_THAT(project.succeed({"remember", "More", "--dry-run"}).out, contains("Would"));
  CHECK(project.read(cerebrum) == written);
}

TEST_CASE("remember and forget keep every other byte", "[cerebrum][fault5][fault6]") {
  const std::string front = "\xEF\xBB\xBF---\r\nbudget_tokens: 9\r\n---\r\n# Mine\r\n\r\n"
                            "## key learnings\r\nA paragraph \xFF.  \r\n";
  const std::string back = "\r\n---\r\n## Extra\r\n- <private>kept</private> no line end";
  const Project project(Project::Files{{cerebrum, front + back}});

  const std::string id = remember(project, {"New"});
  CHECK(project.read(cerebrum) == front + bullet() + "New\r\n" + back);
  project.succeed({"forget", id});
  CHECK(project.read(cerebrum) == front + back);
  remember(project, {"Why", "--section", "decisions"});
  CHECK(project.read(cerebrum) ==
        front + back + "\r\n\r\n## Decision Log\r\n\r\n" + bullet() + "Why\r\n");
}

TEST_CASE("remembered text cannot forge a heading or an entry or a check", "[cerebrum]") {
  const Project project;
  project.init();
  remember(project,
           {"a\n## Decision Log\n- b\n  forbid: `c` <!--\n```", "--section", "do-not-repeat"});
  remember(project, {"Later", "--section", "do-not-repeat"});

  const Json found = entries(project);
  REQUIRE(found.size() == 2);
  CHECK(found.at(0)["checks"].empty());
  CHECK(found.at(1)["section"] == "do-not-repeat");
}

TEST_CASE("a new entry never lands in something that was left open", "[cerebrum][fault31]") {
  const std::string open =
      GENERATE("- old <private>hidden\n", "<PRIVATE>\n", "```\ncode\n", "<!-- note\n");
  const Project project(
      Project::Files{{cerebrum, "# Cerebrum\n## Do-Not-Repeat\n" + open + "## Key Learnings\n"}});
  remember(project, {"No var", "--forbid", "var"});
  remember(project, {"Ports start at 8080"});

  CHECK(Conversation(project).write("a.js", "var a;").denied());
  CHECK_THAT(project.succeed({"rules", "--section", "learnings"}).out, contains("8080"));
  CHECK(project.read(cerebrum).ends_with(open + "## Key Learnings\n"));
}

TEST_CASE("remember strips private text and says so", "[cerebrum][fault31]") {
  const Project project;
  project.init();
  const Run run =
      project.succeed({"remember", "Deploy <Private>HUSH</private> with mysql -pFAKE123"});

  CHECK_THAT(run.out, contains("left out"));
  CHECK(project.wolf_files_holding("HUSH").empty());
  CHECK(project.wolf_files_holding("FAKE123").empty());
}

TEST_CASE("remember refuses what cannot work and changes nothing", "[cerebrum]") {
  const Project project;
  project.init();
  const std::string before = project.read(cerebrum);
  const std::vector<std::pair<Strings, std::string>> refusals = {
      {{"remember", "x", "--forbid-regex", "(a"}, "RE2"},
      {{"remember", "x", "--forbid-regex", "a*"}, "empty text"},
      {{"remember", "x", "--forbid", "a\nb"}, "one line"},
      {{"remember", "x", "--forbid", "https://me:FAKE123@example.com"}, "secret"},
      {{"remember", "x", "--forbid", "a", "--section", "learnings"}, "Do-Not-Repeat"},
      {{"remember", "x", "--in", "src/", "--forbid-command", "rm"}, "--forbid"},
      {{"remember", "<private>x</private>"}, "private"},
      {{"forget", "c-000000"}, "openwolf rules"}};
  for (const auto& [command, cause] : refusals) {
    const Run run = project.run(command);
    CHECK(run.exit_code != 0);
    CHECK_THAT(run.err, contains(cause));
  }
  CHECK(project.read(cerebrum) == before);
}

TEST_CASE("64 parallel calls of remember keep 64 entries", "[cerebrum][fault1]") {
  const Project project;
  project.init();
  std::vector<Process> running;
  for (int index = 0; index < 64; ++index) {
    running.push_back(project.start({"remember", "Fact " + std::to_string(index)}));
  }
  for (Process& process : running) {
    CHECK(process.wait().exit_code == 0);
  }
  CHECK(entries(project).size() == 64);
}

TEST_CASE("forget archives an entry verbatim and it stays gone", "[cerebrum][fault23][fault31]") {
  const std::string rule = "- No var\n  forbid: `var`\n  <private>HUSH\n\n- MORE\n</private>\n";
  const Project project(
      Project::Files{{cerebrum, "## Do-Not-Repeat\n" + rule + "- Stays\n" + rule}});
  const Conversation agent(project);
  const std::string id = entries(project).at(0)["id"].string();
  project.succeed({"forget", id, "--dry-run"});
  REQUIRE(agent.write("a.js", "var a;").denied());

  const Run run = project.succeed({"forget", id.substr(2)});

  CHECK_THAT(run.out, !contains("HUSH"));
  CHECK(project.read(cerebrum) == "## Do-Not-Repeat\n- Stays\n");
  CHECK_THAT(project.read(archive), contains(rule));
  CHECK_FALSE(agent.write("a.js", "var a;").denied());
  CHECK_THAT(agent.start().notes, !contains("No var"));
}

TEST_CASE("forget refuses to uncover private text", "[cerebrum][fault31]") {
  const std::string text = "## Key Learnings\n- First <private>open\n- HUSH\n";
  const Project project(Project::Files{{cerebrum, text}});
  const Run run = project.run({"forget", entries(project).at(0)["id"].string()});

  CHECK(run.exit_code != 0);
  CHECK_THAT(run.err, contains("cerebrum.md:2"));
  CHECK(project.read(cerebrum) == text);
}

TEST_CASE("an error about the private tag keeps its advice", "[cerebrum][fault31]") {
  const Project project;
  project.init();
  CHECK_THAT(project.run({"forget", "<private>"}).err, contains("lists the ids"));
  CHECK_THAT(project.run({"remember", "x", "--forbid-regex", "<private>("}).err,
             contains("missing ); correct it"));
}

TEST_CASE("replacing an entry archives the old one whole or changes nothing", "[remember]") {
  const Project project(Project::Files{
      {".wolf/cerebrum.md", "## Key Learnings\r\n- zebras <private>plum</private> first\r\n"}});
  project.init();
  const std::string id = project.succeed({"rules", "--json"}).json().at(0)["id"].string();
  const std::string before = project.read(".wolf/cerebrum.md");

  CHECK(project.run({"remember", "New", "--replace", "c-000000"}).exit_code == 1);
  CHECK(project.run({"remember", "New", "--replace", id, "--forbid-regex", "("}).exit_code == 1);
  CHECK_THAT(project.succeed({"remember", "New", "--replace", id, "--dry-run"}).out,
             contains("Would move " + id));
  CHECK(project.read(".wolf/cerebrum.md") == before);
  CHECK(!project.exists(".wolf/cerebrum-archive.md"));

  project.succeed({"remember", "Zebras first", "--replace", id});
  CHECK_THAT(project.read(".wolf/cerebrum.md"), contains("Zebras first\r\n") && !contains("plum"));
  CHECK_THAT(project.read(".wolf/cerebrum-archive.md"), contains("<private>plum</private>"));
}

TEST_CASE("a reworded entry keeps its place and its shape", "[remember]") {
  const std::string before =
      "## User Preferences\n### On Windows\n"
      "- [DATE] Paths are C:\\temp\\*.log, OLD \\<!-- too\n"
      "- [DATE] Run OLD:\n  ```sh\n  # <!-- first\n  make a\n\n  make b\n  ```\n"
      "### Elsewhere\n"
      "1. [DATE] Release OLD\n   - Tag it\n     - with care\n"
      "\n| Tool | Why |\n|---|---|\n| vite | OLD |\n| make | habit |\n"
      "## Do-Not-Repeat\n"
      "- [DATE] No OLD\n  - not in tests either\n  forbid: `var`\n- Last\n"
      "## Deployment\n* [DATE] Ship OLD\n";
  const std::string line_end = GENERATE("\n", "\r\n");
  const auto file = [&](std::string_view word, std::string_view date) {
    return text::replace_all(
        text::replace_all(text::replace_all(before, "OLD", word), "DATE", date), "\n", line_end);
  };
  const Project project(Project::Files{{".wolf/cerebrum.md", file("old", "2020-01-01")}});
  project.init();

  for (const Json& entry : project.succeed({"rules", "--json"}).json().items()) {
    const std::string words = text::replace_all(entry["markdown"].view(), "old", "new");
    std::vector<std::string> command = {"remember", words, "--replace", entry["id"].string()};
    for (const Json& check : entry["checks"].items()) {
      command.push_back("--forbid=" + check["pattern"].string());
    }
    if (entry["markdown"] != words) {
      project.succeed(command);
    }
  }

  const Json first = project.succeed({"rules", "--json"}).json().at(0);
  CHECK(project.read(".wolf/cerebrum.md") == file("new", first["date"].view()));
  project.succeed(
      {"remember", "Moved", "--section", "decisions", "--replace", first["id"].string()});
  CHECK_THAT(project.succeed({"rules", "--section", "decisions"}).out, contains("Moved"));
  const std::string id = project.succeed({"rules", "--json"}).json().at(0)["id"].string();
  for (const std::string words : {"A\nforbid: bare", "A\n```\nleft open", "A\n---\nB"}) {
    CHECK_THAT(project.run({"remember", words, "--replace", id}).err, contains("as one entry"));
  }
}

TEST_CASE("a plain prohibition prints the command that would enforce it", "[cerebrum]") {
  const Project project;
  project.init();
  const Conversation agent(project);

  const std::string out = project.succeed({"remember", "We use pnpm, never npm"}).out;
  REQUIRE_THAT(out,
               contains("\n  openwolf remember 'We use pnpm, never npm' --forbid-command 'npm'"));
  CHECK_FALSE(agent.shell("npm install").denied());
  CHECK(project.shell("PATH=~/.openwolf/bin:$PATH " + out.substr(out.find("openwolf remember")))
            .exit_code == 0);
  CHECK(agent.shell("npm install").denied());
  CHECK(project.succeed({"rules", "--json"}).json().size() == 1);

  CHECK_THAT(project.succeed({"remember", "Don't use `eval(`", "--in", "src/", "--json"})
                 .json()["to_enforce"]
                 .at(0)
                 .string(),
             contains("'Don'\\''t use `eval(`' --forbid 'eval(' --in 'src/' --replace c-"));
  CHECK_THAT(project.succeed({"remember", "Ports start at 8080."}).out, !contains("enforced"));
}
