#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string plan =
    "# Plan\n<private>\nHIDDEN salary\n</private>\nRun mysql -pFAKE123\nShip.\n";

struct PrivateNote {
  PrivateNote() {
    project.init();
    project.write(".wolf/plan.md", plan);
  }

  Project project;
  Conversation agent{project};
};

} // namespace

TEST_CASE_METHOD(PrivateNote, "an agent reads a note without its private text",
                 "[privacy][fault31]") {
  const std::string filtered = "# Plan\n\n\n\nRun mysql -pFAKE123\nShip.\n";
  CHECK(agent.read(".wolf/plan.md").replacement == filtered);
  CHECK(agent.read(".wolf/plan.md", 3, 1).replacement == "\n");
  CHECK_FALSE(agent.read(".wolf/plan.md", 6, 1).replacement);
  CHECK(agent.shell("cat .wolf/plan.md", plan).replacement == filtered);
  CHECK(agent.shell("sed -n 3p .wolf/plan.md", "HIDDEN salary\n").replacement == "\n");
  CHECK(project.wolf_files_holding("HIDDEN").size() == 1);
}

TEST_CASE_METHOD(PrivateNote, "a note that is all private reads as empty", "[privacy][fault31]") {
  project.write(".wolf/plan.md", "<private>HIDDEN</private>");
  CHECK(agent.read(".wolf/plan.md").replacement == "");
}

TEST_CASE_METHOD(PrivateNote, "files outside the notes are left alone", "[privacy]") {
  project.write("docs/plan.md", plan);
  CHECK_FALSE(agent.read("docs/plan.md").replacement);
  CHECK_FALSE(agent.write("docs/plan.md", "# Plan\n").denied());
}

TEST_CASE_METHOD(PrivateNote, "an agent cannot overwrite private text that it never saw",
                 "[privacy]") {
  CHECK_THAT(agent.write(".wolf/plan.md", "# Plan\nShip.\n").denial, contains("Edit the lines"));
  CHECK(project.read(".wolf/plan.md") == plan);
  CHECK_FALSE(agent.write(".wolf/plan.md", plan + "More.\n").denied());
  CHECK_FALSE(agent.edit(".wolf/plan.md", "Ship.", "Shipped.").denied());
  CHECK_FALSE(agent.write(".wolf/new.md", "New.\n").denied());
}

TEST_CASE_METHOD(PrivateNote, "only the user can switch privacy off", "[privacy]") {
  project.write(".wolf/config.toml", "[privacy]\nenabled = false\n");
  CHECK(agent.read(".wolf/plan.md").replacement);
  project.write(project.home() + "/.openwolf/config.toml", "[privacy]\nenabled = false\n");
  CHECK_FALSE(agent.read(".wolf/plan.md").replacement);
}

TEST_CASE_METHOD(PrivateNote, "a huge private block is hidden like a small one",
                 "[privacy][fault15]") {
  project.write(".wolf/plan.md", "a<private>" + repeated("0123abcd", 1'000'000) + "</private>b");
  CHECK(agent.read(".wolf/plan.md").replacement == "ab");
}

TEST_CASE("what was indexed with the filter off is gone once it is on again",
          "[privacy][fault31]") {
  const Project project(Project::Files{{"a.js", "let a;\n"}});
  project.init();
  project.write("b.js", "// Pays <private>swordfish</private> bills\nlet b;\n");
  project.write(".wolf/cerebrum.md", "## Key Learnings\n<private>\n\n- a.js: the swordfish deal\n");
  const auto shown_with = [&](const std::string& filter) {
    project.succeed({"config", "set", "--global", "privacy.enabled", filter});
    project.succeed({"scan"});
    return Conversation(project, filter).read("a.js").notes +
           project.succeed({"recall", "deal"}).out;
  };

  CHECK_THAT(shown_with("false"), contains("swordfish deal"));
  CHECK_THAT(shown_with("true"), !contains("swordfish"));
  CHECK(
      project.wolf_files_holding("swordfish") ==
      std::vector<std::string>{".git/openwolf/top/sessions/claude.false.log", ".wolf/cerebrum.md"});
}
