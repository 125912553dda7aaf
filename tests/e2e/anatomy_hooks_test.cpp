#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/strings.hpp"

#include <list>

namespace wolf::test {
namespace {

const std::string note = ".wolf/anatomy.md";

Project::Files three_sizes() {
  return {{"big.js", source_text("Retry queue", 100)},
          {"small.js", source_text("Helpers", 20)},
          {"tiny.js", source_text("Tiny", 1)}};
}

bool is_called_a_repeat(const Told& told) {
  return told.denied() || text::contains(told.notes, "unchanged");
}

} // namespace

TEST_CASE("a file that has been hinted is not looked up again", "[anatomy]") {
  const Project project(Project::Files{{"long.js", source_text("Retry queue", 1000)}});
  project.init();
  const Conversation agent(project);
  CHECK_THAT(agent.read("long.js", 2, 3).notes, contains("Retry queue"));
  project.remove(".wolf/state/anatomy.db");
  CHECK(agent.read("long.js", 5, 3).silent());
  CHECK(!project.exists(".wolf/state/anatomy.db"));

  CHECK_THAT(Conversation(project, "other").read("long.js", 2, 3).notes, contains("Retry queue"));
  CHECK(project.exists(".wolf/state/anatomy.db"));
}

TEST_CASE("an index of an older schema is made again", "[anatomy]") {
  const Project project(three_sizes());
  project.init();
  std::string bytes = project.read(".wolf/state/anatomy.db");
  bytes.at(63) = 1; // user_version
  project.write(".wolf/state/anatomy.db", bytes);
  CHECK(project.succeed({"scan", "--json"}).json()["examined"].integer() >= 3);
  CHECK_THAT(project.succeed({"find", "big.js"}).out, contains("Retry queue"));
}

TEST_CASE("each file is hinted once with its own description", "[anatomy][fault21][fault28]") {
  const std::vector<std::string> paths = {"index.js",  "src/index.js", "src/myindex.js",
                                          "日本語.js", "a (1).js",     "b`c.js"};
  const Project project(three_sizes(), "my prój");
  for (const std::string& path : paths) {
    project.write(path, source_text("About " + path, 30));
  }
  project.init();
  const Conversation agent(project);
  for (const std::string& path : paths) {
    CHECK_THAT(project.read(note), contains("About " + path + " (~"));
    CHECK_THAT(agent.read(path, 2, 3).notes, contains(" " + path + " — About " + path + " (~"));
    CHECK(agent.read(path, 5, 3).silent());
  }
  CHECK(agent.read("tiny.js").silent());
  CHECK(project.run({"scan", "--check"}).exit_code == 0);
}

TEST_CASE("a small file that comes whole gets no hint unless the user asks", "[anatomy]") {
  const Project project(three_sizes());
  project.write("long.js", source_text("Long", 400));
  project.init();
  const Conversation agent(project);
  CHECK_THAT(agent.read("long.js").notes, contains("long.js — Long"));
  CHECK(agent.read("big.js").silent());
  CHECK(agent.read("big.js", 2, 3).silent());
  CHECK(agent.read("small.js", 1, 500).silent());
  CHECK_THAT(Conversation(project, "b").read("small.js", 1, 5).notes, contains("Helpers"));

  project.succeed({"config", "set", "anatomy.hint_min_tokens", "100"});
  CHECK_THAT(Conversation(project, "c").read("big.js").notes, contains("big.js — Retry queue"));
}

TEST_CASE("a hint is current after an outside edit and without a store", "[anatomy]") {
  const Project project(three_sizes());
  project.init();
  project.write("big.js", source_text("Other queue", 100));
  CHECK_THAT(Conversation(project).read("big.js", 2, 3).notes, contains("big.js — Other queue"));
  project.remove(".wolf/state");
  CHECK_THAT(Conversation(project).read("small.js", 2, 3).notes, contains("small.js — Helpers"));
}

TEST_CASE("a re-read is withheld and asking again returns the file", "[anatomy][fault14]") {
  const Project project(three_sizes());
  project.init();
  const Conversation agent(project);
  CHECK_FALSE(agent.read("big.js").denied());
  CHECK_THAT(agent.read("big.js").denial, contains("asking again returns the file"));
  CHECK(agent.read("big.js").silent());

  agent.read("small.js");
  const Told small = agent.read("small.js");
  CHECK_FALSE(small.denied());
  CHECK_THAT(small.notes, contains("unchanged"));
  agent.read("tiny.js");
  CHECK(agent.read("tiny.js").silent());
}

TEST_CASE("re-reads can be warned of or let be", "[anatomy]") {
  const Project project(three_sizes());
  project.init();
  const std::string mode = GENERATE("warn", "off");
  project.succeed({"config", "set", "anatomy.repeated_reads", mode});
  const Conversation agent(project);
  agent.read("big.js");
  const Told again = agent.read("big.js");
  CHECK_FALSE(again.denied());
  CHECK(is_called_a_repeat(again) == (mode == "warn"));
}

TEST_CASE("what is not in context is no re-read", "[anatomy][fault19][fault20]") {
  const Project project(three_sizes());
  project.init();
  const Conversation agent(project);
  agent.start();
  agent.read("big.js");

  SECTION("others have their own context and leave ours alone") {
    const Conversation other(project, "session-b");
    other.start();
    CHECK_FALSE(is_called_a_repeat(other.read("big.js")));
    CHECK_FALSE(is_called_a_repeat(Conversation(project, "session-a", "helper").read("big.js")));
    CHECK_FALSE(is_called_a_repeat(agent.read("big.js", 10, 20)));
    CHECK(agent.read("big.js").denied());
    return;
  }
  SECTION("compaction") { agent.compact(); }
  SECTION("clear") { agent.start("clear"); }
  SECTION("an outside change") { project.write("big.js", source_text("Retry QUEUE", 100)); }
  SECTION("a write") { agent.write("big.js", project.read("big.js")); }
  SECTION("only a range was read") {
    agent.compact();
    agent.read("big.js", 1, 90);
  }
  CHECK_FALSE(is_called_a_repeat(agent.read("big.js")));
}

TEST_CASE("notes and files of a neighbouring folder are left alone", "[anatomy][fault26]") {
  const Project project(three_sizes(), "app");
  project.init();
  const Conversation agent(project);
  for (const std::string& path :
       {project.scratch() + "/app-private/big.js", project.path(".wolf/plan.js")}) {
    agent.write(path, source_text("Elsewhere", 100));
    CHECK(agent.read(path).silent());
    CHECK(agent.read(path).silent());
  }
  agent.stop();
  CHECK_THAT(project.read(note), !contains("Elsewhere"));
}

TEST_CASE("a session that only reads leaves git's status clean", "[anatomy][fault10]") {
  const Project project(three_sizes());
  project.init();
  project.write("unscanned.js", source_text("Not yet indexed", 100));
  REQUIRE(project.shell("git add -A && git commit -qm start").exit_code == 0);
  const Conversation agent(project);
  agent.read("unscanned.js");
  agent.read("unscanned.js");
  agent.stop();
  agent.end();
  CHECK(project.shell("git status --porcelain").out.empty());
}

TEST_CASE("a write is in the index at once and in anatomy.md at turn end", "[anatomy][fault29]") {
  const Project project(three_sizes());
  project.init();
  const std::string before = project.read(note);
  const Conversation agent(project);
  agent.write("src/new.js", source_text("Brand new", 30));
  agent.edit("big.js", "Retry queue", "Job queue");
  CHECK(project.read(note) == before);
  CHECK(project.run({"scan", "--check"}).exit_code == 0);

  project.write("unhooked.js", ""); // Only a rescan would find it.
  project.remove("src/new.js");
  agent.write("kept.js", "// Kept\n");
  agent.stop();
  CHECK_THAT(project.read(note), contains("`big.js` — Job queue") && contains("`kept.js` — Kept") &&
                                     contains("`small.js`") && !contains("new.js") &&
                                     !contains("unhooked"));
}

TEST_CASE("turn end catches up on a write that the store missed", "[anatomy][fault1]") {
  const Project project(three_sizes());
  project.init();
  const Conversation agent(project);
  agent.write("new.js", "// Brand new\n");
  REQUIRE_FALSE(project.shell("find .wolf/state -name 'anatomy*' -print -delete").out.empty());
  agent.stop();
  CHECK_THAT(project.read(note), contains("`new.js` — Brand new") && contains("`big.js`"));
}

TEST_CASE("64 parallel writes are all in the index", "[anatomy][fault1]") {
  const Project project;
  project.init();
  const Conversation agent(project);
  std::list<Process> hooks;
  for (int number = 0; number < 64; ++number) {
    const std::string path = "f" + std::to_string(number) + ".js";
    project.write(path, "// Parallel\n");
    const Json input =
        Json::object({{"file_path", project.path(path)}, {"content", "// Parallel\n"}});
    hooks.push_back(project.start(
        {"hook", "claude"},
        agent.tool_payload("PostToolUse", "Write", input, Json::object({{"type", "create"}}))
            .dump()));
  }
  for (Process& hook : hooks) {
    CHECK(hook.wait().exit_code == 0);
  }
  agent.stop();
  CHECK(project.shell("grep -c Parallel " + note).out == "64\n");
  CHECK(project.run({"scan", "--check"}).exit_code == 0);
}

} // namespace wolf::test
