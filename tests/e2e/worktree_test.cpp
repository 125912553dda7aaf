#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;
using Catch::Contains;

namespace {

// A main tree that is set up, and a fresh worktree with a file of its own.
struct Trees {
  explicit Trees(const std::string& place, bool commits_notes = false)
      : tree(platform::normal_path(main.path(place))) {
    main.write(".gitignore", "/inner/\n");
    git("add . && git commit -qm code");
    main.init();
    main.succeed({"remember", "Bills twice", "--forbid", "legacyCharge("});
    main.succeed({"remember", "Ports start at 8080"});
    main.write(".wolf/STATUS.md", "# Status\n\nMoving checkout\n\n<private>hunter2</private>\n");
    if (commits_notes) {
      git("add . && git commit -qm notes");
    }
    git("worktree add -q -b side '" + tree + "'");
    main.write(tree + "/side.js", "/** Only on the side. */\nfunction sideOnly() {}\n");
    main.write(tree + "/pay.js", "\n\nfunction chargeCard() {}\n");
  }

  void git(const std::string& rest) const { REQUIRE(main.shell("git " + rest).exit_code == 0); }
  std::string changes() const { return main.shell("git -C '" + tree + "' status -s").out; }

  Run run(const std::vector<std::string>& arguments) const {
    Run done = main.run(arguments, "", tree);
    INFO(done.out << done.err);
    CHECK(done.exit_code == 0);
    return done;
  }

  Told hook(const std::string& event, const Json& fields = Json::object()) const {
    const Conversation session(main, "in-tree");
    return session.send(session.payload(event, fields).set("cwd", tree));
  }

  Told tool(const std::string& event, const std::string& name, const Json& input,
            const Json& response = {}) const {
    return hook(
        event,
        Json::object({{"tool_name", name}, {"tool_input", input}, {"tool_response", response}}));
  }

  Told write(const std::string& path, const std::string& content) const {
    const Json input = Json::object({{"file_path", path}, {"content", content}});
    Told told = tool("PreToolUse", "Write", input);
    if (!told.denied()) {
      main.write(path, content);
      tool("PostToolUse", "Write", input, Json::object({{"type", "create"}}));
    }
    return told;
  }

  Project main{Project::Files{{"pay.js", "function chargeCard() {}\n"}}};
  std::string tree;
};

} // namespace

TEST_CASE("a worktree has the rules and an index of its own", "[worktree][fault27]") {
  const Trees trees(GENERATE("../beside", "inner/tree"), GENERATE(false, true));
  const std::string main_index = trees.main.read(".wolf/anatomy.md");
  CHECK_THAT(trees.hook("SessionStart").notes, Contains("Moving checkout") && Contains("Bills"));
  CHECK_THAT(trees.write(trees.tree + "/new.js", "legacyCharge();\n").denial, Contains("Bills"));
  CHECK_FALSE(trees.write(trees.tree + "/new.js", "function brandNew() {}\n").denied());
  trees.hook("Stop");

  CHECK_THAT(trees.run({"find", "brandNew"}).out, Contains("new.js:1"));
  CHECK_THAT(trees.run({"find", "sideOnly"}).out, Contains("side.js:2"));
  CHECK_THAT(trees.run({"find", "chargeCard"}).out, Contains("pay.js:3"));
  CHECK_THAT(trees.run({"rules"}).out, Contains("Bills twice"));
  trees.run({"scan"});
  trees.run({"scan", "--check"});

  CHECK_THAT(trees.main.run({"find", "chargeCard"}).out, Contains("pay.js:1") && !Contains(":3"));
  CHECK_THAT(trees.main.run({"find", "sideOnly"}).out, !Contains("side.js"));
  CHECK(trees.main.read(".wolf/anatomy.md") == main_index);
}

