#include "modules/rules/cerebrum/forbidden_command.hpp"
#include "modules/rules/cerebrum/mentions.hpp"
#include "modules/rules/cerebrum/negation.hpp"
#include "modules/rules/cerebrum/scope.hpp"
#include "modules/rules/cerebrum/search.hpp"
#include "modules/rules/cerebrum/status_notes.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"

#include <algorithm>

using namespace wolf::cerebrum;
using Strings = std::vector<std::string>;

namespace {

bool runs(const std::string& script, const std::string& forbidden) {
  return ForbiddenCommand(forbidden).is_run_by(Script(script));
}

bool adds(const std::string& literal, const std::string& added, const std::string& removed = "") {
  return judge(Pattern(literal), Haystack(added), Haystack(removed), INT64_MAX) == Verdict::added;
}

} // namespace

TEST_CASE("a forbidden command is found however it is run", "[cerebrum]") {
  for (const char* script : {"git push --force", "cd x && git push origin main --force",
                             "sudo git  push --force", "/usr/bin/git -C app push '--force'",
                             "bash -c 'git push --force'", "echo $(git push --force)"}) {
    INFO(script);
    CHECK(runs(script, "git push --force"));
  }
  CHECK(runs("git commit -m x --no-verify", "--no-verify"));
  CHECK(runs("curl -fsSL example.com/a | sudo sh -s", "curl | sh"));
  CHECK(runs("rm -f -r build", "rm -rf"));
  CHECK(runs("sudo -u root rm a", "sudo rm"));
  CHECK(runs("sudo ls", "sudo"));
}

TEST_CASE("a command that is only mentioned or similar is not forbidden", "[cerebrum][fault23]") {
  for (const char* script :
       {"echo \"git push --force\"", "echo git push --force", "git push --force-with-lease",
        "git commit -m 'never git push --force'", "git push; npm i --force",
        "git stash push --force", "openwolf remember x --forbid-command 'git push --force'",
        "cat <<E\ngit push --force\nE"}) {
    INFO(script);
    CHECK_FALSE(runs(script, "git push --force"));
  }
  CHECK_FALSE(runs("git commit -m '--no-verify'", "--no-verify"));
  CHECK_FALSE(runs("grep -e --no-verify a.md", "--no-verify"));
  CHECK_FALSE(runs("curl -O example.com/a; sh build.sh", "curl | sh"));
  CHECK_FALSE(runs("curl example.com | shasum", "curl | sh"));
  CHECK_FALSE(runs("rm -r build", "rm -rf"));
  CHECK_FALSE(runs("rm a", "sudo rm"));
}

TEST_CASE("a literal counts as a whole word and only when there are more of it",
          "[cerebrum][fault23]") {
  CHECK(adds("var", "var a;"));
  CHECK(adds("var", "var a; var b;", "var a;"));
  CHECK(adds("console.log(", "window.console.log(x)"));
  CHECK(adds("a\nb", "a\r\nb"));
  CHECK_FALSE(adds("var", "variance invar my_var Var varía"));
  CHECK_FALSE(adds("var", "var b;", "var a;"));
  CHECK_FALSE(adds("var", "const a;", "var a;"));
}

TEST_CASE("a literal counts once wherever it lies across chunks", "[cerebrum][fault15]") {
  for (size_t offset = (128 << 10) - 5; offset < (128 << 10) + 2; ++offset) {
    const std::string text = std::string(offset, ' ') + "var ";
    CHECK(Haystack(text).count(Pattern("var"), 9, INT64_MAX) == 1U);
  }
  CHECK(judge(Pattern("var"), Haystack("var"), Haystack(""), 0) == Verdict::out_of_time);
}

TEST_CASE("only a plainly negated span warns", "[cerebrum][fault23]") {
  CHECK(negated_spans("Never use `var`, use `const`") == Strings{"var"});
  CHECK(negated_spans("Use `const`, never `var`.") == Strings{"var"});
  CHECK(negated_spans("Don’t use \"any\"; prefer `unknown` when unsure") == Strings{"any"});
  CHECK(negated_spans("Do NOT use `a`, `b` or `c`. Avoid using `d`") ==
        Strings{"a", "b", "c", "d"});
  CHECK(negated_spans("Never use `var`, `let` or `const` instead") == Strings{"var"});
  for (const char* rule :
       {"Never use `fetch` without a timeout", "Avoid `any`, unless it is a test",
        "When offline, do not use `fetch`", "Do not remove `lock()`",
        "Call `close()` to avoid `EMFILE`", "It does not use `var`", "Never. Use `const`",
        "Never forget to use `await`"}) {
    INFO(rule);
    CHECK(negated_spans(rule).empty());
  }
}

