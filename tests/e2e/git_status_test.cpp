// Neither a hook nor a teammate's `init` gets in git's way.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/format.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

struct Repository {
  Repository() { commit(); }

  void git(const std::string& script) const {
    const Run run = project.shell(script);
    INFO(script << ": " << run.out << run.err);
    REQUIRE(run.exit_code == 0);
  }
  void commit() const { git("git add -A && git commit -qm work --allow-empty"); }
  std::string status() const { return project.shell("git status --porcelain -uall").out; }

  // As version 0.1.0 left a project: anatomy.md and memory.md are committed.
  void init_with_tracked_notes() const {
    project.init();
    git("sed -i '/anatomy.md/d; /memory/d' .wolf/.gitignore .git/info/exclude");
    commit();
  }

  // The agent writes a file and commits before its turn ends.
  void session(const std::string& name, const std::string& file) const {
    const Conversation claude(project, name);
    claude.start();
    claude.prompt("Add " + file);
    claude.write(file, source_text("Made in " + name + ".", 3));
    claude.shell("npm test", "1 failing", 1);
    git("git add -A -- . ':!.wolf' && git commit -qm work --allow-empty");
    claude.stop();
    claude.end();
  }

  const Project project{{{"src/a.js", source_text("The first.", 3)}, {".gitignore", "hr/\n"}}};
};

} // namespace

TEST_CASE_METHOD(Repository, "in a new project hooks keep notes that git ignores", "[git]") {
  project.init();
  commit();
  session("one", "src/b.js");
  CHECK(status().empty());
  CHECK_THAT(project.read(".wolf/memory.md"), contains("Created src/b.js"));
  CHECK_THAT(project.read(".wolf/anatomy.md"), contains("b.js"));
}

TEST_CASE_METHOD(Repository, "updates of tracked notes wait for a scan", "[git]") {
  init_with_tracked_notes();
  session("one", "src/b.js");
  CHECK(status().empty());
  CHECK_THAT(Conversation(project, "two").start().notes, contains("Changed: src/b.js"));
  CHECK_THAT(project.succeed({"recall", "b.js"}).out, contains("Created src/b.js"));
  CHECK_THAT(project.succeed({"find", "b.js"}).out, contains("src/b.js"));
  CHECK(project.run({"scan", "--check"}).exit_code != 0);
  CHECK(status().empty());

  const std::string waiting = ".wolf/state/memory-waiting.md";
  project.write(waiting, project.read(waiting) + "\n**Did:** added b\n");
  project.succeed({"scan"});
  CHECK(status() == " M .wolf/anatomy.md\n M .wolf/memory.md\n");
  const std::string memory = project.read(".wolf/memory.md");
  CHECK_THAT(memory, contains("Created src/b.js") && contains("**Did:** added b"));
  CHECK_THAT(project.read(".wolf/anatomy.md"), contains("b.js"));
  project.succeed({"scan"});
  CHECK(project.read(".wolf/memory.md") == memory);
}

TEST_CASE_METHOD(Repository, "update says how to untrack the notes, and that works", "[git]") {
  init_with_tracked_notes();
  const std::string untrack = "git rm --cached .wolf/anatomy.md .wolf/memory.md";
  CHECK_THAT(project.succeed({"update"}).out, contains("`" + untrack + "`"));
  commit();
  session("one", "src/b.js");
  CHECK(status().empty());
  git(untrack);
  commit();
  session("two", "src/c.js");
  CHECK(status().empty());
  CHECK_THAT(project.read(".wolf/memory.md"), contains("src/b.js") && contains("src/c.js"));
  CHECK_THAT(project.read(".wolf/anatomy.md"), contains("b.js") && contains("c.js"));
  CHECK_THAT(project.succeed({"update"}).out, !contains("git rm"));
}

TEST_CASE_METHOD(Repository, "a description follows a rename into a tracked index", "[git]") {
  init_with_tracked_notes();
  git("sed -i 's/The first[.]*/Told by hand/' .wolf/anatomy.md");
  commit();
  const auto hook = [&](const std::string& event, Json fields) {
    fields.set("hook_event_name", event).set("session_id", "s").set("cwd", project.root());
    project.run({"hook", "codex"}, fields.dump());
  };
  git("mv src/a.js src/z.js");
  const std::string patch = "*** Begin Patch\n*** Update File: src/a.js\n*** Move to: "
                            "src/z.js\n@@\n-a\n+b\n*** End Patch\n";
  hook("PostToolUse", Json::object({{"tool_name", "apply_patch"},
                                    {"tool_input", Json::object({{"command", patch}})},
                                    {"tool_response", "Success."}}));
  hook("Stop", Json::object());
  CHECK_THAT(status(), !contains(".wolf"));
  project.succeed({"scan"});
  CHECK_THAT(project.read(".wolf/anatomy.md"), contains("`z.js` — Told by hand"));
}

