#include "support/catch.hpp"
#include "support/conversation.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

struct Configured {
  Configured() { project.init(); }
  Json entry(const std::string& key) const {
    return project.succeed({"config", "get", key, "--json"}).json();
  }

  Project project;
};

} // namespace

TEST_CASE_METHOD(Configured, "each layer overrides the one below and is named", "[config]") {
  const std::string key = "anatomy.max_description_length";
  CHECK(entry(key)["source"] == "default");
  project.succeed({"config", "set", "--global", key, "60"});
  project.write(".wolf/config.json",
                R"({"openwolf": {"anatomy": {"max_description_length": 100}}})");
  CHECK(entry(key)["source"] == "user");
  project.write(".wolf/config.json",
                R"({"openwolf": {"anatomy": {"max_description_length": 70}}})");
  CHECK(entry(key)["value"] == 70);
  project.succeed({"config", "set", key, "80"});
  CHECK(entry(key)["file"] == project.path(".wolf/config.toml"));
  CHECK(project.succeed({"config", "get", key}).out == "80\n");
}

TEST_CASE_METHOD(Configured, "config reads the same in ordinary variations", "[config][fault6]") {
  project.write(".wolf/config.toml",
                "\xEF\xBB\xBF# mine\r\nLang = \"DE\"\r\n[Anatomy]\r\nRepeated_Reads = 'Warn'");
  CHECK(entry("lang")["value"] == "de");
  CHECK(entry("anatomy.repeated_reads")["value"] == "warn");
  project.succeed({"config", "set", "anatomy.repeated_reads", "off"});
  CHECK(entry("anatomy.repeated_reads")["value"] == "off");
  CHECK(project.read(".wolf/config.toml").starts_with("\xEF\xBB\xBF# mine\r\n"));
}

TEST_CASE_METHOD(Configured, "a wrong key or value is refused with the fix", "[config]") {
  const std::string before = project.read(".wolf/config.toml");
  CHECK_THAT(project.run({"config", "set", "lang", "fr"}).err, contains("one of en, de"));
  CHECK_THAT(project.run({"config", "set", "hooks.note_budget_tokens", "many"}).err,
             contains("whole number"));
  CHECK(project.run({"config", "set", "no.such", "1"}).exit_code == 1);
  CHECK(project.read(".wolf/config.toml") == before);

  project.write(".wolf/config.toml", "lang = 3\nlnag = 'de'\n");
  CHECK_THAT(project.succeed({"status"}).out, contains("lang must be") && contains("lnag"));
}

TEST_CASE_METHOD(Configured, "a damaged config is kept and named while rules hold",
                 "[config][fault2]") {
  project.succeed({"remember", "No eval", "--forbid", "eval("});
  const std::string damaged = "lang = 'de'\n<<<<<<< HEAD\n";
  project.write(".wolf/config.toml", damaged);
  CHECK_THAT(project.run({"config", "set", "lang", "en"}).err, contains("config.toml: line 2"));
  CHECK(project.run({"init"}).exit_code == 1);
  CHECK(project.read(".wolf/config.toml") == damaged);
  CHECK_THAT(project.succeed({"status"}).out, contains("config.toml: line 2"));
  CHECK(Conversation(project).write("a.js", "eval(x)").denied());
}

TEST_CASE_METHOD(Configured, "a project cannot switch privacy off", "[config][fault31]") {
  CHECK_THAT(project.run({"modules", "disable", "privacy"}).err, contains("--global"));
  project.write(".wolf/config.toml", "[privacy]\nenabled = false\n");
  project.write(".wolf/STATUS.md", "# Status\n\nShip it. <private>hidden</private>\n");
  CHECK_THAT(Conversation(project).start().notes, contains("Ship it") && !contains("hidden"));
}

TEST_CASE_METHOD(Configured, "every off switch works and enabling undoes it", "[config][fault11]") {
  project.succeed({"remember", "No eval", "--forbid", "eval("});
  const std::string before = project.read(".wolf/config.toml");
  const auto denied = [&] { return Conversation(project).write("a.js", "eval(eval(x))").denied(); };
  for (const auto& [group, name] :
       {std::pair("modules", "cerebrum"), std::pair("adapters", "claude")}) {
    project.succeed({group, "disable", name});
    CHECK(project.succeed({group, "list", "--json"}).json().at(0)["enabled"] == false);
    CHECK_FALSE(denied());
    project.remove("a.js");
    project.succeed({group, "enable", name});
    CHECK(denied());
    CHECK(project.read(".wolf/config.toml") == before);
  }
  project.succeed({"config", "set", "enabled", "false"});
  CHECK_FALSE(denied());
}
