#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/locations.hpp"
#include "support/model.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <boost/asio/ip/tcp.hpp>

using namespace wolf;
using namespace wolf::test;

namespace {

using Link = boost::asio::ip::tcp::iostream;

struct Answer {
  int status = 0;
  std::string head;
  std::string body;

  Json json() const { return Json::parse(body); }
};

class Dashboard {
public:
  Dashboard() {
    project.init();
    start();
  }
  ~Dashboard() { stop(); }

  void start() {
    project.write("../address", "");
    server_.emplace(std::vector<std::string>{openwolf_path(), "dashboard", "--port", "0",
                                             "--no-open", "--json"},
                    project.root(), project.environment, "", project.scratch() + "/address");
    REQUIRE(eventually([&] { return project.read("../address").ends_with('\n'); }));
    port = Json::parse(project.read("../address"))["port"].integer();
    token = project.read(".wolf/dashboard-token");
  }

  void stop() {
    if (server_) {
      post("shutdown");
      CHECK(server_->wait().exit_code == 0);
      server_.reset();
    }
  }

  // A client library would mend the paths and headers that these tests need as they are.
  Link send(const std::string& bytes) const {
    Link link(boost::asio::ip::tcp::endpoint(boost::asio::ip::address_v4::loopback(),
                                             static_cast<uint16_t>(port)));
    REQUIRE((link << bytes << std::flush).good());
    return link;
  }

  Answer ask(const std::string& line, const std::string& headers,
             const std::string& body = "") const {
    Link link = send(text::format("{} HTTP/1.1\r\n{}\r\n{}", line, headers, body));
    const std::string all(std::istreambuf_iterator<char>(link), {});
    const size_t end = all.find("\r\n\r\n");
    return {std::stoi(all.substr(9, 3)), all.substr(0, end), all.substr(end + 4)};
  }

  std::string host() const { return text::format("Host: 127.0.0.1:{}\r\n", port); }
  std::string admitted() const { return host() + "X-OpenWolf-Token: " + token + "\r\n"; }
  Answer get(const std::string& route) const { return ask("GET /api/" + route, admitted()); }
  Answer post(const std::string& route, const std::string& body = "") const {
    return ask("POST /api/" + route,
               text::format("{}Content-Length: {}\r\n", admitted(), body.size()), body);
  }

  Project project{{{"src/a.js", source_text("Alpha", 60)},
                   {"src/deep/b.js", "export function beta() {}\n"},
                   {"src-old/c.js", "export const c = 1;\n"},
                   {"outside.md", "Not a note.\n"}}};
  int64_t port = 0;
  std::string token;

private:
  std::optional<Process> server_;
};

const std::string upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\n"
                            "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
                            "Sec-WebSocket-Version: 13\r\n";

std::string read_until(Link& link, std::string_view end) {
  std::string heard;
  for (char byte = 0; !heard.ends_with(end) && link.get(byte);) {
    heard += byte;
  }
  return heard;
}

} // namespace

TEST_CASE_METHOD(Dashboard, "the dashboard refuses a missing or wrong token", "[dashboard]") {
  CHECK(token.size() == 48);
  if (!platform::is_windows) {
    CHECK((platform::file_info(project.path(".wolf/dashboard-token"))->mode & 0777U) == 0600);
  }
  for (const std::string line : {"GET /api/rules", "GET /api/live", "POST /api/shutdown",
                                 "POST /api/ticket", "GET /api/designqc/capture/a.jpg"}) {
    CHECK(ask(line, host()).status == 401);
    CHECK(ask(line + "?token=", host()).status == 401);
    CHECK(ask(line + "?token=" + std::string(48, '0'), host() + upgrade).status == 401);
    CHECK(ask(line, host() + "X-OpenWolf-Token: " + token.substr(1) + "\r\n").status == 401);
  }
  CHECK(ask("GET /api/rules?token=" + token, host()).status == 200);
  CHECK(ask("GET /api/whoami", host()).body == R"({"service":"openwolf"})");
  CHECK_THAT(ask("GET /", host()).head, contains("Content-Security-Policy: default-src 'none'"));
}

