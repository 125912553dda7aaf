// What cannot be rebuilt lies outside the work tree, for the user alone.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/lived_in.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <sys/stat.h>

using namespace wolf;
using namespace wolf::test;

namespace {

void must(const Project& project, const std::string& script) {
  const Run run = project.shell(script);
  INFO(script << "\n" << run.err);
  REQUIRE(run.exit_code == 0);
}

// One turn of a session in `folder`, which writes a file.
void talk(const Project& project, const std::string& folder, const std::string& words) {
  const Conversation agent(project, "s" + std::to_string(words.size()));
  const std::string cwd = platform::normal_path(project.path(folder));
  const std::string transcript = text::format("{}/{}.jsonl", project.scratch(), words.size());
  const Json message = Json::object({{"role", "user"}, {"content", words}});
  project.write(transcript, Json::object({{"type", "user"}, {"message", message}}).dump() + "\n");
  project.write(cwd + "/made.js", "let a;\n");
  const Json write = Json::object({{"file_path", cwd + "/made.js"}, {"content", "let a;\n"}});
  for (Json payload :
       {agent.payload("SessionStart").set("source", "startup"),
        agent.payload("UserPromptSubmit").set("prompt", words),
        agent.tool_payload("PostToolUse", "Write", write, Json::object({{"type", "create"}})),
        agent.payload("Stop").set("last_assistant_message", "The herd is nine strong.")}) {
    payload.set("cwd", cwd).set("transcript_path", transcript);
    REQUIRE(project.run({"hook", "claude"}, payload.dump(), folder).exit_code == 0);
  }
}

void check_kept(const Project& project, const std::string& folder) {
  const auto out = [&](const std::vector<std::string>& command) {
    return project.run(command, "", folder).out;
  };
  CHECK_THAT(out({"recall", "walruses"}), contains("Count the walruses"));
  CHECK_THAT(out({"handoff", "show"}), contains("Goal: Count the walruses"));
  CHECK(Json::parse(out({"report", "--json"}))["writes"] == 1);
}

} // namespace

TEST_CASE_METHOD(LivedIn, "records outlive git clean and a move", "[private]") {
  project.write(".wolf/OPENWOLF.md", "# openwolf in this project\nAn older guide.\n");
  project.succeed({"update"});
  must(project, "git add -A && git commit -qm all");

  must(project, "git clean -qxfd && test ! -e .wolf/state && cd .. && mv project moved");

  const std::string moved = project.scratch() + "/moved";
  check_kept(project, moved);
  CHECK(project.run({"restore", "--json"}, "", moved).json()["backups"].size() == 1);
}

TEST_CASE("records outlive the worktree that they were made in", "[private][worktree]") {
  const Project project(Project::Files{{"a.js", "let a;\n"}});
  project.write(".gitignore", GENERATE("", ".wolf/\n"));
  project.init();
  must(project, "git add -A && git commit -qm all && git worktree add -q ../side");
  talk(project, "../side", "Count the walruses");
  CHECK_THAT(project.succeed({"handoff", "show"}).out, !contains("walruses"));

  must(project, "git worktree remove --force ../side");

  check_kept(project, "");
}

TEST_CASE("a removed worktree's journal is still found", "[private][worktree]") {
  const Project project(Project::Files{{"a.js", "let a;\n"}});
  project.init();
  must(project, "git add -A && git commit -qm all && git worktree add -q ../side");
  talk(project, "../side", "Count the walruses");
  must(project, "printf '\\n- We chose ibexlib for the herd\\n' >> ../side/.wolf/memory.md");
  CHECK_THAT(project.run({"recall", "ibexlib"}, "", "../side").out, contains("We chose ibexlib"));

  must(project, "git worktree remove --force ../side");

  CHECK_THAT(project.run({"recall", "ibexlib"}).out, contains("We chose ibexlib"));
}

TEST_CASE("records follow a project into git, through it and out of it", "[private]") {
  const Project project(Project::Files{{"one/package.json", "{}"}});
  must(project, "rm -rf .git");
  REQUIRE(project.run({"init", "--agent", "claude"}, "", "one").exit_code == 0);
  talk(project, "one", "Count the walruses");
  CHECK(project.exists("one/.wolf/state/private/ledger.db"));

  must(project, "mv one two");
  check_kept(project, "two");

  must(project, "git init -q && git add -A && git commit -qm all");
  check_kept(project, "two");
  must(project, "git clean -qxfd");
  check_kept(project, "two");

  must(project, "git mv two three");
  check_kept(project, "three");

  must(project, "mv three ../four");
  check_kept(project, "../four");
}

