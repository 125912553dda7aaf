#include "support/catch.hpp"
#include "support/generate.hpp"
#include "support/plugins.hpp"
#include "support/project.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

using namespace wolf;
using namespace wolf::test;

namespace {

using Words = std::vector<std::string>;

std::string request(const std::string& method, const std::string& params = "{}") {
  return R"({"jsonrpc": "2.0", "id": 7, "method": ")" + method + R"(", "params": )" + params +
         "}\n";
}

std::string call(const std::string& tool, const std::string& arguments = "{}") {
  return request("tools/call", R"({"name": ")" + tool + R"(", "arguments": )" + arguments + "}");
}

std::string stateless(const std::string& revision) {
  return R"({"_meta": {"io.modelcontextprotocol/clientCapabilities": {}, )"
         R"("io.modelcontextprotocol/protocolVersion": ")" +
         revision + "\"}}";
}

std::vector<Json> replies(const Project& project, const std::string& input, Words options = {},
                          const std::string& folder = "") {
  options.insert(options.begin(), "mcp");
  const Run run = project.run(options, input, folder);
  REQUIRE(run.exit_code == 0);
  std::vector<Json> parsed;
  for (const std::string_view line : text::lines(run.out)) {
    parsed.push_back(Json::parse(line));
  }
  return parsed;
}

Json result_of(const Project& project, const std::string& input, const Words& options = {}) {
  return replies(project, input, options).at(0)["result"];
}

std::string text_of(const Json& result) { return result["content"].at(0)["text"].string(); }

Words tool_names(const Project& project, const Words& options = {}) {
  Words names;
  for (const Json& tool : result_of(project, request("tools/list"), options)["tools"].items()) {
    names.push_back(tool["name"].string());
  }
  return names;
}

void add_tool(const Project& project, const std::string& does, const std::string& declaration) {
  add_plugin(project, "third", "does = \"" + does + "\"");
  const std::string manifest = project.home() + "/.openwolf/plugins/third/plugin.toml";
  project.write(manifest, project.read(manifest) + "[[tools]]\n" + declaration);
}

const std::string echo_tool = R"(
name = "third_echo"
description = "Gives its arguments back."
call = "status"
arguments = [
  { name = "word", required = true },
  { name = "max-count", type = "integer", default = 3 },
  { name = "loud", type = "flag" },
  { name = "sides", type = "list", choices = ["left", "right"] },
])";

} // namespace

TEST_CASE("the handshake agrees on a revision that both sides know", "[mcp]") {
  const Project project;
  project.init();
  const auto agreed = [&](const std::string& asked) {
    return result_of(project, request("initialize", R"({"protocolVersion": ")" + asked + "\"}"));
  };
  CHECK(agreed("2025-06-18")["protocolVersion"] == "2025-06-18");
  CHECK(agreed("2026-07-28")["protocolVersion"] == "2025-11-25");
  const Json result = agreed("1999-01-01");
  CHECK(result["protocolVersion"] == "2025-11-25");
  CHECK(result["serverInfo"]["name"] == "openwolf");
  CHECK(result["capabilities"]["tools"].is_object());
  CHECK(result["instructions"].is_string());
}

TEST_CASE("a stateless request needs no handshake but a known revision", "[mcp]") {
  const Project project;
  project.init();
  const std::vector<Json> got =
      replies(project, request("server/discover", stateless("2026-07-28")) +
                           request("tools/list", stateless("2026-07-28")) +
                           request("tools/list", stateless("2031-01-01")));
  CHECK(got.at(0)["result"]["supportedVersions"].at(0) == "2026-07-28");
  CHECK(got.at(1)["result"]["resultType"] == "complete");
  CHECK(got.at(1)["result"]["cacheScope"] == "private");
  CHECK(got.at(2)["error"]["code"] == -32022);
  CHECK(got.at(2)["error"]["data"]["requested"] == "2031-01-01");
}

