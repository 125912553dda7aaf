#include "formats/stated_rules.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "util/text/strings.hpp"

using namespace wolf;

namespace {

// The checks of each rule, with " | " between rules.
std::string checks_stated_in(std::string_view prose) {
  std::vector<std::string> rules;
  for (const knowledge::StatedRule& rule : knowledge::stated_rules(prose)) {
    std::vector<std::string> checks;
    for (const knowledge::Check& check : rule.checks) {
      checks.push_back(written(check));
    }
    rules.push_back(text::join(checks, " "));
  }
  return text::join(rules, " | ");
}

} // namespace

TEST_CASE("a plain rule gives the check that enforces it", "[stated]") {
  const auto [prose, checks] = GENERATE(table<std::string, std::string>({
      {"We use pnpm, never npm", "forbid-command: `npm`"},
      {"Use pnpm for everything, not npm or yarn.", "forbid-command: `npm` forbid-command: `yarn`"},
      {"ONLY use `uv pip`, NEVER `pip`", "forbid-command: `pip`"},
      {"Never run git push --force.", "forbid-command: `git push --force`"},
      {"Don’t force-push", "forbid-command: `git push --force` forbid-command: `git push -f`"},
      {"**Never push directly to `main`.** Open a PR.", "forbid-command: `git push origin main`"},
      {"Do NOT use `--no-verify`", "forbid-command: `--no-verify`"},
      {"never use console.log", "forbid: `console.log`"},
      {"❌ Do not call `Alert.alert()` - use `Dialog`", "forbid: `Alert.alert(`"},
      {"Never use `useMemo`, use `computed`", "forbid: `useMemo`"},
      {"NEVER: `@ts-ignore`, `@ts-nocheck`", "forbid: `@ts-ignore` forbid: `@ts-nocheck`"},
      {"Use `vi.fn()` instead of `jest.fn()`.", "forbid: `jest.fn(`"},
      {"Avoid `print` in `src/`.", "forbid: `print(` in: `src/`"},
      {"No `eval` or `sudo`", "forbid-command: `sudo` | forbid: `eval(`"},
      {"Never import `moment`.",
       R"(forbid-regex: `(from|import|require)[ (]+['"]?moment(['"/;]|$| import\b)`)"},
      {"NEVER run: `npm run dev`, `npm start`",
       "forbid-command: `npm run dev` forbid-command: `npm start`"},
      {"`@ts-ignore` is banned.", "forbid: `@ts-ignore`"},
      {"Do not edit `.snap` files.", "protect: `*.snap`"},
      {"Don't edit CHANGES.rst by hand", "protect: `CHANGES.rst`"},
      {"Never edit files in `dist/` by hand.", "protect: `dist/`"},
      {"`api.gen.ts` is generated; do not edit it.", "protect: `api.gen.ts`"},
      {"After changing `*.proto`, run `make gen`.", "after: `*.proto` run: `make gen`"},
      {"Always run `npm test` before committing", "after: `*` run: `npm test`"},
  }));
  CAPTURE(prose);
  CHECK(checks_stated_in(prose) == checks);
}

TEST_CASE("a sentence that a check would overstate gives none", "[stated]") {
  const std::string prose = GENERATE(
      "Never use `fetch` without a timeout.", "Do not use `useEffect` for data fetching.",
      "In handlers, never use `process.env`.", "Never use `@ts-ignore`. The exception is old code.",
      "When you migrate, copy first. Never run `rm -rf`.", "Prefer `useQuery` over `useEffect`.",
      "Use `uv run pytest`, not `pytest`.", "Never use `class`.",
      "Never edit existing files in `migrations/`.", "Why do we never use `useMemo`?",
      "Never run `git push <remote>`.", "Don't forget to run `npm install`.",
      "The build does not use `npm`.", "Never force-push shared branches.",
      "Run `make a` or `make b` before committing.", "Never use any of them.",
      "Never `json.Marshal` (or encode) a `Request` type.",
      "Do not edit `a.yaml` (the old one) when you mean `b.yaml`.",
      "Select only by id, never `.side-panel`.", "Use `user: User`, not `who: User`.",
      "Use a loop instead of `Array.forEach`.", "No `authToken` → show the login page",
      "Avoid `if(!notAllowed)`");
  CAPTURE(prose);
  CHECK(checks_stated_in(prose).empty());
}

TEST_CASE("any prose gives only checks that read back as they are written", "[stated][property]") {
  std::mt19937 random(18);
  const std::vector<std::string> pieces = {"Never ",
                                           "use ",
                                           "run ",
                                           "edit ",
                                           "`a.b()`",
                                           "`src/`",
                                           "`npm i`",
                                           "npm ",
                                           "`",
                                           "``",
                                           "` `",
                                           "`<>`",
                                           ", ",
                                           " or ",
                                           ". ",
                                           " in ",
                                           "(",
                                           ")",
                                           "**",
                                           "—",
                                           "?",
                                           "not ",
                                           "before committing",
                                           "\n",
                                           "\xFF",
                                           "/",
                                           "*"};
  for (int round = 0; round < 3000; ++round) {
    const std::string prose = test::mixture(random, pieces, 8);
    CAPTURE(prose);
    for (const auto& [sentence, checks] : knowledge::stated_rules(prose)) {
      REQUIRE((!sentence.empty() && !checks.empty()));
      for (const knowledge::Check& check : checks) {
        REQUIRE(!check.pattern.empty());
        REQUIRE(knowledge::split_checks(written(check), true, true).checks == std::vector{check});
      }
    }
  }
}
