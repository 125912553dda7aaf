#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string portable =
    R"(echo \' >/dev/null; PATH=~/.openwolf/bin:${PATH-} openwolf hook claude 2>/dev/null; exit 0 )"
    R"(#' | Out-Null; ${env:PATH}=${env:USERPROFILE}+'/.openwolf/bin;'+${env:PATH}; )"
    R"(try { openwolf hook claude } catch {}; exit 0)";

Json stop_hook(const Project& project, const std::string& file) {
  return Json::parse(project.read(file))["hooks"]["Stop"].at(0)["hooks"].at(0);
}

// As version 0.1.0 wrote it.
void put_old_line(const Project& project, const std::string& file, const std::string& agent) {
  const std::string old =
      R"(PATH="$HOME/.openwolf/bin:$PATH" openwolf hook )" + agent + " 2>/dev/null || true";
  project.write(file, text::replace_all(project.read(file),
                                        Json(text::replace_all(portable, "claude", agent)).dump(),
                                        Json(old).dump()));
}

} // namespace

TEST_CASE("the hook command has a half for PowerShell, and is silent without openwolf",
          "[wiring]") {
  const Project project;
  project.succeed({"init", "--agent", "claude", "codex", "gemini"});
  project.succeed({"remember", "Use the logger", "--forbid", "console.log("});
  CHECK(stop_hook(project, ".claude/settings.json")["command"] == portable);
  CHECK(stop_hook(project, ".codex/hooks.json")["commandWindows"] ==
        text::replace_all(portable.substr(portable.find("${env:PATH}=")), "claude", "codex"));
  CHECK_THAT(project.read(".gemini/settings.json"),
             contains(Json(text::replace_all(portable, "claude", "gemini")).dump()));

  const std::string start =
      Conversation(project).payload("SessionStart", Json::object({{"source", "startup"}})).dump();
  CHECK_THAT(project.shell(portable, start).out, contains("Use the logger"));
  project.remove(project.home() + "/.openwolf/bin");
  const Run without = project.shell(portable);
  CHECK(without.exit_code == 0);
  CHECK((without.out + without.err).empty());
}

TEST_CASE("status, update and uninstall know the older hook command", "[wiring]") {
  const Project project;
  project.succeed({"init", "--global", "--agent", "claude"});
  project.succeed({"init", "--agent", "claude", "gemini"});
  const std::string own = project.home() + "/.claude/settings.json";
  const Project::Files wired = project.snapshot(".claude");
  put_old_line(project, own, "claude");
  CHECK_THAT(Conversation(project).start().notice, contains("runs twice"));
  put_old_line(project, ".claude/settings.json", "claude");
  put_old_line(project, ".claude/settings.local.json", "claude");
  put_old_line(project, ".gemini/settings.json", "gemini");
  CHECK_THAT(project.run({"status"}).out, contains("fails on Windows. Run `openwolf update`"));
  if (GENERATE(false, true)) {
    project.succeed({"update"});
    CHECK(project.snapshot(".claude") == wired);
    CHECK(stop_hook(project, own)["command"] == portable);
    CHECK_THAT(project.run({"status"}).out, !contains("out of date"));
  } else {
    project.succeed({"uninstall"});
    CHECK(!project.exists(".claude"));
    CHECK(!project.exists(".gemini"));
  }
}

TEST_CASE("update gives Codex a command for Windows, and moves no hook", "[wiring]") {
  const Project project;
  project.succeed({"init", "--agent", "codex"});
  const Json command = stop_hook(project, ".codex/hooks.json")["command"];
  project.write(".codex/hooks.json",
                R"({"hooks":{"Stop":[{"hooks":[{"type":"command","timeout":10,"command":)" +
                    command.dump() + R"(}]},{"hooks":[{"type":"command","command":"mine"}]}]}})");
  CHECK_THAT(project.succeed({"update"}).out, contains("approve them again"));
  CHECK(stop_hook(project, ".codex/hooks.json")["command"] == command);
  CHECK(stop_hook(project, ".codex/hooks.json").has("commandWindows"));
}