TEST_CASE("a project without git that came as an archive brings no conversation", "[private]") {
  const Project stranger;
  must(stranger, "rm -rf .git");
  stranger.init();
  talk(stranger, "", "Count the walruses");
  const Project project;
  must(project, GENERATE("rm -rf .git", "true"));

  must(project, "cp -a " + stranger.path(".wolf") + " .");

  const Told told = Conversation(project).start();
  CHECK_THAT(told.notes, !contains("walruses"));
  CHECK_THAT(told.notice, contains("came with the project"));
  CHECK_THAT(project.run({"recall", "walruses"}).out, !contains("Count the"));
  talk(project, "", "Tame the yaks");
  CHECK_THAT(project.run({"recall", "yaks"}).out, contains("Tame the yaks"));
}

TEST_CASE("only the user can read what was said", "[private]") {
  const Project project;
  must(project, GENERATE("rm -rf .git", "true"));
  umask(022);
  project.init();
  talk(project, "", "Count the walruses");
  project.succeed({"recall", "walruses"});
  project.succeed({"memory"});
  project.write(".wolf/OPENWOLF.md", "# openwolf in this project\nAn older guide.\n");
  project.succeed({"update"});

  const std::string holders = "grep -rli -e walruses -e 'nine strong' . ../home";
  CHECK(text::lines(project.shell(holders).out).size() >= 4);
  CHECK(project.shell("find $(" + holders + ") -perm /077").out.empty());
  const std::string folder =
      project.succeed({"status", "--json"}).json()["private_folder"].string();
  // A note's second name has the note's permissions, and lies in a closed folder.
  CHECK(
      project.shell("find " + folder + " ../home/.openwolf/state -links 1 -perm /077").out.empty());
  CHECK(project.shell("find " + folder + " -type d -perm /077").out.empty());
  CHECK(project.shell("find ../home/.openwolf -maxdepth 0 -perm /077").out.empty());
}

TEST_CASE("without recall.sessions no prompt and no answer is kept", "[private][handoff]") {
  const Project project;
  project.init();
  project.succeed({"config", "set", "recall.sessions", "false"});
  project.succeed({"modules", GENERATE("enable", "disable"), "recall"});

  talk(project, "", "Count the walruses");
  const Told told = Conversation(project, "next").start();

  CHECK(project.shell("grep -rli -e walruses -e 'nine strong' . ../home").out.empty());
  CHECK_THAT(told.notes, contains("Handoff") && contains("made.js"));
}

TEST_CASE_METHOD(LivedIn, "uninstall names the private folder, and purges it", "[private]") {
  CHECK_THAT(project.succeed({"doctor"}).out, contains(".git/openwolf/top"));
  CHECK_THAT(project.run({"export", "bugs", "--out", ".git/openwolf/top/ledger.db"}).err,
             contains("private folder"));
  CHECK_THAT(project.succeed({"uninstall"}).out, contains(".git/openwolf/top"));
  project.succeed({"uninstall", "--purge", "--dry-run"});
  CHECK(project.exists(".git/openwolf/top/ledger.db"));

  project.succeed({"uninstall", "--purge"});

  CHECK_FALSE(project.exists(".git/openwolf"));
  CHECK_FALSE(project.exists(".wolf"));
}

TEST_CASE("a .wolf that leads out of the project needs the user's word", "[private][fault45]") {
  const Project project;
  const std::string outside = project.scratch() + "/outside";
  project.write(outside + "/config.toml", "linked_notes = ['/']\n");
  must(project, "ln -s ../outside .wolf");
  const Project::Files before = project.snapshot(outside);

  for (const std::vector<std::string>& command : {std::vector<std::string>{"init"},
                                                  {"remember", "Use let"},
                                                  {"status"},
                                                  {"uninstall", "--purge"}}) {
    const Run run = project.run(command);
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.err, contains(outside) && contains("linked_notes"));
  }
  CHECK_THAT(Conversation(project).start().notice, contains("link out of the project"));
  CHECK(project.snapshot(outside) == before);

  project.write(outside + "/config.toml", "");
  project.succeed({"config", "set", "--global", "linked_notes", outside});
  project.init();
  CHECK(project.exists(outside + "/cerebrum.md"));
}
