// What needs no browser. tests/agents/designqc.test.mjs has the rest.
#include "support/catch.hpp"
#include "support/http_server.hpp"
#include "support/locations.hpp"
#include "support/project.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/paths.hpp"

namespace wolf::test {
namespace {

struct Site {
  Site() {
    project.init();
    project.write(".wolf/designqc-captures/old.jpg", "old");
    project.environment["TMPDIR"] = project.scratch() + "/tmp";
    project.environment["PATH"] = project.home() + ":" + project.environment["PATH"];
    platform::make_folders(project.environment["TMPDIR"]);
    // No test may look at the usual ports, where a developer's own servers are.
    project.write(".wolf/config.toml", "[designqc]\nports = []\n");
    program("google-chrome", "echo 'no display' >&2");
  }

  void program(const std::string& name, const std::string& script) const {
    project.write(project.home() + "/" + name, "#!/bin/sh\n" + script + "\n");
    project.shell("chmod +x ~/" + name);
  }

  void dev_script(const std::string& script) const {
    project.write("package.json", R"({"scripts": {"dev": "x"}})");
    program("npm", script);
  }

  bool left_nothing() const { return platform::list_folder(project.scratch() + "/tmp").empty(); }

  std::string failure(std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.begin(), "designqc");
    const Run run = project.run(arguments);
    CHECK(run.exit_code == 1);
    CHECK(project.read(".wolf/designqc-captures/old.jpg") == "old");
    CHECK(left_nothing());
    return run.err;
  }

  Project project;
};

TEST_CASE_METHOD(Site, "designqc says how to get a browser and lets no project choose one",
                 "[designqc]") {
  project.succeed({"config", "set", "--global", "designqc.chrome_path", "bin/chrome"});
  project.write("bin/chrome", "");
  CHECK_THAT(failure(), contains("neither the full path"));
#ifdef __linux__
  project.remove(project.home() + "/.openwolf/config.toml");
  project.write(".wolf/config.toml", "[designqc]\nports = []\nchrome_path = '/bin/sh'\n");
  project.write(".wolf/config.json", R"({"openwolf": {"designqc": {"chrome_path": "/bin/sh"}}})");
  project.environment["PATH"] = project.path("nothing");
  CHECK_THAT(failure(), contains("no Chrome, Chromium or Edge") && contains("--global"));
#endif
}

TEST_CASE_METHOD(Site, "a browser that ends is quoted", "[designqc]") {
  const HttpServer server([](const HttpRequest&) { return HttpReply{}; });
  CHECK_THAT(failure({"--url", server.url()}), contains("ended early") && contains("no display"));
}

TEST_CASE_METHOD(Site, "without a server the deployed address is only mentioned", "[designqc]") {
  project.write("package.json", R"({"homepage": "https://shop.invalid/?key=1"})");
  CHECK_THAT(failure(), contains("no dev server") && contains("--url") &&
                            contains("package.json names https://shop.invalid/,"));
  project.write("package.json", "{");
  CHECK_THAT(failure(), contains("package.json: ") && contains("correct it"));
}

TEST_CASE_METHOD(Site, "a dev server that fails or never listens is quoted", "[designqc]") {
  dev_script("echo \"$@: vite not found\"; exit 1");
  CHECK_THAT(failure(), contains("`npm run dev` ended") && contains("run dev: vite not found"));

  project.succeed({"config", "set", "designqc.server_timeout_seconds", "1"});
  dev_script("trap '' TERM; sleep 600 & echo $! > child; wait");
  CHECK_THAT(failure(), contains("served nothing within 1 s"));
  CHECK(project.shell("kill -0 $(cat child)").exit_code != 0);
}

TEST_CASE_METHOD(Site, "a killed run leaves no dev server behind", "[designqc]") {
  dev_script("sleep 600 & echo $! > new; mv new child; wait");
  Process run = project.start({"designqc"});
  for (int tries = 0; tries < 3000 && !project.exists("child"); ++tries) {
    platform::sleep_ms(10);
  }
  run.kill();
  run.wait();
  for (int tries = 0; tries < 3000 && !left_nothing(); ++tries) {
    platform::sleep_ms(10);
  }
  REQUIRE(project.exists("child"));
  CHECK(left_nothing());
  CHECK(project.shell("kill -0 $(cat child)").exit_code != 0);
}

TEST_CASE_METHOD(Site, "designqc refuses a second run and wrong arguments", "[designqc]") {
  CHECK_THAT(failure({"--quality", "0"}), contains("from 1 to 100"));
  CHECK_THAT(failure({"--url", "file:///nothing"}), contains("must start with http"));
  const platform::FileLock first(project.path(".wolf/state/designqc.lock"), 0);
  CHECK_THAT(failure(), contains("another `openwolf designqc` is running"));
}

TEST_CASE_METHOD(Site, "a link in place of the captures is not followed", "[designqc]") {
  project.shell("mv .wolf/designqc-captures photos && ln -s ../photos .wolf/designqc-captures");
  CHECK_THAT(failure(), contains("is a link"));
}

TEST_CASE_METHOD(Site, "the report service names no file outside the captures", "[designqc]") {
  // A copy of the module that offers the service as a tool.
  const std::string copy = project.home() + "/.openwolf/plugins/designqc";
  for (const auto& [name, bytes] : project.snapshot(build_path("lib/openwolf/designqc"))) {
    project.write(copy + "/" + std::string(platform::file_name_of(name)), bytes);
  }
  project.write(copy + "/plugin.toml",
                project.read(copy + "/plugin.toml") +
                    "[[tools]]\nname = 'report'\ndescription = 'a'\ncall = 'designqc.report'\n");
  const auto report = [&] {
    const std::string call =
        R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"report"}})";
    return project.run({"mcp"}, call + "\n").json()["result"]["content"].at(0)["text"].string();
  };
  CHECK(Json::parse(report()) == Json::parse(R"({"captures": []})"));

  project.write(".wolf/designqc-report.json", R"({"captured_at": "then", "total_size_kb": 3,
    "estimated_tokens": 2500, "captures": [{"file": "../../a.jpg", "viewport": "v", "route": "/"},
    {"file": "../dashboard-token"}]})");
  CHECK(Json::parse(report()) == Json::parse(R"({"captured_at": "then", "total_size_kb": 3,
    "estimated_tokens": 2500, "captures": [{"file": "a.jpg", "viewport": "v", "route": "/"}]})"));

  project.write(".wolf/designqc-report.json", "{");
  CHECK_THAT(report(), contains("writes a new one"));
}

