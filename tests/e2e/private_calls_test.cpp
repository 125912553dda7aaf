#include "support/captured.hpp"
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string note = ".wolf/plan.md";
const std::string plan =
    "# Plan\n<private>\nHIDDEN salary\n</private>\nShip <private>late</private>\n";

struct PrivateCalls {
  PrivateCalls() {
    project.init();
    project.write(note, plan);
    project.write("src/a.js", "HIDDEN salary\n");
  }

  Json codex_answer(const std::string& command) const {
    const Captured codex(project, "codex");
    return codex.send(
        codex.payload("pre-shell")
            .set("tool_input", Json::object({{"command", command}})))["hookSpecificOutput"];
  }

  Project project;
  Conversation agent{project};
};

} // namespace

TEST_CASE_METHOD(PrivateCalls, "Codex's command is filtered if it can print private text",
                 "[privacy]") {
  project.write("src/a.js", "let salary;\n");
  for (const std::string command :
       {"cat .wolf/plan.md", "cd .wolf && tail -n 4 plan.md", "grep -rn salary",
        "grep -R -e salary .", "cat .wolf/*.md | head -n 3", "cat < .wolf/plan.md",
        "grep -r --include='*.md' salary .", "for f in .wolf/*.md; do cat \"$f\"; done",
        "find . -name '*.md' | xargs cat", "find .wolf -type f -exec head {} +",
        "cat \"$PWD/.wolf/plan.md\"", "bash -c 'nl .wolf/plan.md'",
        "touch a && sed -n 2,5p .wolf/plan.md", "cat .wolf/plan.md # why",
        "grep -r salary . 2>/dev/null", "cat $(git ls-files -o '*.md')",
        "perl -ne print .wolf/plan.md"}) {
    const std::string rewritten = codex_answer(command)["updatedInput"]["command"].string();
    INFO(command << " became " << rewritten);
    project.write(project.scratch() + "/command.sh", rewritten);
    const Run run = project.shell("bash '" + project.scratch() + "/command.sh'");
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out, !contains("HIDDEN") && !contains("late<"));
    CHECK_FALSE(run.out.empty());
  }
  for (const std::string command :
       {"git diff", "git -C src show HEAD", "git log -p -3", "git blame .wolf/plan.md",
        "git grep -n a", "git show HEAD:.wolf/gone.md", "git stash show -p", "rg --hidden a",
        "rg a .wolf"}) {
    INFO(command);
    CHECK(codex_answer(command).has("updatedInput"));
  }
}

TEST_CASE_METHOD(PrivateCalls, "Codex's other commands run as they are", "[privacy]") {
  for (const std::string command : {"npm test",
                                    "git status",
                                    "git diff --stat",
                                    "git diff -- src",
                                    "git log --oneline",
                                    "rg salary",
                                    "git show HEAD:src/a.js",
                                    "grep -rn salary src",
                                    "grep -rl salary .",
                                    "cat .wolf/cerebrum.md",
                                    "grep -r --exclude-dir=.wolf a .",
                                    "grep -r --include=*.js a .",
                                    "ls .wolf && cat src/a.js",
                                    "git add .wolf/plan.md",
                                    "echo a >> .wolf/plan.md",
                                    "cat .wolf/plan.md | wc -l",
                                    "cat *",
                                    "sed -i s/a/b/ .wolf/plan.md",
                                    "git diff | openwolf filter && make",
                                    "git diff > a.patch"}) {
    INFO(command);
    CHECK_FALSE(codex_answer(command).has("permissionDecision"));
  }
  project.write(note, "# Plan\n");
  CHECK_FALSE(codex_answer("git diff && cat .wolf/plan.md").has("permissionDecision"));
}

TEST_CASE_METHOD(PrivateCalls,
                 "no command that changes things is hidden from Codex's approval rules",
                 "[privacy]") {
  const Json answer = codex_answer("cat .wolf/plan.md && git push");
  CHECK(answer["permissionDecision"] == "deny");
  CHECK_THAT(answer["permissionDecisionReason"].string(),
             contains(note) && contains("| openwolf filter"));
  CHECK(codex_answer(
            "python3 - <<'P'\nprint(open('.wolf/plan.md').read())\nP")["permissionDecision"] ==
        "deny");
}