TEST_CASE_METHOD(Dashboard, "the dashboard refuses a foreign host or origin", "[dashboard]") {
  const std::string route = "GET /api/rules?token=" + token;
  for (const std::string name :
       {"evil.example", "127.0.0.1.evil.example", "localhost:80@evil.example", "localhostx", ""}) {
    CHECK(ask(route, "Host: " + name + "\r\n").status == 403);
    CHECK(ask("GET /", "Host: " + name + "\r\n").status == 403);
  }
  for (const std::string origin : {"http://evil.example", "null", "http://127.0.0.1:1", ""}) {
    CHECK(ask(route, host() + "Origin: " + origin + "\r\n").status == 403);
    CHECK(ask("GET /api/live", admitted() + upgrade + "Origin: " + origin + "\r\n").status == 403);
  }
  CHECK(ask(route, "Host: LocalHost:9\r\nOrigin: http://localhost:9\r\n").status == 200);
}

TEST_CASE_METHOD(Dashboard, "no path of the dashboard leaves the notes", "[dashboard]") {
  for (const std::string route :
       {"../../etc/passwd", "%2e%2e/x", "designqc/capture/..%2Fdashboard-token",
        "document?name=../outside.md", "document?name=..%5Coutside.md", "tree?folder=..",
        "document?name=a.md%00", "native-memory/file?name=../x.md"}) {
    CHECK(get(route).status == 400);
  }
  project.write(".wolf/designqc-captures/real.jpg", "image");
  project.shell("cd .wolf; ln -s dashboard-token token.md; ln -s ../../address far.md; "
                "ln -s ../dashboard-token designqc-captures/link.jpg");
  for (const std::string& route : std::vector<std::string>{
           "document?name=dashboard-token", "document?name=config.toml", "document?name=token.md",
           "document?name=far.md", "document?name=" + project.path("outside.md"),
           "rules?project=" + project.scratch()}) {
    CHECK(get(route).status == 422);
  }
  CHECK(get("designqc/capture/link.jpg").status == 404);
  CHECK(get("designqc/capture/real.jpg").body == "image");
  CHECK(ask("GET /plugin.toml", host()).status == 404);
  CHECK(get("recall?query=..").status == 200);
}

TEST_CASE_METHOD(Dashboard, "the dashboard refuses odd requests and goes on", "[dashboard]") {
  CHECK(ask("POST /api/rules", admitted() + "Content-Length: 70000\r\n").status == 413);
  CHECK(ask("DELETE /api/rules", admitted()).status == 405);
  CHECK(ask("nonsense", "").status == 400);
  CHECK(get("rules/archive/c-000000").status == 404);
  CHECK(get("timeline?limit=many").status == 422);
  for (const std::string body :
       {"{", "[]", R"({"text":"A rule","forbid":"x("})", R"({"text":"A rule","dry_run":"x"})"}) {
    CHECK(post("rules", body).status == 422);
  }
  CHECK_THAT(post("modules/disable/privacy").body, contains("cannot be set for one project"));
  CHECK(get("rules").json().empty());
}

TEST_CASE_METHOD(Dashboard, "no route serves private text", "[dashboard][fault31]") {
  const std::string hidden = "Zebra <private>plum</private> stripes";
  for (const std::string name : {"STATUS.md", "memory.md", "activity.log", "proposals/p.md"}) {
    project.write(".wolf/" + name, hidden + "\n");
  }
  project.write(".wolf/cerebrum.md", "## Key Learnings\n- " + hidden + " in src/a.js\n");
  project.write(".wolf/suggestions.json", R"({"risks": [")" + hidden + "\"]}");
  project.write(".wolf/buglog.json", R"({"bugs": [{"error_message": ")" + hidden + "\"}]}");
  project.write("native/MEMORY.md", hidden);
  stop();
  project.environment["OPENWOLF_NATIVE_MEMORY_DIR"] = project.path("native");
  start();
  Conversation(project).start();
  Conversation(project).read(".wolf/STATUS.md");

  for (const std::string route :
       {"files", "rules", "bugs", "proposals", "timeline", "recall?query=zebra",
        "document?name=proposals/p.md", "native-memory/file?name=MEMORY.md"}) {
    CHECK_THAT(get(route).body, contains("Zebra") && !contains("plum"));
  }
}

