#include "support/catch.hpp"
#include "support/locations.hpp"
#include "support/model.hpp"
#include "util/platform/roots.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string notes =
    "## User Preferences\n- I like my commit messages in the imperative mood.\n"
    "## Key Learnings\n### Queues\n- The **zebra** queue drops 连接池超时 jobs "
    "<private>plum</private> after ninety seconds.\n"
    "- Too short.\n";

class Workspace {
public:
  Workspace()
      : server_({openwolf_path(), "workspace", "serve", "--port", "0"}, host.root(),
                host.environment, "", host.path("url")) {
    REQUIRE(eventually([&] { return host.exists("url") && host.read("url").ends_with('\n'); }));
    const std::string line = host.read("url");
    url = text::trim(line.substr(line.find("http")));
  }
  ~Workspace() {
    server_.kill();
    server_.wait();
  }

  std::string token(std::vector<std::string> words) const {
    words.insert(words.begin(), {"workspace", "token"});
    return std::string(text::trim(host.succeed(words).out));
  }

  Project host;
  std::string url;

private:
  Process server_;
};

} // namespace

TEST_CASE_METHOD(Workspace, "a push waits for approval and is then found from another project",
                 "[team]") {
  const Project first(Project::Files{{".wolf/cerebrum.md", notes}});
  const Project second;
  first.init();
  second.init();
  first.succeed({"bug", "log", "Zebra crash", "--fix", "Feed it"});
  CHECK(first.run({"push"}).exit_code == 1);
  CHECK_THAT(first.run({"link", "--url", url, "--token", "owp_wrong"}).err,
             contains("refuses the token"));
  CHECK(!first.exists(".wolf/remote-token"));
  CHECK(
      first.run({"link", "--url", url + "/", "--token", "-"}, token({"writer"}) + "\n").exit_code ==
      0);
  second.succeed({"link", "--url", url, "--token", token({"reader", "--read-only"})});
  if (!platform::is_windows) {
    CHECK((platform::file_info(first.path(".wolf/remote-token"))->mode & 0777U) == 0600);
  }

  first.succeed({"link", "--project", "zoo"});
  CHECK(first.succeed({"link", "--token", token({"writer"}), "--json"}).json()["project"] == "zoo");
  CHECK_THAT(first.run({"push", "--limit", "0"}).err, contains("from 1 up"));
  CHECK(first.succeed({"push", "--json"}).json()["inserted"] == 2);
  CHECK(first.succeed({"push", "--json"}).json()["candidates"].empty());
  const auto found = [&](const char* query) {
    return second.succeed({"recall", query, "--team", "--json"}).json()["team"];
  };
  CHECK(found("zebras").empty());
  const Json pending = host.succeed({"workspace", "pending", "--json"}).json()["entries"];
  host.succeed({"workspace", "approve", pending.at(0)["cite"].string()});
  host.succeed({"workspace", "reject", "--all"});

  REQUIRE(found("zebras \" OR & #").size() == 1);
  CHECK(found("连接池").size() == 1);
  CHECK_THAT(second.succeed({"recall", "--id", found("zebra").at(0)["id"].string()}).out,
             contains("ninety seconds"));
  second.succeed({"bug", "log", "Other crash", "--fix", "Mend it"});
  CHECK_THAT(second.run({"push"}).err, contains("read-only"));
  host.succeed({"workspace", "token", "reader", "--revoke"});
  CHECK_THAT(second.succeed({"recall", "crash", "--team", "--json"}).json()["team_error"].string(),
             contains("refuses the token"));
  CHECK_THAT(first.shell("git status --porcelain -uall").out, !contains("remote-"));
}

TEST_CASE("only what is asked for is sent and none of it is private", "[team][fault31][fault36]") {
  const Project project(Project::Files{
      {".wolf/cerebrum.md", notes},
      {".wolf/buglog.json",
       R"([{"error_message": "Crash <private>pear", "root_cause": "fig</private>", "fix": "Mend", "file": "<private>kiwi</private>"}])"}});
  Model server(project);
  project.init();
  project.write(".wolf/remote-token",
                Json::object({{"token", "owp_from_a_clone"}, {"base_url", server.url()}}).dump());
  CHECK_THAT(project.run({"push"}).err, contains("not linked"));
  project.succeed({"link", "--url", server.url(), "--token", "owp_mine"});
  project.succeed({"recall", "zebra"});
  project.run({"recall", "--id", "c-000000"});
  project.succeed({"push", "--dry-run"});
  REQUIRE(server.requests().size() == 1);

  server.script({{500, "down"}, {200, "{}"}});
  CHECK(project.run({"push"}).exit_code == 1);
  project.succeed({"push"});
  project.succeed({"recall", "zebra <private>plum</private>", "--team"});

  const Json sent = Json::parse(server.requests()[2].body)["candidates"];
  CHECK(sent.size() == 2);
  CHECK(sent.at(0)["tags"] == Json::array({"openwolf", "key-learning"}));
  for (const auto& [head, body] : server.requests()) {
    CHECK_THAT(head + body, contains("Bearer owp_mine") && !contains("plum") && !contains("pear") &&
                                !contains("fig") && !contains("kiwi") && !contains("imperative"));
  }
}

TEST_CASE_METHOD(Workspace, "a replaced note takes the place of the one that was pushed",
                 "[team]") {
  const Project project;
  project.init();
  project.succeed({"link", "--url", url, "--token", token({"writer"})});
  std::vector<std::string> replace;
  for (const char* words : {"The staging pgbouncer listens on port 6432", "Pgbouncer: 7000",
                            "The staging pgbouncer listens on port 6432"}) {
    std::vector<std::string> command = {"remember", words, "--json"};
    command.insert(command.end(), replace.begin(), replace.end());
    replace = {"--replace", project.succeed(command).json()["id"].string()};
    project.succeed({"push"});
    host.succeed({"workspace", "approve", "--all"});

    const Json found = project.succeed({"recall", "pgbouncer", "--team", "--json"}).json()["team"];
    REQUIRE(found.size() == 1);
    CHECK_THAT(found.at(0)["body"].string(), contains(words));
  }
}