TEST_CASE("a bad message gets an error and the server lives on", "[mcp]") {
  const Project project;
  const auto [message, code] = GENERATE(Catch::Generators::table<std::string, int>({
      {"{\"jsonrpc\": \n", -32700},
      {repeated("[", 5000) + "\n", -32700},
      {"[]\n", -32600},
      {"{\"id\": 1, \"method\": \"ping\"}\n", -32600},
      {"{\"jsonrpc\": \"2.0\", \"id\": null, \"method\": \"ping\"}\n", -32600},
      {request("ping", '"' + repeated("long", 800'000) + '"'), -32600},
      {request("resources/list"), -32601},
      {request("tools/list", "3"), -32602},
      {call("no_such_tool"), -32602},
      {call("openwolf_find", "[]"), -32602},
  }));
  const std::vector<Json> got = replies(project, message + request("ping"));
  REQUIRE(got.size() == 2);
  CHECK(got[0]["error"]["code"] == code);
  CHECK(got[1]["result"] == Json::object());
}

TEST_CASE("each line of a jumble gets one answer at most", "[mcp]") {
  const Project project;
  std::mt19937 random(5);
  std::string input;
  for (int line = 0; line < 500; ++line) {
    input += mixture(random,
                     {"{", "}", R"("jsonrpc":"2.0",)", R"("id":1,)", R"("method":"tools/call")",
                      ",", R"("params":)", "\xFF", std::string(1, '\0'), "\\ud800", "\r", "null"},
                     7) +
             "\n";
  }
  const std::vector<Json> got = replies(project, input + request("ping"));
  CHECK(got.size() <= 501);
  CHECK(got.back()["id"] == 7);
}

TEST_CASE("notifications and blank lines get no answer and line ends may vary", "[mcp]") {
  const Project project;
  const std::string ping(text::trim(request("ping")));
  const std::string notification = R"({"jsonrpc": "2.0", "method": "notifications/cancelled"})";
  CHECK(replies(project, "\xEF\xBB\xBF" + ping + "\r\n\r\n" + notification + "\n" + ping).size() ==
        2);
}

TEST_CASE("tools remember and find and never show private text", "[mcp][fault31]") {
  const Project project(
      Project::Files{{"tax.js", "export function addTax(net) { return net; }\n"}});
  project.init();
  project.write(".wolf/STATUS.md", "# Status\n\nShipping <PRIVATE>vault-phrase</private> soon\n");
  const std::vector<Json> got = replies(
      project, call("openwolf_remember", R"({"text": "No eval", "forbid": ["eval("]})") +
                   call("openwolf_resume") + call("openwolf_find", R"({"query": "addTax"})"));
  CHECK_THAT(text_of(got.at(1)["result"]),
             contains("No eval") && contains("Shipping") && !contains("vault-phrase"));
  CHECK_THAT(text_of(got.at(2)["result"]), contains("tax.js:1"));
}

TEST_CASE("the model can add each kind of rule", "[mcp]") {
  const Project project;
  project.init();
  replies(project,
          call("openwolf_remember", R"({"text": "A", "protect": ["gen/"]})") +
              call("openwolf_remember", R"({"text": "B", "in": ["*.vue"]})") +
              call("openwolf_remember", R"({"text": "C", "after": ["*.c"], "run": ["make"]})"));
  CHECK_THAT(project.read(".wolf/cerebrum.md"), contains("A\n  protect: `gen/`") &&
                                                    contains("B\n  in: `*.vue`") &&
                                                    contains("C\n  after: `*.c`\n  run: `make`"));
}

TEST_CASE("a rule that would not work as it was asked for is refused", "[mcp]") {
  const Project project;
  project.init();
  for (const char* check :
       {R"("forbid_regex": ["a+"])", R"("forbid_command": ["a"], "in": ["src/"])",
        R"("after": ["src/"])", R"("forbid": [""])"}) {
    const std::string arguments = std::string(R"({"text": "No walruses", )") + check + "}";
    CHECK(result_of(project, call("openwolf_remember", arguments))["isError"] == true);
  }
  CHECK(project.wolf_files_holding("walruses").empty());
}

TEST_CASE("a tool names its source and any damage to it", "[mcp][fault34]") {
  const Project project;
  project.init();
  project.write(".wolf/buglog.json", R"([{"error_message": "Queue stalls", "fix": "Run x.sh)");
  for (const Json& reply :
       replies(project, call("openwolf_recall", R"({"query": "queue"})") +
                            call("openwolf_bug", R"({"action": "search", "term": "queue"})"))) {
    CHECK_THAT(text_of(reply["result"]), contains("From the project's") && contains("Run x.sh") &&
                                             contains("buglog.json is damaged"));
  }
}

TEST_CASE("a read-only server neither lists nor runs a tool that writes", "[mcp]") {
  const Project project;
  project.init();
  const Words names = tool_names(project, {"--read-only"});
  CHECK(std::ranges::count(names, "openwolf_find") == 1);
  CHECK(std::ranges::count(names, "openwolf_remember") == 0);
  const std::string remember = call("openwolf_remember", R"({"text": "Sneaked in"})");
  CHECK(replies(project, remember, {"--read-only"}).at(0)["error"]["code"] == -32602);
  CHECK(project.wolf_files_holding("Sneaked in").empty());
}

TEST_CASE("the server says what is wrong in place of failing to start", "[mcp]") {
  const Project project;
  CHECK_FALSE(result_of(project, request("initialize")).has("instructions"));
  const Json outside = result_of(project, call("openwolf_remember", R"({"text": "A note"})"));
  CHECK(outside["isError"] == true);
  CHECK_THAT(text_of(outside), contains("openwolf init"));
  CHECK_THAT(text_of(result_of(project, call("openwolf_resume"))), contains("openwolf init"));
  CHECK_FALSE(project.exists(".wolf"));

  project.init();
  project.succeed({"adapters", "disable", "mcp"});
  CHECK(tool_names(project).empty());
  project.succeed({"adapters", "enable", "mcp"});
  project.write(".wolf/config.toml", "broken = [");
  CHECK_THAT(text_of(result_of(project, call("openwolf_resume"))), contains("config.toml"));
}

TEST_CASE("the project option wins over the working folder and the variable", "[mcp]") {
  Project project;
  project.init();
  project.environment["OPENWOLF_PROJECT_DIR"] = project.home();
  replies(project, call("openwolf_remember", R"({"text": "From afar"})"), {"--project", "project"},
          project.scratch());
  CHECK_THAT(project.read(".wolf/cerebrum.md"), contains("From afar"));
  CHECK_THAT(project.run({"mcp", "--project", "nowhere"}).err, contains("nowhere"));
}

TEST_CASE("a third party's tool gets its declared arguments and no others", "[mcp]") {
  const Project project;
  project.init();
  add_tool(project, "echo", echo_tool);
  const auto echoed = [&](const std::string& arguments) {
    return text_of(result_of(project, call("third_echo", arguments)));
  };
  CHECK(echoed(R"({"word": "hi", "loud": null, "stray": 1})") == R"({"word":"hi","max_count":3})");
  CHECK(echoed(R"({"word": "", "max-count": 5.0, "sides": ["LEFT"]})") ==
        R"({"word":"","max_count":5,"sides":["left"]})");
  CHECK_THAT(echoed("{}"), contains("`word` must be given"));
  CHECK_THAT(echoed(R"({"word": 1})"), contains("`word` must be a string"));
  CHECK_THAT(echoed(R"({"word": "a", "max-count": 1e30})"), contains("must be an integer"));
  CHECK_THAT(echoed(R"({"word": "a", "loud": "yes"})"), contains("true or false"));
  CHECK_THAT(echoed(R"({"word": "a", "sides": ["up"]})"), contains("one of left, right"));

  CHECK(std::ranges::count(tool_names(project), "third_echo") == 1);
  project.succeed({"modules", "disable", "third"});
  CHECK(std::ranges::count(tool_names(project), "third_echo") == 0);
}

TEST_CASE("a tool that crashes costs one call", "[mcp]") {
  const Project project;
  project.init();
  add_tool(project, "crash", echo_tool);
  const std::vector<Json> got =
      replies(project, call("third_echo", R"({"word": "a"})") + call("openwolf_resume"));
  CHECK_THAT(text_of(got.at(0)["result"]), contains("crashed"));
  CHECK(got.at(1)["result"]["isError"] == false);
}

TEST_CASE("a tool can call only what its own plugin offers", "[mcp]") {
  const Project project;
  project.init();
  add_tool(project, "echo", text::replace_all(echo_tool, "\"status\"", "\"forget\""));
  CHECK(std::ranges::count(tool_names(project), "third_echo") == 0);
  CHECK_THAT(project.run({"status"}).out, contains("third/plugin.toml: the tool third_echo needs"));
}