TEST_CASE_METHOD(Dashboard, "a timeline pairs each call with what was told at it", "[dashboard]") {
  const std::string id =
      post("rules", R"({"text":"No eval","forbid":["eval("]})").json()["data"]["id"].string();
  const Conversation agent(project);
  const Told hint = agent.read("src/a.js", 2, 3);
  const Told denial = agent.write("src/new.js", "eval(1)\n");
  agent.write("src/new.js", "fine\n");

  const Json steps = get("timeline").json()["steps"];
  REQUIRE(steps.size() == 3);
  CHECK(steps.at(0)["told"].at(0)["text"] == hint.notes);
  CHECK(steps.at(1)["told"].at(0)["text"] == denial.denial);
  CHECK(steps.at(2)["told"].empty());
  CHECK(get("timeline?limit=1").json()["steps"] == Json::array({steps.at(2)}));
  CHECK(get("rules/firings").json()["rules"][id]["denied"] == 1);
  CHECK(get("rules/maturity").json()["entries"][id]["stable"] == false);
  CHECK(!project.exists(".wolf/kb-state.json"));
  CHECK(get("timeline?session=gone").status == 422);
}

TEST_CASE_METHOD(Dashboard, "each firing counts once, also in an older log", "[dashboard]") {
  const auto add = [&](const std::string& rule) {
    return post("rules", rule).json()["data"]["id"].string();
  };
  const std::string denies = add(R"({"text":"No eval","forbid":["eval("]})");
  const std::string warns = add(R"({"text":"Never use `alert(`","section":"do-not-repeat"})");
  const std::string shows = add(R"({"text":"src/a.js is loaded first"})");
  const auto counts = [&](const std::string& id) {
    const Json rule = get("rules/firings").json()["rules"][id];
    return std::vector{rule["denied"].integer(), rule["warned"].integer(), rule["shown"].integer()};
  };
  const Conversation agent(project, "old");
  agent.read("src/a.js");
  agent.write("src/new.js", "alert(1)\n");
  agent.write("src/new.js", "eval(1)\n");
  CHECK(counts(denies) == std::vector<int64_t>{1, 0, 0});
  CHECK(counts(warns) == std::vector<int64_t>{0, 1, 0});
  CHECK(counts(shows) == std::vector<int64_t>{0, 0, 1});

  const std::string log = ".git/openwolf/top/sessions/claude.old.log";
  project.write(log, text::replace_all(project.read(log), "forbidden by project rule", "against"));
  CHECK(counts(denies) == std::vector<int64_t>{1, 0, 0});

  // As 0.1.0 wrote it, without a record of the refusal.
  const std::string reworded =
      text::replace_all(project.read(log), "js is against", "js is forbidden by project rule");
  project.write(log, text::replace_all(reworded, "cerebrum.refused", "cerebrum.unknown"));
  CHECK(counts(denies) == std::vector<int64_t>{1, 0, 0});
  agent.write("src/new.js", "eval(2)\n");
  CHECK(counts(denies) == std::vector<int64_t>{2, 0, 0});
}

TEST_CASE_METHOD(Dashboard, "a timeline has each command, filtered", "[dashboard]") {
  const Conversation agent(project);
  agent.shell("grep -r 'PKey<Private>' src", "");
  agent.shell("psql postgres://app:devpass123@db", "");
  agent.shell("openwolf remember 'Zebra <private>plum'", "");
  agent.shell("echo zebra<private>plum" + std::string(5000, 's') + "</private>", "");

  const Json steps = get("timeline").json()["steps"];
  REQUIRE(steps.size() == 4);
  CHECK(steps.at(0)["command"] == "grep -r 'PKey<Private>' src");
  CHECK(steps.at(1)["command"] == "psql postgres://app:***@db");
  CHECK(steps.at(2)["command"] == "openwolf remember 'Zebra");
  CHECK(steps.at(3)["command"] == "echo zebra");

  post("modules/disable/ledger");
  CHECK(get("timeline").json()["net"].is_null());
}

TEST_CASE_METHOD(Dashboard, "the tree sums each folder and leaves no file out", "[dashboard]") {
  for (int number = 0; number < 320; ++number) {
    project.write(text::format("many/{}.txt", number), "word\n");
  }
  REQUIRE(post("scan").status == 200);
  REQUIRE(eventually([&] { return get("jobs").json()["scan"]["running"] == false; }));

  const Json source = get("tree?folder=src").json();
  CHECK(source["files"] == 2);
  CHECK(source["children"].at(0)["description"] == "Alpha");
  CHECK(source["children"].at(1)["path"] == "src/deep");
  CHECK(source["children"].at(1)["symbols"] == 1);
  const Json many = get("tree?folder=many/").json();
  CHECK(many["children"].size() == 300);
  CHECK(many["rest"]["files"] == 20);
}

TEST_CASE_METHOD(Dashboard, "a listener hears of a change and then reads it", "[dashboard]") {
  Link link = send("GET /api/live HTTP/1.1\r\n" + admitted() + upgrade + "\r\n");
  REQUIRE_THAT(read_until(link, "\r\n\r\n"), contains("101"));
  CHECK(get("rules").json().empty());

  project.succeed({"remember", "Zebras first"});

  CHECK_THAT(read_until(link, "\"rules\""), contains("stale"));
  CHECK(eventually([&] { return get("rules").json().size() == 1; }));
}

TEST_CASE_METHOD(Dashboard, "a project that is gone leaves the dashboard usable", "[dashboard]") {
  project.shell("mv .wolf ../.wolf"); // Now the folder above it is a project.

  CHECK_THAT(post("rules", R"({"text":"Zebras first"})").body, contains("is gone"));
  CHECK(get("projects").json().at(0)["missing"] == true);
  Link link = send("GET /api/live HTTP/1.1\r\n" + admitted() + upgrade + "\r\n");
  REQUIRE_THAT(read_until(link, "\r\n\r\n"), contains("101"));

  project.shell("mv ../.wolf .wolf");
  CHECK_THAT(read_until(link, "\"bugs\""), contains("stale"));
  CHECK(get("rules").json().empty());
}

TEST_CASE_METHOD(Dashboard, "a panel names the module that it lacks", "[dashboard]") {
  post("modules/disable/bugs");

  CHECK_THAT(get("bugs").body, contains("openwolf modules enable bugs"));
}

TEST_CASE_METHOD(Dashboard, "a second start joins the first and opens a ticket", "[dashboard]") {
  project.write("../tools/xdg-open", "#!/bin/sh\necho \"$1\" > ../opened\n");
  project.shell("chmod +x ../tools/xdg-open");
  project.environment["PATH"] = project.scratch() + "/tools";

  CHECK_THAT(project.succeed({"dashboard"}).out, contains(token));

  REQUIRE(eventually(
      [&] { return project.exists("../opened") && project.read("../opened").ends_with('\n'); }));
  const std::string opened(text::trim(project.read("../opened")));
  CHECK_THAT(opened, !contains(token));
  const auto trade = [&] {
    return ask("POST /api/ticket", host() + "Content-Length: 48\r\n",
               opened.substr(opened.find('=') + 1));
  };
  CHECK(trade().json()["token"] == token);
  CHECK(trade().status == 401);

  const Project other;
  other.init();
  CHECK_THAT(other.run({"dashboard", "--no-open", "--port", std::to_string(port)}).err,
             contains("choose another"));
  const std::string old = token;
  stop();
  project.write(".wolf/dashboard-token", old);
  start();
  CHECK(token != old);
}
