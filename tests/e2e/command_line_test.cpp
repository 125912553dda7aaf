// Promises that hold for every command, checked on the list that --help gives.
#include "support/catch.hpp"
#include "support/plugins.hpp"
#include "support/project.hpp"
#include "util/text/strings.hpp"

#include <map>
#include <set>

using namespace wolf;
using namespace wolf::test;

namespace {

// Each command that --help lists, with the heading that it stands under.
std::map<std::string, std::string> listed_commands(const Project& project) {
  const std::string help = project.succeed({"--help"}).out;
  std::map<std::string, std::string> headings;
  std::string heading;
  for (const std::string_view line : text::lines(help)) {
    if (!line.starts_with("  ")) {
      heading = line;
    } else if (const size_t end = line.find("  ", 2); end != text::npos) {
      headings.emplace(line.substr(2, end - 2), heading);
    }
  }
  return headings;
}

// The first words of the commands that no plugin's manifest has.
std::vector<std::string> host_words(const Project& project) {
  std::string manifests;
  for (const Json& plugin : project.succeed({"plugins", "list", "--json"}).json().items()) {
    manifests += project.read(plugin["folder"].string() + "/plugin.toml");
  }
  std::set<std::string> words;
  for (const auto& [name, heading] : listed_commands(project)) {
    if (!text::contains(manifests, "[[commands]]\nname = \"" + name + "\"")) {
      words.insert(name.substr(0, name.find(' ')));
    }
  }
  return {words.begin(), words.end()};
}

} // namespace

TEST_CASE("no plugin can take over a command of the host", "[commands]") {
  const Project project;
  std::vector<std::string> words = host_words(project);
  REQUIRE(words.size() > 10);
  words.emplace_back("unclaimed");
  add_plugin(project, "squatter", "");
  const std::string manifest = project.home() + "/.openwolf/plugins/squatter/plugin.toml";
  for (const std::string& word : words) {
    project.write(manifest, project.read(manifest) + "\n[[commands]]\nname = \"" + word +
                                "\"\nsummary = \"Squatted.\"\nexample = \"openwolf\"\n");
  }

  for (const std::string& word : words) {
    CAPTURE(word);
    CHECK(text::contains(project.succeed({word, "--help"}).out, "Squatted.") ==
          (word == "unclaimed"));
  }
}

TEST_CASE("a dry run in a fresh clone changes nothing", "[commands]") {
  using Words = std::vector<std::string>;
  const Project project(Project::Files{{"a.js", "function a() {}\n"}});
  project.init();
  project.succeed({"remember", "Totals are in cents"});
  project.shell("rm -r .wolf/state");
  const Project::Files before = project.snapshot();

  for (Words words :
       {Words{"init"}, Words{"update"}, Words{"uninstall"}, Words{"scan"},
        Words{"adapters", "enable", "codex"}, Words{"doctor"}, Words{"distill"},
        Words{"remember", "Taxes round up"}, Words{"bug", "log", "It broke", "--fix", "Mend it"}}) {
    CAPTURE(words);
    words.emplace_back("--dry-run");
    project.succeed(words);
    REQUIRE(!project.exists(".wolf/state"));
    CHECK(project.snapshot() == before);
  }
}

TEST_CASE("config get says that it passed over a bad value", "[config]") {
  const Project project;
  project.init();
  CHECK(project.succeed({"config", "get", "hooks.deadline_ms"}).err.empty());
  project.write(".wolf/config.toml", "[hooks]\ndeadline_ms = \"soon\"\n");

  const Run run = project.succeed({"config", "get", "hooks.deadline_ms"});

  CHECK(run.out == "2000\n");
  CHECK_THAT(run.err, contains("hooks.deadline_ms") && contains("ignored"));
}

TEST_CASE("run starts an agent in the root only if its wiring needs that", "[run]") {
  const Project project(Project::Files{{"src/a.js", ""}});
  const auto folder_of = [&](const std::string& agent, const std::string& start) {
    return project.run({"run", "--dry-run", "--json", agent}, "", start).json()["folder"].string();
  };
  project.succeed({"init", "--agent", "gemini", "codex"});

  CHECK(folder_of("gemini", "src") == project.root());
  CHECK(folder_of("gemini", "").empty());
  CHECK(folder_of("codex", "src").empty());
  project.succeed({"init", "--global", "--agent", "gemini"});
  CHECK(folder_of("gemini", "src").empty());
}

