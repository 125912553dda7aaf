#include "support/catch.hpp"
#include "support/conversation.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string cerebrum = ".wolf/cerebrum.md";
const std::string rules = "## Do-Not-Repeat\n- Declare with const.\n  forbid: `var`\n  in: `src/`\n"
                          "- Keep history.\n  forbid-command: `git push --force`\n";

} // namespace

TEST_CASE("a rule holds for text written through the shell", "[cerebrum][fault18]") {
  const Project project(Project::Files{{cerebrum, rules}, {"src/old.js", "var a;\n"}});
  const Conversation agent(project);

  CHECK_THAT(agent.shell("cat > src/a.js <<'EOF'\nvar a;\nEOF").denial,
             contains("Adding `var` to src/a.js"));
  CHECK(agent.shell("cd src && echo 'var b;' >> old.js").denied());
  CHECK_FALSE(agent.shell("echo 'var kept;' > src/old.js").denied());
  CHECK_FALSE(agent.shell("echo \"$var\" > src/a.js").denied());
  CHECK_FALSE(agent.shell("echo 'var a;' > notes.txt").denied());
}

TEST_CASE("the shell may not overwrite a private block", "[privacy][fault31]") {
  const Project project(Project::Files{{".wolf/STATUS.md", "Next <private>unpaid</private>\n"}});
  const Conversation agent(project);

  CHECK_THAT(agent.shell("cat > .wolf/STATUS.md <<EOF\nDone\nEOF").denial,
             contains("holds private text"));
  CHECK_FALSE(agent.shell("echo Done >> .wolf/STATUS.md").denied());
}

TEST_CASE("a huge command is checked as far as the limit and the model is told",
          "[cerebrum][fault15]") {
  const Project project(Project::Files{{cerebrum, rules}});
  const Conversation agent(project);
  const std::string filler(2 << 20, ';');

  CHECK(agent.shell("git push --force" + filler).denied());
  CHECK_THAT(agent.shell("ls" + filler).notes, contains("Only the first MiB"));
}

TEST_CASE("a notebook cell may keep what it already holds", "[cerebrum][fault23]") {
  const Project project(Project::Files{
      {cerebrum, rules},
      {"src/n.ipynb", R"({"cells": [{"id": "a", "source": ["x\n", "var y"]}, {"source": "z"}]})"}});
  const Conversation agent(project);
  const auto is_denied = [&](const char* cell, const char* mode) {
    const Json input = Json::object({{"notebook_path", project.path("src/n.ipynb")},
                                     {"cell_id", cell},
                                     {"edit_mode", mode},
                                     {"new_source", "var w"}});
    return agent.send(agent.tool_payload("PreToolUse", "NotebookEdit", input)).denied();
  };

  CHECK_FALSE(is_denied("a", "replace"));
  CHECK_FALSE(is_denied("cell-0", "replace"));
  CHECK_FALSE(is_denied("cell-1", "delete"));
  CHECK(is_denied("cell-1", "replace"));
  CHECK(is_denied("a", "insert"));
}