TEST_CASE("the older tool's viewports and limit carry over", "[designqc]") {
  const Project project(Project::Files{{".wolf/config.json", R"({"openwolf": {"designqc": {
    "max_screenshots": 9, "chrome_path": null, "viewports": [
    {"name": "desktop", "width": 1440, "height": 900},
    {"name": "tablet", "width": 768, "height": 1024}]}}})"}});
  project.init();
  CHECK_THAT(project.read(".wolf/config.toml"), contains("max_screenshots = 9") &&
                                                    contains("desktop=1440x900") &&
                                                    contains("tablet=768x1024"));
}

TEST_CASE("a shipped skill is added on request and an edit of it is kept", "[skills]") {
  const Project project;
  const std::string own = project.home() + "/.claude/skills/reframe/SKILL.md";
  const std::string shared = project.home() + "/.agents/skills/reframe/SKILL.md";
  project.write(project.home() + "/.codex/config.toml", "");
  project.init();
  CHECK_THAT(project.succeed({"skills"}).out, contains("openwolf skills add reframe"));
  CHECK_THAT(project.succeed({"skills", "show", "reframe"}).out, contains("`@heroui/react`"));
  CHECK_THAT(project.run({"skills", "add", "nothing"}).err, contains("comes with: reframe"));
  project.succeed({"skills", "add", "reframe", "--dry-run"});
  CHECK(!project.exists(own));

  project.succeed({"skills", "add", "reframe"});
  CHECK_THAT(project.read(own), contains("description: \"Use when choosing"));
  CHECK(project.read(shared) == project.read(own));

  project.write(own, "Mine\n");
  project.succeed({"skills", "archive", "reframe"});
  CHECK_THAT(project.succeed({"skills", "add", "reframe"}).out, contains("left as it is"));
  project.succeed({"uninstall", "--global", "--dry-run"});
  CHECK(project.exists(shared));
  project.succeed({"uninstall", "--global"});
  CHECK(!project.exists(shared));
  CHECK(project.read(own) == "Mine\n");
}

} // namespace
} // namespace wolf::test
