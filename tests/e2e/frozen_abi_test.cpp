// Plugins that were built against the kept headers of tests/frozen/abi-1, in today's host.
#include "support/catch.hpp"
#include "support/locations.hpp"
#include "support/project.hpp"
#include "util/platform/roots.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

// As ABI 1 numbers them.
enum Kind : uint8_t { prompt = 2, before_read = 3, before_write = 5, after_shell = 8 };

struct OldPlugins {
  OldPlugins() {
    project.environment["OPENWOLF_PLUGIN_PATH"] = build_path("tests/frozen/old-module") +
                                                  platform::list_separator +
                                                  build_path("tests/frozen/old-agent");
    project.succeed({"init", "--agent", "old-agent"});
  }

  Json send(Kind kind, const std::string& text, const std::string& path = "") const {
    const Json payload = Json::object(
        {{"kind", int{kind}}, {"cwd", project.root()}, {"text", text}, {"path", path}});
    return project.run({"hook", "old-agent", "one"}, payload.dump()).json();
  }

  Project project{Project::Files{{"a.js", "let a;\n"}}};
};

} // namespace

TEST_CASE_METHOD(OldPlugins, "an adapter and a module of ABI 1 carry every reply", "[frozen]") {
  project.succeed({"remember", "No eval", "--forbid", "eval("});

  CHECK_THAT(project.read("old-hook.sh"), contains("openwolf hook old-agent"));
  CHECK(send(prompt, "Hello")["notes"] == "[openwolf] Hello");
  CHECK(send(prompt, "Again")["notes"].view().empty());
  CHECK(send(before_read, "", "a.js")["denial"] == "[openwolf] old-agent");
  CHECK(send(before_write, "old", project.path("b.js"))["denial"] == "[openwolf] b.js");
  CHECK_THAT(send(before_write, "eval(x)", "b.js")["denial"].string(), contains("No eval"));
  CHECK(send(after_shell, "leftgone")["replacement"] == "left");
  CHECK_THAT(project.read(".git/openwolf/top/sessions/old-agent.one.log"), contains("\"saved\":3"));
  CHECK(project.succeed({"status", "--json"}).json()["problems"] == Json::array());
}

TEST_CASE_METHOD(OldPlugins, "a module of ABI 1 can call every table of the host", "[frozen]") {
  CHECK(project.succeed({"old-module"}).out == "Called them all.\n");
  send(prompt, "Hello");
  send(prompt, "Again");

  const Json got = project.succeed({"old-module", "--json"}).json();

  const auto joined = [&](const char* key) { return text::join(got[key].strings(), ""); };
  const Json expected = Json::parse(R"({
    "equal": true, "word": "kept", "lang": "en", "toml": {"key": 3}, "invoked": "kept",
    "collected": {"old-module": "kept"}, "row": [42, 0.5, "d<private>e"], "match": "23"})");
  for (const auto& [key, value] : expected.members()) {
    CHECK(got[key] == value);
  }
  CHECK(joined("printed") == R"({"a":[true,2,1.5,"x"]})");
  CHECK(joined("redacted") == "ac");
  CHECK(joined("note") == "# Old\n- A line\n- A line\n");
  CHECK(joined("path") == project.path(".wolf/old.md"));
  CHECK_FALSE(joined("stamp").empty());
  CHECK(got["root"] == project.root());
  CHECK(got["folder"].view().ends_with("/old-module"));
  CHECK(got["tokens"].integer() > 0);
  CHECK_THAT(got["error"].string(), contains("nothing"));
  REQUIRE(got["records"].size() == 1);
  CHECK(got["records"].at(0)["key"] == "one");
  CHECK(got["records"].at(0)["data"]["word"] == "kept");
  CHECK(got["sessions"].at(0)["agent"] == "old-agent");
  CHECK(project.snapshot(".git/openwolf/top/sessions").empty());
}

TEST_CASE_METHOD(OldPlugins, "a filter of ABI 1 sees what goes out", "[frozen]") {
  project.environment["OPENWOLF_PLUGIN_PATH"] = build_path("tests/frozen");

  CHECK(send(prompt, "Dial 172")["notes"] == "[openwolf] Dial 1#2");
}