TEST_CASE("help starts with the everyday commands, and ends with those of no group", "[help]") {
  const Project project;
  CHECK_THAT(project.succeed({"--help"}).out,
             contains("[ARGUMENTS]\n\nEveryday:\n  init ") && !contains("Other commands:"));
  add_plugin(project, "third", "");
  const std::string manifest = project.home() + "/.openwolf/plugins/third/plugin.toml";
  project.write(manifest, project.read(manifest) + R"(
[[commands]]
name = "tidy"
group = "Upkeep"
summary = "Tidy up."
[[commands]]
name = "stray"
group = "unheard-of"
summary = "Stray."
[[commands]]
name = "plain"
summary = "The very last."
)");

  const auto headings = listed_commands(project);

  CHECK(headings.at("remember") == "Everyday:");
  CHECK(headings.at("tidy") == "Upkeep:");
  CHECK(headings.at("stray") == "Other commands:");
  CHECK(headings.at("plain") == "Other commands:");
  CHECK_THAT(project.succeed({}).out, contains("The very last.\n\n`openwolf COMMAND --help`"));
}

TEST_CASE("each command and subcommand has an example of its own", "[help]") {
  const Project project;
  std::set<std::string> names;
  for (const auto& [name, heading] : listed_commands(project)) {
    names.insert({name, name.substr(0, name.find(' '))});
  }
  REQUIRE(names.size() > 60);
  std::set<std::string> examples;

  for (const std::string& name : names) {
    CAPTURE(name);
    const std::vector<std::string_view> parts = text::split(name, ' ');
    std::vector<std::string> words(parts.begin(), parts.end());
    words.emplace_back("--help");
    const std::string help = project.succeed(words).out;
    REQUIRE_THAT(help, contains("\nExample"));
    const std::string example = help.substr(help.find("\nExample"));
    CHECK_THAT(example, contains("openwolf " + name));
    CHECK(examples.insert(example).second);
  }
}

TEST_CASE("a mistyped command gets a suggestion, and is not run", "[help]") {
  using Words = std::vector<std::string>;
  const auto [words, meant] =
      GENERATE(table<Words, std::string>({{{"stauts"}, "status"},
                                          {{"INIT"}, "init"},
                                          {{"dash"}, "dashboard"},
                                          {{"search", "x"}, "bug search"},
                                          {{"bug", "serch", "x"}, "bug search"},
                                          {{"config", "sho"}, "config show"},
                                          {{"learn", "reveiw"}, "learn review"},
                                          {{"daemon", "strat"}, "daemon start"},
                                          {{"frobnicate"}, ""},
                                          {{"bug", "frobnicate"}, ""},
                                          {{"bug", "log", "--nonsense"}, ""}}));
  CAPTURE(words);
  const Project project;

  const Run run = project.run(words);

  CHECK(run.exit_code == 1);
  if (meant.empty()) {
    CHECK_THAT(run.err, contains("--help") && !contains("Did you mean"));
  } else {
    CHECK_THAT(run.err, contains("Did you mean `openwolf " + meant + "`?"));
  }
  CHECK(project.snapshot().empty());
}

TEST_CASE("status leads with the problems, the wired agents and the rules", "[status]") {
  const Project project;
  project.init();
  project.succeed({"remember", "Use the logger", "--forbid", "console.log("});
  const std::string title = project.root() + "\n\n";

  CHECK_THAT(project.succeed({"status"}).out,
             contains(title +
                      "No problems in what was checked.\nWired agents: claude\nRules and notes: 1 "
                      "rule (1 enforced)"));
  project.succeed({"adapters", "disable", "claude"});
  CHECK_THAT(project.succeed({"status"}).out,
             contains(title + "Problems\n  - No agent is wired, so no hook runs. Run `openwolf "
                              "init`.\n\nWired agents: none\n"));
}

TEST_CASE("init ends with the next step", "[init]") {
  const Project project;
  const auto last_line = [&](const std::vector<std::string>& words) {
    const std::string out = project.succeed(words).out;
    return out.substr(out.rfind('\n', out.size() - 2) + 1);
  };

  CHECK_THAT(last_line({"init", "--dry-run"}), contains("Next: ") && contains("without --dry-run"));
  project.init();
  project.succeed({"adapters", "disable", "claude"});
  CHECK(last_line({"init"}) == "Next: wire your agent with `openwolf init --agent NAME`.\n");
  CHECK(last_line({"init", "--agent", "claude", "codex"})
            .starts_with("Next: start claude or codex here"));
  CHECK(last_line({"init", "--global", "--agent", "gemini"})
            .starts_with("Next: start gemini in a project"));
}