TEST_CASE_METHOD(Repository, "upkeep in a hook leaves whatever git tracks", "[git]") {
  init_with_tracked_notes();
  for (const char* bug : {"Socket hangs up", "Cannot parse the date", "Disk quota exceeded"}) {
    project.succeed({"bug", "log", bug, "--fix", "Retry"});
  }
  project.write(".wolf/memory.md", "# Memory\n\n## Session: 2020-01-01 10:00\n**Did:** one\n\n## "
                                   "Session: 2020-01-02 10:00\n\n## Session: 2020-01-03 10:00\n");
  project.write(".wolf/activity.log", "09:00  make\n");
  project.succeed({"config", "set", "retention.buglog_max_entries", "1"});
  project.succeed({"config", "set", "retention.backups_keep", "1"});
  project.succeed({"modules", "enable", "activity"});
  for (const char* backup : {"2020-01-01T1000", "2020-01-02T1000", "2020-01-03T1000"}) {
    project.write(text::format(".wolf/backups/{}/config.toml", backup), "");
  }
  git("git add -f .wolf/token-ledger.json .wolf/activity.log .wolf/backups");
  commit();
  session("one", "src/b.js");
  CHECK(status().empty());
  CHECK_THAT(Conversation(project, "two").start().notes, contains("npm test"));
  CHECK_THAT(project.run({"status"}).out, !contains("may not change"));
  project.run({"doctor"});
  CHECK(project.exists(".wolf/buglog-archive.json"));
  CHECK_THAT(project.read(".wolf/archive/memory/2020-01.md"), contains("**Did:** one"));
}

TEST_CASE_METHOD(Repository, "two branches merge without our merge driver", "[git]") {
  if (GENERATE(false, true)) {
    init_with_tracked_notes();
  } else {
    project.init();
    commit();
  }
  for (const std::string side : {"left", "right"}) {
    git("git checkout -q -b " + side + " main");
    session(side, "src/" + side + ".js");
    commit();
  }
  git("git config --remove-section merge.openwolf && git merge -q left -m both");
}

TEST_CASE_METHOD(Repository, "a turn on a branch from before openwolf leaves no litter", "[git]") {
  git("git branch old");
  if (GENERATE(false, true)) {
    init_with_tracked_notes();
    project.succeed({"update"});
  } else {
    project.init();
  }
  commit();
  session("one", "src/b.js");
  git("git checkout -q old");
  CHECK(status().empty());
  session("two", "src/c.js");
  CHECK(status().empty());
  git("git checkout -q main");
  CHECK(status().empty());
  project.succeed({"scan"});
  CHECK_THAT(project.read(".wolf/memory.md"), contains("src/b.js") && contains("src/c.js"));
}

TEST_CASE_METHOD(Repository, "an ignored file is not named in the notes", "[git]") {
  init_with_tracked_notes();
  session("one", "hr/plan.md");
  session("two", "src/b.js");
  project.succeed({"scan"});
  CHECK_THAT(project.shell("git diff").out, contains("src/b.js") && !contains("plan.md"));
}

TEST_CASE_METHOD(Repository, "a teammate's init changes nothing in git unless asked", "[git]") {
  init_with_tracked_notes();
  project.write("src/b.js", source_text("Not scanned yet.", 3));
  git("sed -i 's/Project memory/Older words/' CLAUDE.md");
  commit();
  git("git clone -q . ../clone && mkdir -p ~/.codex ~/.gemini ~/.config/opencode");
  const std::string clone = project.scratch() + "/clone";
  const auto changes = [&] {
    return project.shell("git -C ../clone status --porcelain -uall").out;
  };
  const Run run = project.run({"init"}, "", clone);
  CHECK(run.exit_code == 0);
  CHECK_THAT(run.out, contains("left CLAUDE.md alone") && contains("--agent NAME"));
  CHECK(changes().empty());
  CHECK(project.exists(clone + "/.claude/settings.local.json"));

  CHECK(project.run({"init", "--agent", "codex"}, "", clone).exit_code == 0);
  CHECK_THAT(changes(), contains(".codex/hooks.json") && !contains(".wolf"));
  git("cd ../clone && git clean -qfd");
  CHECK(project.run({"init", "--local", "--agent", "gemini"}, "", clone).exit_code == 0);
  CHECK(project.exists(clone + "/.gemini/settings.json"));
  CHECK(changes().empty());
}

TEST_CASE_METHOD(Repository, "init --local shows nowhere in git, and uninstall undoes it",
                 "[git]") {
  project.write("CLAUDE.md", "# Ours\n");
  project.write(".mcp.json", "{}\n");
  commit();
  const Project::Files before = project.snapshot();
  const std::string exclude = project.read(".git/info/exclude");
  CHECK_THAT(project.succeed({"init", "--local", "--agent", "all"}).out,
             contains("left .mcp.json alone"));
  CHECK_THAT(project.read(".gemini/settings.json"), contains("openwolf hook gemini"));
  project.succeed({"remember", "Use the logger", "--forbid", "console.log("});
  session("one", "src/a.js");
  project.write("src/a.js", before.at("src/a.js"));
  git("git commit -qm back src");
  CHECK(Conversation(project).write("src/c.js", "console.log(1)").denied());
  for (const char* command : {"init", "update", "scan"}) {
    project.succeed({command});
    CHECK(status().empty());
  }
  CHECK_THAT(project.run({"status"}).out, !contains("missing") && !contains("partly"));

  if (GENERATE(false, true)) {
    project.succeed({"uninstall", "--purge"});
    CHECK(project.snapshot() == before);
    CHECK(project.read(".git/info/exclude") == exclude);
  } else {
    project.succeed({"uninstall"});
    CHECK(status().empty());
    project.init();
    CHECK_THAT(status(), contains(".wolf/cerebrum.md") && !contains("memory.md"));
  }
}

TEST_CASE_METHOD(Repository, "a project that a hook sets up stays out of git until init", "[git]") {
  project.succeed({"config", "set", "--global", "auto_init", "true"});
  session("one", "src/b.js");
  CHECK_THAT(project.read(".wolf/memory.md"), contains("src/b.js"));
  CHECK(status().empty());
  project.init();
  CHECK_THAT(status(), contains(".wolf/cerebrum.md"));
}