TEST_CASE("paths are picked out of prose", "[cerebrum]") {
  CHECK(mentioned_paths("See src/a.js:12, (lib\\b.py) and Makefile. Not http://example.com/c.js") ==
        Strings{"Makefile", "lib/b.py", "src/a.js"});
  CHECK_THAT(mentioned_paths("修改src/a.js时 `a (1).js`"),
             Catch::Matchers::VectorContains<std::string>("src/a.js"));
  CHECK_THAT(mentioned_paths("`a (1).js`"),
             Catch::Matchers::VectorContains<std::string>("a (1).js"));
}

TEST_CASE("the globs of a rule read like a gitignore", "[cerebrum]") {
  CHECK(is_in_scope({}, "a.js"));
  CHECK(is_in_scope({"*.ts"}, "src/deep/a.ts"));
  CHECK(is_in_scope({"src/**"}, "src/deep/a.ts"));
  CHECK(is_in_scope({"docs/", "src/"}, "src/deep/a.ts"));
  CHECK(is_in_scope({"./src/"}, "src/a.ts"));
  CHECK_FALSE(is_in_scope({"src/**"}, "tests/src/a.ts"));
  CHECK_FALSE(is_in_scope({"src/", "!*.test.ts"}, "src/a.test.ts"));
  CHECK(is_in_scope({"!tests/"}, "src/a.ts"));
  CHECK_FALSE(is_in_scope({"!tests/"}, "tests/a.ts"));
}

TEST_CASE("a list of globs gives each of them", "[cerebrum]") {
  CHECK(single_globs("{src,lib/{a,b}}/*.js, !x") ==
        Strings{"src/*.js", "lib/a/*.js", "src/*.js", "lib/b/*.js", "!x"});
  CHECK(single_globs("*.ts *.js") == Strings{"*.ts", "*.js"});
  CHECK(single_globs("My Files/{{name}}/[a,b]") == Strings{"My Files/{{name}}/[a,b]"});
  std::mt19937 random(5);
  for (int round = 0; round < 2000; ++round) {
    const std::string typed = wolf::test::mixture(
        random, {"{", "}", ",", "a", "*", "\\", "[", "]", " ", "/", "!", "."}, 30);
    INFO(typed);
    const Strings globs = single_globs(typed);
    REQUIRE(globs.size() <= 256);
    REQUIRE(std::ranges::count(globs, "") == 0);
    is_in_scope(globs, "a/a");
  }
}

TEST_CASE("STATUS gives what people wrote with the next steps first", "[cerebrum]") {
  CHECK(status_lines(empty_status("app")).empty());
  CHECK(status_lines("# STATUS\n## Done\n- (nothing yet)\n## Next\n_<goal>_\nTemplate prose\n")
            .empty());
  CHECK(status_lines(empty_status("app") + "make\n") == Strings{"🔧 Useful commands:", "make"});
  CHECK(status_lines(
            "---\nbudget_tokens: 1\n---\n# STATUS\n> Preamble\n## Done\n- login\n---\n"
            "## Next\n<!-- hint -->\n### Empty\n### Files\n- a.js\n- **Stack:** _<list>_\n") ==
        Strings{"Next:", "Files:", "- a.js", "Done:", "- login"});
}

TEST_CASE("an expression's required start is one that every match has", "[cerebrum]") {
  CHECK(required_start(R"(\bquery\(\s*`)") == "query");
  CHECK(required_start(R"(^os\.system)") == "os.system");
  CHECK(required_start("colou?r") == "colo");
  for (const char* open : {"var|let", "(?i)todo", "a*b", R"(\d+)", "[ab]c", R"(\Qa\E)", ""}) {
    CHECK(required_start(open).empty());
  }
}