TEST_CASE("a worktree without notes shares the main tree's and leaves no litter",
          "[worktree][fault27]") {
  const Trees trees(GENERATE("../beside", "inner/tree"));
  trees.hook("SessionStart");
  trees.run({"remember", "Learned on the side"});
  trees.write(trees.tree + "/new.js", "function brandNew() {}\n");
  trees.hook("Stop");
  trees.hook("SessionEnd");
  trees.run({"scan"});
  CHECK_THAT(trees.main.read(".wolf/cerebrum.md"), Contains("Learned on the side"));
  CHECK_THAT(trees.main.read(".wolf/memory.md"), Contains("new.js"));
  CHECK(trees.main.succeed({"report", "--json"}).json()["writes"] == 1);
  CHECK(trees.changes() == " M pay.js\n?? new.js\n?? side.js\n");
  CHECK_FALSE(trees.main.exists(trees.tree + "/.wolf"));

  REQUIRE_FALSE(trees.main.snapshot(".wolf/state/worktrees").empty());
  Conversation(trees.main).start();
  REQUIRE_FALSE(trees.main.snapshot(".wolf/state/worktrees").empty());
  trees.git("worktree remove --force '" + trees.tree + "'");
  Conversation(trees.main).start();
  CHECK(trees.main.snapshot(".wolf/state/worktrees").empty());
}

TEST_CASE("committed notes are the worktree's own", "[worktree]") {
  const Trees trees("../beside", true);
  trees.run({"remember", "Learned on the side"});
  CHECK_THAT(trees.main.read(".wolf/cerebrum.md"), !Contains("on the side"));
  CHECK(trees.changes() == " M .wolf/cerebrum.md\n M pay.js\n?? side.js\n");
}

TEST_CASE("init in a worktree wires it and keeps the notes shared", "[worktree]") {
  const Trees trees(GENERATE("../beside", "inner/tree"));
  const std::string main_index = trees.main.read(".wolf/anatomy.md");
  trees.run({"init", "--agent", "claude"});
  CHECK(trees.main.exists(trees.tree + "/.claude/settings.json"));
  CHECK_FALSE(trees.main.exists(trees.tree + "/.wolf"));
  CHECK(trees.main.read(".wolf/anatomy.md") == main_index);
  CHECK(trees.run({"status", "--json"}).json()["problems"].empty());
  CHECK(trees.main.succeed({"status", "--json"}).json()["problems"].empty());

  trees.run({"adapters", "disable", "claude"});
  CHECK(trees.main.exists(".claude/settings.json"));
}

TEST_CASE("every note that a worktree's digest names can be opened", "[worktree][fault27]") {
  const Trees trees(GENERATE("../beside", "inner/tree"));
  // So many that the digest must say where the rest is.
  trees.main.write(".wolf/cerebrum.md", trees.main.read(".wolf/cerebrum.md") +
                                            repeated("- One more thing to know\n", 400));
  trees.run({"scan"});
  const std::string digest = text::one_line(trees.hook("SessionStart").notes);
  std::string opened;
  for (const std::string_view word : text::split(digest, ' ')) {
    if (const size_t end = word.find(".md"); text::contains(word, ".wolf/") && end != word.npos) {
      opened += trees.main.read(platform::join_path(trees.tree, word.substr(0, end + 3)));
    }
  }
  CHECK_THAT(opened, Contains("Ports start at 8080") && Contains("Only on the side"));
}

TEST_CASE("a worktree's agent is led to the shared notes", "[worktree]") {
  const Trees trees("../beside");
  const std::string status = trees.main.path(".wolf/STATUS.md");
  CHECK_THAT(trees.write(trees.tree + "/.wolf/STATUS.md", "Done\n").denial, Contains(status));
  const Json appending = Json::object({{"command", "echo Done >> .wolf/STATUS.md"}});
  CHECK_THAT(trees.tool("PreToolUse", "Bash", appending).denial, Contains(status));

  SECTION("whose private text stays hidden and whole") {
    const std::string text = trees.main.read(status);
    const Told read = trees.tool("PostToolUse", "Read", Json::object({{"file_path", status}}),
                                 Json::object({{"file", Json::object({{"content", text}})}}));
    const Told printed =
        trees.tool("PostToolUse", "Bash", Json::object({{"command", "cat " + status}}),
                   Json::object({{"stdout", text}}));
    CHECK_THAT(read.replacement.value_or(text), !Contains("hunter2"));
    CHECK_THAT(printed.replacement.value_or(text), !Contains("hunter2"));
    CHECK_THAT(trees.write(status, "Done\n").denial, Contains("private"));
  }
  SECTION("and a stray file does not cut it off") {
    trees.main.write(trees.tree + "/.wolf/STATUS.md", "Done\n");
    CHECK(trees.write(trees.tree + "/new.js", "legacyCharge();\n").denied());
  }
}