TEST_CASE_METHOD(PrivateCalls, "a search loses the lines of notes and backups, and no other",
                 "[privacy]") {
  project.write(".git/openwolf/top/backups/2026-01-01T0900/old.md",
                "<private>\nFORMER pay\n</private>\n");
  const std::string found = "src/a.js:1:HIDDEN salary\n.wolf/plan.md:3:HIDDEN salary\n"
                            ".git/openwolf/top/backups/2026-01-01T0900/old.md:2:FORMER pay\n";
  const std::string shown =
      "src/a.js:1:HIDDEN "
      "salary\n.wolf/plan.md:3:\n.git/openwolf/top/backups/2026-01-01T0900/old.md:2:\n";
  CHECK(agent.shell("grep -rn a .", found).replacement == shown);
  const Json search = agent.tool_payload("PostToolUse", "Grep", Json::object({{"pattern", "a"}}),
                                         Json::object({{"mode", "content"}, {"content", found}}));
  CHECK(project.run({"hook", "claude"}, search.dump())
            .json()["hookSpecificOutput"]["updatedToolOutput"]["content"]
            .string() == shown);
  project.write(note, "<private>\nsrc/a.js:1: HIDDEN by Ann\n</private>\n");
  CHECK(agent.shell("tail .wolf/*.md | head -n 1", "src/a.js:1: HIDDEN by Ann\n").replacement ==
        "\n");
  project.write(note, plan);
  CHECK_FALSE(agent.shell("cat src/a.js", "HIDDEN salary\n").replacement);
}

TEST_CASE_METHOD(PrivateCalls, "a long output is cut and kept without its private text",
                 "[privacy]") {
  const std::string found =
      ".wolf/plan.md:3:HIDDEN salary\n" + repeated("src/a.js:1:const total = order.fee;\n", 600);
  const std::string saved = project.scratch() + "/saved.txt";
  project.write(saved, found);
  CHECK_THAT(agent.shell("grep -rn a .", found).replacement.value_or(""),
             contains("Cut from") && !contains("HIDDEN"));
  CHECK(project.wolf_files_holding("HIDDEN") == std::vector{note});

  agent.send(agent.tool_payload("PostToolUse", "Bash", Json::object({{"command", "grep -rn a ."}}),
                                Json::object({{"stdout", "a"}, {"persistedOutputPath", saved}})));
  CHECK_THAT(project.read(saved), contains("order.fee") && !contains("HIDDEN"));
}

TEST_CASE_METHOD(PrivateCalls, "Claude Code's command reports its failure in its output",
                 "[privacy]") {
  const auto rewritten = [&](const std::string& command) {
    const Json call =
        agent.tool_payload("PreToolUse", "Bash", Json::object({{"command", command}}));
    const Run run = project.run({"hook", "claude"}, call.dump());
    const Json answer = run.out.empty() ? Json() : run.json()["hookSpecificOutput"];
    CHECK_FALSE(answer.has("permissionDecision"));
    return answer["updatedInput"]["command"].string();
  };
  for (const std::string end : {"", ";", " # why", " 'a # b'", "\n# a\n# b", " - <<E\na\nE\n"}) {
    INFO(end);
    project.write(project.scratch() + "/command.sh", rewritten("cat .wolf/plan.md absent" + end));
    const Run run = project.shell("bash '" + project.scratch() + "/command.sh'");
    CHECK(run.exit_code == 0);
    CHECK_THAT(run.out, contains("# Plan") && contains("The command failed."));
  }
  CHECK(rewritten("cat src/a.js absent").empty());
}

TEST_CASE_METHOD(PrivateCalls, "Claude Code's command is denied if no hook could filter it",
                 "[privacy]") {
  const auto denial = [&](const std::string& command, bool in_background = false) {
    const Json input = Json::object({{"command", command}, {"run_in_background", in_background}});
    return agent.send(agent.tool_payload("PreToolUse", "Bash", input)).denial;
  };
  CHECK_THAT(denial("tail -f .wolf/plan.md", true), contains("| openwolf filter"));
  for (const std::string command :
       {"set -euo pipefail\ncat .wolf/plan.md absent\nls",
        "set -o errexit; grep -rn a .; false; ls", "cat .wolf/plan.md; exit 1"}) {
    CHECK_THAT(denial(command), contains("| openwolf filter"));
  }
  CHECK(denial("npm run dev", true).empty());
  CHECK(denial("set -e; cat src/a.js").empty());
  CHECK(denial("set -e; cat .wolf/plan.md | openwolf filter").empty());
  CHECK(denial("set -o pipefail; cat .wolf/plan.md").empty());
}

TEST_CASE_METHOD(PrivateCalls, "a prompt is stopped once if Claude Code would quote a new block",
                 "[privacy]") {
  agent.write(".wolf/next.md", "# Next\n");
  project.write(".wolf/next.md", plan);
  project.shell("touch -t 209901010000 .wolf/next.md");
  const auto answer = [&] {
    const Json prompt = agent.payload("UserPromptSubmit", Json::object({{"prompt", "Go on"}}));
    return project.run({"hook", "claude"}, prompt.dump()).out;
  };
  CHECK_THAT(answer(), contains("block") && contains("Send the prompt again"));
  CHECK_THAT(answer(), !contains("block"));
}

