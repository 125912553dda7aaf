#include "support/catch.hpp"
#include "support/project.hpp"

#include <algorithm>

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string block = "<!-- openwolf:begin -->";

Project::Files outside_wolf(const Project& project) {
  Project::Files files = project.snapshot();
  std::erase_if(files, [](const auto& file) { return file.first.starts_with(".wolf/"); });
  return files;
}

} // namespace

TEST_CASE("agents that share instructions come out byte for byte in any order", "[wiring]") {
  const std::string file = GENERATE("README.md", "CLAUDE.md", "AGENTS.md", "CONTEXT.md");
  const Project::Files before = {{file, "# Mine\r\n"}};
  std::vector<std::string> agents = {"claude", "codex", "opencode"};
  do {
    const Project project(before);
    project.succeed({"init", "--agent", agents[0], agents[1], agents[2]});
    const Project::Files once = outside_wolf(project);
    project.succeed({"init"});
    CHECK(outside_wolf(project) == once);
    for (const std::string& agent : agents) {
      project.succeed({"adapters", "disable", agent});
      CHECK_THAT(project.succeed({"adapters", "list"}).out, !contains("partly"));
    }
    CHECK(outside_wolf(project) == before);
  } while (std::ranges::next_permutation(agents).found);
}

TEST_CASE("a new file that hides our block gets one and both come out", "[wiring]") {
  const auto [agent, old_file, new_file] = GENERATE(
      table<std::string, std::string, std::string>({{"opencode", "CLAUDE.md", "AGENTS.md"},
                                                    {"claude", "AGENTS.md", "CLAUDE.md"},
                                                    {"codex", "AGENTS.md", "AGENTS.override.md"}}));
  const Project project(Project::Files{{old_file, "# Old\n"}});
  project.succeed({"init", "--agent", agent});
  project.write(new_file, "# New\n");
  CHECK_THAT(project.run({"status"}).out,
             contains(new_file + ": openwolf's instructions are missing"));
  if (GENERATE(false, true)) {
    project.succeed({"adapters", "enable", agent});
    CHECK_THAT(project.read(new_file), contains(block));
  }
  project.succeed({"adapters", "disable", agent});
  CHECK(outside_wolf(project) == Project::Files{{old_file, "# Old\n"}, {new_file, "# New\n"}});
}

TEST_CASE("Claude Code gets one block although it reads two files", "[wiring]") {
  const Project project(Project::Files{{".claude/CLAUDE.md", "# Old\n"}});
  project.init();
  project.write("CLAUDE.md", "# New\n");
  project.init();
  CHECK(project.read("CLAUDE.md") == "# New\n");
}

TEST_CASE("an instruction file that imports another gets no block of its own", "[wiring]") {
  const std::string begin = "<!-- openwolf:begin -->";
  const Project project(Project::Files{{"CLAUDE.md", "# Mine\nWrite `@AGENTS.md` to import.\n"},
                                       {"GEMINI.md", "@./AGENTS.md\r\n"}});
  project.succeed({"init", "--agent", "claude", "codex", "gemini"});
  CHECK_THAT(project.read("CLAUDE.md"), contains(begin));
  CHECK(project.read("GEMINI.md") == "@./AGENTS.md\r\n");

  project.write("CLAUDE.md", "See @AGENTS.md\n" + project.read("CLAUDE.md"));
  CHECK_THAT(project.run({"status"}).out, contains("sent twice"));
  project.succeed({"update"});
  CHECK_THAT(project.read("CLAUDE.md"), contains("# Mine") && !contains(begin));
  project.succeed({"adapters", "disable", "codex"});
  CHECK_THAT(project.read("AGENTS.md"), contains(begin));
  project.succeed({"uninstall"});
  CHECK(!project.exists("AGENTS.md"));
}

TEST_CASE("a user's command chained to our hook is never deleted", "[wiring][fault9]") {
  const std::string command =
      GENERATE("lint && openwolf hook codex", "tee log | openwolf hook codex",
               "openwolf hook codex || true; notify");
  const std::string hooks =
      R"({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": ")" + command + "\"}]}]}}";
  const Project project(Project::Files{{".codex/hooks.json", hooks}});
  project.init();
  const Run run = project.run({"adapters", GENERATE("enable", "disable"), "codex"});
  CHECK(run.exit_code != 0);
  CHECK_THAT(run.err, contains(".codex/hooks.json: line 1: this hook runs openwolf and another"));
  CHECK(project.read(".codex/hooks.json") == hooks);
}

TEST_CASE("status names the byte order mark for which Codex ignores its hooks", "[codex]") {
  const Project project;
  project.succeed({"init", "--agent", "codex"});
  CHECK_THAT(project.run({"status"}).out, !contains("byte order mark"));
  project.write(".codex/hooks.json", "\xEF\xBB\xBF" + project.read(".codex/hooks.json"));
  CHECK_THAT(project.run({"status"}).out, contains("hooks.json because of its byte order mark"));
}
