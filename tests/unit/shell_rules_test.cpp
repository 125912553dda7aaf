#include "modules/rules/cerebrum/forbidden_command.hpp"
#include "modules/rules/cerebrum/required_command.hpp"
#include "modules/rules/cerebrum/shell_steps.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "util/git/diff.hpp"

#include <algorithm>

using namespace wolf::cerebrum;

namespace {

bool launches(const std::string& script, const std::string& forbidden,
              const std::string& rule = "") {
  return ForbiddenCommand(forbidden).is_run_by(Script(script), rule);
}

// Whether the last command waits for `required`, or with `at_exit`, the script's success does.
bool waits_for(const std::string& required, const std::string& script, bool at_exit = false) {
  const auto commands = wolf::shell::parse_with_launchers(script);
  const auto commit = std::ranges::find_if(
      commands, [](const auto& command) { return command.words.back() == "commit"; });
  return std::ranges::any_of(runs_of(required, commands), [&](Stretch run) {
    return must_pass(commands, run, at_exit ? commands.size() : commit - commands.begin());
  });
}

} // namespace

TEST_CASE("a forbidden command is seen through launchers", "[cerebrum]") {
  for (const std::string launcher : {"npx",
                                     "npx -y -p prisma",
                                     "bunx",
                                     "bun x",
                                     "pnpm",
                                     "pnpm exec",
                                     "pnpm --filter api exec",
                                     "pnpm dlx",
                                     "yarn",
                                     "yarn workspace api",
                                     "npm exec --",
                                     "uv run --with x",
                                     "uvx",
                                     "poetry run",
                                     "python3 -m",
                                     "bundle exec",
                                     "rtk",
                                     "rtk proxy npx",
                                     "mise exec node@20 --",
                                     "doppler run -c dev --",
                                     "cross-env A=1",
                                     "direnv exec .",
                                     "docker compose exec -T api",
                                     "kubectl exec api -n prod --"}) {
    INFO(launcher);
    CHECK(launches(launcher + " prisma migrate reset --force", "prisma migrate reset"));
    CHECK_FALSE(launches(launcher + " prisma migrate dev", "prisma migrate reset"));
  }
  CHECK(launches("npx prisma@5 migrate reset", "prisma migrate reset"));
  CHECK(launches("uv run bash -c 'cd x; rm -rf y'", "rm -rf"));
  CHECK(launches("find . -type d -exec echo {} \\; -exec rm -rf {} +", "rm -rf"));
  CHECK(launches("rm -Rf x", "rm -rf"));
  CHECK(launches("rm --recursive --force x", "rm -rf"));
  CHECK(launches("python -m pip install x", "pip install"));
  CHECK(launches("pip3 install x", "pip install"));
  CHECK(launches("pnpm build && pnpm publish", "pnpm build && pnpm publish"));
}

TEST_CASE("what a launcher only names, or the rule advises, is not forbidden", "[cerebrum]") {
  CHECK_FALSE(launches("pnpm add prisma", "prisma"));
  CHECK_FALSE(launches("pnpm rm -rf x", "rm -rf"));
  CHECK_FALSE(launches("uv pip install x", "pip install"));
  CHECK_FALSE(launches("uv run --with pytest main.py", "pytest"));
  CHECK_FALSE(launches("rtk git commit -m 'x; rm -rf y'", "rm -rf"));
  CHECK_FALSE(launches("find . -name rm -exec grep -rf a {} +", "rm -rf"));
  CHECK_FALSE(launches("uv run pytest", "pytest", "Never run it bare; use `uv run pytest`."));
  CHECK(launches("pytest", "pytest", "Never run it bare; use `uv run pytest`."));
  CHECK(launches("npx prisma", "prisma", "Never use npx prisma here."));
  CHECK(launches("npx prisma", "prisma", "`npx prisma` wipes the data."));
}

TEST_CASE("a commit waits for a command only if its failure would stop it", "[cerebrum]") {
  for (const char* script :
       {"npm test && git commit", "CI=1 npm run test -- --silent > log 2>&1 &&\n git commit",
        "(cd api && npm test) && git add . && git -m \"$(cat a; cat b)\" commit",
        "rtk npm test && rtk git commit", "npm test && bash -c 'git commit'",
        "set -euo pipefail; npm test | tail && git commit", "npm test || exit 1; git commit",
        "npm test || { echo no; exit 1; }; git commit", "if npm test; then git commit; fi",
        "npm test && ls | wc && git commit"}) {
    INFO(script);
    CHECK(waits_for("npm test", script));
  }
  for (const char* script :
       {"npm test; git commit", "npm test || git commit", "npm test | tail && git commit",
        "(npm test || true) && git commit", "(npm test && ls) | tail && git commit",
        "rtk npm test | tail && git commit", "npm test & git commit", "! npm test && git commit",
        "ls || npm test && git commit", "echo $(npm test) && git commit", "git commit && npm test",
        "bash -c 'npm test; ls' && git commit", "if npm test; then ls; fi; git commit",
        "npm test || exit 0; git commit", "npm test one.js && git commit",
        "npm test --help && git commit", "echo npm test && git commit"}) {
    INFO(script);
    CHECK_FALSE(waits_for("npm test", script));
  }
  CHECK(waits_for("cd web && make lint && make test", "ls; make lint && make test\n", true));
  CHECK(waits_for("test -z \"$(gofmt -l .)\"", "test -z \"$(gofmt -l .)\"", true));
  CHECK(waits_for("go test ./...", "go test -timeout 60s ./... && echo ok", true));
  CHECK_FALSE(waits_for("make lint && make test", "make lint; make test", true));
  CHECK_FALSE(waits_for("npm test", "npm test &", true));
}

TEST_CASE("any script has a step for each command, and any diff can be read", "[cerebrum]") {
  const std::vector<std::string> pieces = {
      " ",   " ",  "rm ", "cd ", "cp ", "npx ", "find ", "-exec ", "git ",    "-C",     "for ", "a",
      "$",   "${", "}",   "(",   ")",   "&&",   "|",     ">",      "\n",      "'",      "\"",   "=",
      "{a,", "-",  "\\",  "`",   "@@ ", "+",    "b/",    "+++ ",   "sed -i ", "sh -c ", "diff "};
  std::mt19937 random(18);
  for (int round = 0; round < 1500; ++round) {
    const std::string script = wolf::test::mixture(random, pieces, 14);
    INFO(script);
    const auto commands = wolf::shell::parse_with_launchers(script);
    REQUIRE(steps_of(commands, "/no/such/folder").size() == commands.size());
    for (const Stretch run : runs_of("a", commands)) {
      REQUIRE_FALSE(must_pass(commands, run, run.last));
      must_pass(commands, run, commands.size());
    }
    REQUIRE(std::ranges::count(wolf::git::files_in_diff(script), "", &wolf::git::DiffFile::path) ==
            0);
  }
}