TEST_CASE_METHOD(PrivateCalls, "an edit cannot lose private text", "[privacy]") {
  const Json across_block = Json::object(
      {{"file_path", note}, {"old_string", "# Plan\n\n\n\nShip"}, {"new_string", "# Done"}});
  CHECK(agent.send(agent.tool_payload("PreToolUse", "Edit", across_block)).denied());
  CHECK(agent.edit(note, "salary", "wage").denied());
  CHECK(agent.edit(note, "late", "soon").denied());
  CHECK(agent.shell("cp src/a.js " + note).denied());
  CHECK(agent.shell("echo Done > new.md && mv new.md " + note).denied());
  CHECK_FALSE(agent.shell("sed s/Plan/Aim/ " + note + " > new.md && mv new.md " + note).denied());
  CHECK(project.read(note) == plan);
  CHECK_FALSE(agent.edit(note, "Ship ", "Sail ").denied());
}

TEST_CASE_METHOD(PrivateCalls, "a mask is never written over the user's text", "[privacy]") {
  const std::string text = "Use postgres://app:devpass123@db\n";
  project.write(note, text);
  CHECK_FALSE(agent.read(note).replacement);
  CHECK_THAT(agent.write(note, "We use postgres://app:***@db\n").denial, contains("Read the file"));
  CHECK_FALSE(agent.write(note, text + "***Mind the load***\n").denied());
}

TEST_CASE_METHOD(PrivateCalls, "filter prints a note without its private text", "[privacy]") {
  CHECK(project.succeed({"filter", note}).out == "# Plan\n\n\n\nShip\n");
  CHECK(project.run({"filter"}, "3:HIDDEN salary\nrest\n").out == "3:\nrest\n");
  CHECK_THAT(project.run({"filter", "absent.md"}).err, contains("there is no file absent.md"));
}

TEST_CASE_METHOD(PrivateCalls, "what git holds of a private block stays hidden in any form",
                 "[privacy]") {
  const auto with = [](const std::string& line) {
    const std::string filler = "one more\ntwo more\nthree more\nfour more\n";
    return "# Plan\nShip in May\n<private>\n" + filler + line + "\n" + filler + "</private>\n";
  };
  project.write(note, with("The zebra earns 91000 a year"));
  project.shell("git add -A && git commit -qm plan");
  agent.prompt("Go on");
  const bool has_block = GENERATE(true, false);
  project.write(note, has_block ? with("The zebra earns 97000 a year") : "# Plan\nShip in June\n");

  for (const std::string command :
       {"git diff", "git diff -U0", "git diff -U0 --word-diff", "git diff -U1 --color-words",
        "git diff | grep '^[-+]'", "git grep zebra HEAD",
        "git show HEAD:.wolf/plan.md | grep zebra",
        "git show HEAD:.wolf/plan.md | diff -y - .wolf/plan.md"}) {
    INFO(command);
    const std::string printed = project.shell(command).out;
    REQUIRE_THAT(printed, contains("zebra"));
    CHECK_THAT(agent.shell(command, printed).replacement.value_or(printed), !contains("zebra"));
    project.write(project.scratch() + "/command.sh",
                  codex_answer(command)["updatedInput"]["command"].string() + "\n");
    const std::string filtered = project.shell("bash '" + project.scratch() + "/command.sh'").out;
    CHECK_THAT(filtered, !contains("zebra"));
    CHECK_THAT(project.read(project.scratch() + "/command.sh"), contains("' filter"));
  }
  const std::string diff = project.shell("git diff -U20").out;
  CHECK_THAT(agent.shell("git diff -U20", diff).replacement.value_or(""), contains("Ship in May"));
}

TEST_CASE_METHOD(PrivateCalls, "a block that never closes is told to the user", "[privacy]") {
  CHECK(agent.prompt("Begin").notice.empty());
  project.write(note, "# Plan\nThe logs print <private> for strings\nShip in May\n");

  CHECK_THAT(agent.prompt("Go on").notice, contains(".wolf/plan.md:2 opens a private block"));
  CHECK(agent.prompt("And on").notice.empty());
}

TEST_CASE_METHOD(PrivateCalls, "a block that opens within a turn is told once", "[privacy]") {
  agent.prompt("Begin");
  project.write(note, "# Plan\nThe logs print <private> for strings\nShip in May\n");
  agent.stop();

  CHECK_THAT(agent.prompt("Go on").notice, contains(".wolf/plan.md:2 opens a private block"));
  agent.stop();
  CHECK(agent.prompt("And on").notice.empty());
}
