#include "support/catch.hpp"
#include "support/project.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string launch = " openwolf mcp";
const std::vector<std::string> agents = {"claude", "codex", "gemini", "opencode"};
const std::vector<std::string> in_project = {".mcp.json", ".codex/config.toml",
                                             ".gemini/settings.json", ".opencode/opencode.json"};
const std::vector<std::string> in_home = {".claude.json", ".codex/config.toml",
                                          ".gemini/settings.json",
                                          ".config/opencode/opencode.json"};
const std::vector<std::string> users_settings = {
    "{\r\n\t\"mcpServers\": {\"db\": {\"command\": \"db\"}}\r\n}",
    "# Mine\r\nmodel = 'o'\r\n\r\n[mcp_servers.db]\r\ncommand = \"db\" # local",
    "{\n  // Mine\n  \"mcpServers\": { }\n}\n", "{ \"theme\": \"dark\", }"};

Project::Files settings_of(const Project& project, const std::string& folder) {
  Project::Files files = project.snapshot(folder);
  std::erase_if(files, [](const auto& file) {
    return text::contains(file.first, ".wolf/") || text::contains(file.first, ".openwolf/");
  });
  return files;
}

std::string problems(const Project& project) {
  return project.run({"status", "--json"}).json()["problems"].dump();
}

} // namespace

TEST_CASE("the server is registered with each agent and comes out byte for byte", "[mcp][wiring]") {
  const bool global = GENERATE(false, true);
  const bool used = GENERATE(false, true);
  const bool server_first = GENERATE(false, true);
  const Project project;
  const std::string folder = (global ? project.home() : project.root()) + "/";
  const std::vector<std::string>& files = global ? in_home : in_project;
  const auto run = [&](std::vector<std::string> words) {
    words.insert(words.end(), global ? 1 : 0, "--global");
    project.succeed(words);
  };
  for (size_t index = 0; used && index < files.size(); ++index) {
    project.write(folder + files[index], users_settings[index]);
  }
  const Project::Files before = settings_of(project, folder);

  run({"init", "--agent", "all"});
  for (const std::string& file : files) {
    CHECK_THAT(project.read(folder + file),
               contains(launch) && !contains(project.scratch()) && !contains("trust"));
  }
  if (server_first) {
    run({"adapters", "disable", "mcp"});
    run({"init"});
    for (const auto& [file, content] : settings_of(project, folder)) {
      CHECK_THAT(content, !contains(launch));
    }
  }
  for (const std::string agent :
       {"claude", "codex", "copilot", "cursor", "gemini", "opencode", "qwen", "vscode"}) {
    run({"adapters", "disable", agent});
  }
  CHECK(settings_of(project, folder) == before);
}

TEST_CASE("a new file in which the agent will keep keys is for its owner alone", "[mcp][wiring]") {
  const Project project;
  project.succeed({"init", "--global", "--agent", "claude"});
  CHECK(project.shell("ls -l ~/.claude.json").out.starts_with("-rw-------"));
}

TEST_CASE("status sees a missing server unless it is disabled", "[mcp][wiring]") {
  const Project project;
  project.init();
  CHECK(problems(project) == "[]");
  project.remove(".mcp.json");
  CHECK_THAT(problems(project), contains(".mcp.json") && contains("adapters enable mcp"));
  project.succeed({"adapters", "disable", "mcp"});
  CHECK(problems(project) == "[]");
  CHECK_THAT(project.succeed({"adapters", "enable", "mcp"}).out, contains("asks you"));
  CHECK_THAT(project.read(".mcp.json"), contains(launch));
  CHECK(problems(project) == "[]");
}

TEST_CASE("the user's own entry for the server stays theirs", "[mcp][wiring]") {
  const Project::Files own = {
      {".mcp.json", R"({"mcpServers": {"openwolf": {"command": "openwolf", "args": ["mcp"]}}})"},
      {".codex/config.toml", "mcp_servers.openwolf = { command = 'openwolf', args = ['mcp'] }\n"}};
  const Project project(own);
  project.succeed({"init", "--agent", "claude", "codex"});
  project.succeed({"adapters", "disable", "mcp"});
  for (const auto& [file, content] : own) {
    CHECK(project.read(file) == content);
  }
}

TEST_CASE("the server's table goes with its subtables and leaves what follows", "[mcp][wiring]") {
  const Project project;
  project.succeed({"init", "--agent", "codex"});
  const std::string file = ".codex/config.toml";
  const std::string tuned = project.read(file) +
                            "startup_timeout_sec = 20\n\n# Mine\n[other]\na = 1\n\n" +
                            "[mcp_servers.openwolf.env]\nLANG = \"C\"\n";
  project.write(file, tuned);
  project.succeed({"init"});
  CHECK(project.read(file) == tuned);
  project.succeed({"adapters", "disable", "mcp"});
  CHECK(text::trim(project.read(file)) == "# Mine\n[other]\na = 1");
}

TEST_CASE("any way of writing the TOML servers takes ours and gives it back", "[mcp][wiring]") {
  const std::string before =
      GENERATE("mcp_servers = { db = { command = 'db' } }\n", "mcp_servers.db.command = 'db'\n",
               "[mcp_servers]\n", "\xEF\xBB\xBF", "note = '''\n[mcp_servers.openwolf]\n'''\n");
  const Project project(Project::Files{{".codex/config.toml", before}});
  project.succeed({"init", "--agent", "codex"});
  CHECK_THAT(project.read(".codex/config.toml"), contains(launch));
  CHECK_THAT(problems(project), !contains("config.toml"));
  project.succeed({"adapters", "disable", "mcp"});
  CHECK(project.read(".codex/config.toml") == before);
}

TEST_CASE("a list of servers that does not parse stops init and stays as it is", "[mcp][wiring]") {
  const Project::Files before =
      GENERATE(Project::Files{{".mcp.json", "{\"mcpServers\": []}"}},
               Project::Files{{".mcp.json", "{"}}, Project::Files{{".codex/config.toml", "a = ["}},
               Project::Files{{".codex/config.toml", "mcp_servers = 1"}});
  const Project project(before);
  const Run run = project.run({"init", "--agent", "claude", "codex"});
  CHECK(run.exit_code == 1);
  CHECK_THAT(run.err, contains(before.begin()->first + ": line 1"));
  CHECK(project.snapshot() == before);
}
