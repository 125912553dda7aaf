// Where a private tag counts, and where it is only text.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

struct Tagged {
  Tagged() { project.init(); }

  std::string out(const std::vector<std::string>& arguments) const {
    return project.succeed(arguments).out;
  }

  Project project;
  Conversation agent{project};
};

} // namespace

TEST_CASE_METHOD(Tagged, "a type argument in a learning switches no rule off", "[privacy]") {
  project.succeed({"remember", "The signer holds a PKey<Private>"});
  project.succeed({"remember", "No var here", "--forbid", "var"});
  project.write(".wolf/cerebrum.md",
                project.read(".wolf/cerebrum.md") + "\n- Pay <private>plum</private> late\n");

  CHECK_THAT(agent.write("a.js", "var a;\n").denial, contains("No var here"));
  CHECK_THAT(out({"rules"}), contains("PKey<Private>") && contains("late") && !contains("plum"));
}

TEST_CASE_METHOD(Tagged, "a bug whose error holds a tag is stored whole", "[privacy][bugs]") {
  const std::string error = GENERATE("expected PKey<Private> in the signing call",
                                     "keychain lookup for <private> failed in the signing call");
  project.succeed({"bug", "log", error, "--fix", "Unlock it first"});

  CHECK_THAT(out({"bug", "search", "signing"}),
             contains("in the signing call") && contains("Unlock it first"));
  CHECK_THAT(agent.shell("make", error, 1).notes, contains("Unlock it first"));
}

TEST_CASE_METHOD(Tagged, "a tag in source code hides nothing", "[privacy][symbols]") {
  project.write("a.cpp", "// Masks <private> values in logs\nstd::unique_ptr<Private> held;\n"
                         "int after_pointer() { return 1; }\n");
  project.write("b.jsx", "export function Page() {\n  return <Private><Account /></Private>;\n}\n"
                         "export function Open() { return <Private>\n'x'; }\n");
  project.write("c.js", "// Comes last\nexport function last() {}\n");
  project.succeed({"scan"});

  CHECK_THAT(out({"find", "after_pointer"}), contains("a.cpp:3-3"));
  for (const char* form : {"--all", "--json"}) {
    CHECK_THAT(out({"find", "Page", "--show", form}), contains("<Private><Account /></Private>"));
  }
  CHECK_THAT(out({"map"}), contains("values in logs") && contains("Comes last"));
  CHECK_THAT(project.read(".wolf/anatomy.md"), contains("Masks `<private>` values in logs"));
  CHECK(project.run({"scan", "--check"}).exit_code == 0);
}

TEST_CASE_METHOD(Tagged, "a tag in a command's output erases nothing", "[privacy][output]") {
  const std::string tag = GENERATE("PKey<Private>", "<private>", "<Private>a</Private>");
  std::string matches = "a.rs:1:key " + tag + " end\n";
  for (int line = 2; line <= 900; ++line) {
    matches += "a.rs:" + std::to_string(line) + ":let key = load_the_signing_key();\n";
  }
  const std::string shown = agent.shell("grep -rn key .", matches).replacement.value_or("");
  const std::string id = shown.substr(shown.find("openwolf output ") + 16, 8);

  CHECK_THAT(shown, contains(tag + " end"));
  CHECK(out({"output", id}) == matches);
}

TEST_CASE_METHOD(Tagged, "a command with a tag reaches the next session whole", "[privacy]") {
  project.succeed({"config", "set", "activity.enabled", "true"});
  project.succeed({"remember", "Deploy on Fridays", "--section", "preferences"});
  agent.prompt("Mend the log parser");
  agent.shell("npm test -- -t '<private> values'", "no", 1);
  agent.shell("make note TEXT='a <private>plum</private>'", "no", 1);
  agent.stop();

  for (const std::string& told :
       {Conversation(project, "next").start().notes, out({"resume"}), out({"handoff", "show"})}) {
    CHECK_THAT(told, contains("'<private> values'") && contains("make note") && !contains("plum"));
  }
  CHECK_THAT(out({"resume"}), contains("Deploy on Fridays") && contains("Recent commands"));
  CHECK(project.wolf_files_holding("plum").empty());
}

TEST_CASE_METHOD(Tagged, "a private rule is enforced without its text", "[privacy][rules]") {
  const std::string rules = "- Never name the zq7 deal\n  forbid: `zq7Deal`\n"
                            "- Leave zq7 alone\n  forbid-command: `zq7ctl stop`\n";
  project.write(".wolf/cerebrum.md",
                GENERATE_COPY("## Do-Not-Repeat\n<private>\n" + rules + "</private>\n",
                              "## Do-Not-Repeat\n<private>" + rules + "</private>\n",
                              "## Key Learnings\n- A <private>zq7\n\n## Do-Not-Repeat\n" + rules));

  for (int round = 0; round < 2; ++round) { // The second reads the cache.
    for (const Told& told : {agent.write("a.js", "zq7Deal();\n"), agent.shell("zq7ctl stop")}) {
      CHECK_THAT(told.denial, contains("keeps private") && !contains("zq7"));
    }
    CHECK_FALSE(agent.write("b.js", "deal();\n").denied());
  }
  CHECK_THAT(out({"rules"}), contains("2 private rules"));
  CHECK_THAT(out({"rules"}) + out({"rules", "--json"}) + out({"resume"}) +
                 project.run({"status"}).out,
             !contains("zq7"));
  CHECK(project.wolf_files_holding("zq7") == std::vector<std::string>{".wolf/cerebrum.md"});
}
