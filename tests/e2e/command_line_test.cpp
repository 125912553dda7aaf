// Promises that hold for every command, checked on the list that --help gives.
#include "support/catch.hpp"
#include "support/plugins.hpp"
#include "support/project.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

// The host's own come first in --help, and `hook` is the last of them.
std::vector<std::string> host_words(const Project& project) {
  const std::string help = project.succeed({"--help"}).out;
  std::vector<std::string> words;
  for (std::string_view line :
       text::lines(std::string_view(help).substr(help.find("Subcommands:")))) {
    if (line.starts_with("  ") && (words.empty() || words.back() != "hook")) {
      line.remove_prefix(2);
      words.emplace_back(line.substr(0, line.find(' ')));
    }
  }
  return words;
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
