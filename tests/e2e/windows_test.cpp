// What only Windows has: drive letters, backslashes, names in any letter case, and PowerShell.
#ifdef _WIN32
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/locations.hpp"
#include "util/platform/descriptors.hpp"
#include "util/text/strings.hpp"

#include <fstream>

using namespace wolf;
using namespace wolf::test;

namespace {

struct OnWindows {
  OnWindows() {
    project.init();
    project.succeed({"remember", "No eval", "--forbid", "eval(", "--in", "src/**"});
    project.succeed({"remember", "Generated", "--protect", "gen/**"});
    project.succeed({"remember", "Never force", "--forbid-command", "git push --force"});
  }

  Told before(const std::string& tool, const Json& input) const {
    return agent.send(agent.tool_payload("PreToolUse", tool, input));
  }
  Told before_write(const std::string& path, const std::string& content) const {
    return before("Write", Json::object({{"file_path", path}, {"content", content}}));
  }
  Told before_command(const std::string& line) const {
    return before("PowerShell", Json::object({{"command", line}}));
  }
  std::string backslashed(const std::string& relative) const {
    return text::replace_all(project.path(relative), "/", "\\");
  }

  Project project{{{"src/Größe.js", "export function größe() {}\n"}, {"gen/api.js", "x\n"}},
                  "my café 店"};
  Conversation agent{project};
};

} // namespace

TEST_CASE_METHOD(OnWindows, "a rule holds however Windows spells the path", "[windows]") {
  const std::string path = backslashed("src/Größe.js");
  for (const std::string& spelling :
       {path, text::lower(path), "\\\\?\\" + path, backslashed("SRC/new.js"),
        backslashed("gen/../src/new.js"), std::string("src\\new.js")}) {
    CAPTURE(spelling);
    CHECK_THAT(before_write(spelling, "eval(x)").denial, contains("No eval"));
  }
  CHECK_THAT(before_write(backslashed("GEN/API.JS"), "y").denial, contains("Generated"));
  CHECK_FALSE(before_write(backslashed("docs/a.js"), "eval(x)").denied());
}

TEST_CASE_METHOD(OnWindows, "rules hold in PowerShell", "[windows]") {
  CHECK_THAT(before_command("cd src; & git.exe push `\n --force").denial, contains("Never force"));
  CHECK_THAT(before_command("Remove-Item -Recurse .\\gen").denial, contains("Generated"));
  CHECK_THAT(before_command("Set-Content src\\a.js 'eval(x)'").denial, contains("No eval"));
  CHECK_FALSE(before_command("Write-Output 'git push --force'").denied());
  CHECK_FALSE(before_command("Get-Content gen\\api.js").denied());
}

TEST_CASE_METHOD(OnWindows, "PowerShell is not let at private text", "[windows]") {
  project.write(".wolf/STATUS.md", "# Status\n<private>plum</private>\n");

  CHECK(before_command("Get-Content .wolf\\status.MD").denied());
}

TEST_CASE_METHOD(OnWindows, "a .wolf written on Windows holds nothing of Windows", "[windows]") {
  agent.start();
  agent.write(backslashed("src/deep/new.js"), "// New\n");
  agent.stop();

  CHECK_THAT(project.succeed({"find", "größe"}).out, contains("src/Größe.js:1"));
  CHECK_THAT(project.read(".wolf/memory.md"), contains("src/deep/new.js"));
  for (const char* name : {"anatomy.md", "cerebrum.md", "memory.md", "config.toml"}) {
    CHECK_THAT(project.read(std::string(".wolf/") + name), !contains("\r") && !contains("src\\"));
  }
}

TEST_CASE_METHOD(OnWindows, "a note that another program has open is replaced or left whole",
                 "[windows]") {
  const std::string notes = project.read(".wolf/cerebrum.md");
  {
    const std::ifstream holder(project.path(".wolf/cerebrum.md")); // It allows no renaming.
    REQUIRE(holder.is_open());
    const Run run = project.run({"remember", "Zebras"});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.err, contains("cerebrum.md"));
    CHECK(project.read(".wolf/cerebrum.md") == notes);
  }
  const platform::Descriptor editor = platform::open_log(project.path(".wolf/cerebrum.md"));
  project.succeed({"remember", "Zebras"});
  CHECK_THAT(project.read(".wolf/cerebrum.md"), contains("Zebras") && contains("No eval"));
}

TEST_CASE_METHOD(OnWindows, "the MCP entry starts the server through cmd", "[windows]") {
  const Json entry = Json::parse(project.read(".mcp.json"))["mcpServers"]["openwolf"];
  std::vector<std::string> command = entry["args"].strings();
  command.insert(command.begin(), "C:/windows/system32/" + entry["command"].string() + ".exe");
  project.environment["PATH"] = build_path("bin") + ";/usr/bin:/bin";

  const Run run = Process(command, project.root(), project.environment,
                          R"({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})")
                      .wait();

  CHECK_THAT(run.out, contains("openwolf_find"));
  CHECK(entry == Json::parse(project.read(source_path("packaging/windows-server.json"))));
}
#endif
