// Inputs that once broke a promise of a target in tests/fuzz.
#include "adapters/gemini/services.hpp"
#include "engine/config/toml.hpp"
#include "formats/salvage.hpp"
#include "modules/privacy/redact.hpp"
#include "modules/rules/cerebrum/editing.hpp"
#include "modules/rules/cerebrum/shell_steps.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "support/project.hpp"
#include "util/json/editor.hpp"
#include "util/shell/effects.hpp"

using namespace wolf;
using test::repeated;

namespace {

knowledge::Entry rule_added_to(const std::string& bytes) {
  const std::string edited = cerebrum::EditableFile(privacy::redact, bytes)
                                 .with_entry(knowledge::Section::do_not_repeat, "- New.\n");
  for (const knowledge::Entry& entry : knowledge::read_cerebrum(privacy::redact(edited)).entries) {
    if (entry.text.starts_with("New.")) {
      return entry;
    }
  }
  return {};
}

} // namespace

TEST_CASE("a JSON key can be empty", "[fuzz]") {
  CHECK(Json::object({{std::string_view(), 1}}).dump() == R"({"":1})");
  CHECK(knowledge::salvaged_json(R"({"": 1,})").dump() == R"({"":1})");
}

TEST_CASE("TOML that trips the library's assertions is refused", "[fuzz]") {
  for (const char* toml : {"[\n'a',\n]", "[[=]]", "a = {=}"}) {
    CHECK_THROWS_AS(parse_toml(toml), Error);
  }
}

TEST_CASE("a new entry does not take in the indented text after it", "[fuzz]") {
  for (const char* bytes : {"Intro\n a <private>x\n", "## Do-Not-Repeat\n  - Old.\n    ```\n",
                            "## Do-Not-Repeat\n- Old.\n\n---\n<!-- a -->\n  b <private>\n"}) {
    CHECK(rule_added_to(bytes).text == "New.");
  }
}

TEST_CASE("a new entry does not turn the file's start into front matter", "[fuzz]") {
  for (const char* bytes :
       {"---\nkey: x\n a <private>x\n", "---\nkey: x\n## Do-Not-Repeat\n  - Old.\n    ```\n"}) {
    CHECK(rule_added_to(bytes).text == "New.");
  }
}

TEST_CASE("a new section does not start inside a private block", "[fuzz]") {
  CHECK(rule_added_to("a <private>\nb</private>## Other\n- Old.\n  <private>c\n").text == "New.");
}

TEST_CASE("a password in a URL is masked whatever its length", "[fuzz][privacy]") {
  for (const char* part : {"aB3", "@s"}) {
    CHECK(privacy::redact("pip install -i https://aws:x" + repeated(part, 2000) + "@host/a") ==
          "pip install -i https://aws:***@host/a");
  }
}

TEST_CASE("an entry with a long indentation and many lines is read to its end", "[fuzz]") {
  const std::string file = "## Do-Not-Repeat\n" + repeated(" ", 400'000) + repeated("a\n", 200'000);
  CHECK(knowledge::read_cerebrum(file).entries.at(0).end == 200'001);
}

TEST_CASE("a count of tokens that would overflow a sum is taken as missing", "[fuzz]") {
  const test::Project project(
      test::Project::Files{{"chat.jsonl", R"({"tokens":{"input":9223372036854775807,"tool":1,)"
                                          R"("cached":-9223372036854775808,"output":3}})"}});
  const usage::Usage reply =
      gemini::read_usage({.path = project.path("chat.jsonl"), .session = "a"}).replies.at(0);
  CHECK(!reply.input);
  CHECK(!reply.cache_read);
  CHECK(reply.output.value_or(0) == 3);
}

TEST_CASE("a letter beyond ASCII is no white space in TOML", "[fuzz]") {
  CHECK(parse_toml("a = \"\"\"\\\n  \u00e9t\u00e9\"\"\"")["a"] == "\u00e9t\u00e9");
  CHECK_THROWS_AS(parse_toml("\u0436 = 1"), Error);
  CHECK_THROWS_AS(parse_toml("\ufef5# a"), Error);
}

TEST_CASE("TOML that an edit would spoil or that would overflow the stack is refused", "[fuzz]") {
  CHECK_THROWS_AS(parse_toml("[t]\r\n# a\r"), Error);
  CHECK_THROWS_WITH(parse_toml("\n" + repeated("a.", 200'000) + "a = 1"),
                    test::contains("line 2: more than 1000 dots"));
}

TEST_CASE("a comment that ends in CR alone is kept as it was", "[fuzz]") {
  const std::string source = "{\r\n\t// a \r}\r\n";
  jsonc::Editor editor(source);
  editor.append(editor.root(), "b", 1);
  editor.remove(editor.root(), 0);
  CHECK(editor.source() == source);
}

TEST_CASE("a private block in a code span may hold backticks", "[fuzz][privacy]") {
  CHECK(privacy::redact("Run `a <private>-x `cat b` c</private>` now") == "Run `a ` now");
}

TEST_CASE("a folder that thousands of cd lead to is unknown", "[fuzz]") {
  const std::string script = wolf::test::repeated("cd deeper\n", 1000) + "cat a.md";
  CHECK(wolf::shell::printed_paths(script).empty());
  CHECK_FALSE(wolf::cerebrum::steps_of(wolf::shell::parse(script), "/no/project").back().folder);
}
