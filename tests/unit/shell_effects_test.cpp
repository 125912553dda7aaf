#include "support/catch.hpp"
#include "util/shell/effects.hpp"

using namespace wolf;

TEST_CASE("a command is looked at once unless it is known to read or to check", "[shell]") {
  for (const char* script : {"cd a && cat b | head", "git log 2>&1", "sed -n 1p a 2>/dev/null",
                             "find . -exec grep x {} +", "sh -c 'ls'"}) {
    CAPTURE(script);
    CHECK(shell::effects_of(script).writing == shell::Writing::never);
  }
  for (const char* script : {"npm test -- a.ts", "pnpm lint", "npx tsc | tail", "go vet ./...",
                             "bun run test:unit", "uv run pytest", "git commit -m x"}) {
    CAPTURE(script);
    CHECK(shell::effects_of(script).writing == shell::Writing::seldom);
  }
  for (const char* script :
       {"sed -Ei.bak s/a/b/ c", "python3 x.py", "ls > a", "npm install", "npx eslint --fix .",
        "find . -delete", "grep -l a | xargs perl -pi -e x", "npm run lint:fix", "git apply x"}) {
    CAPTURE(script);
    CHECK(shell::effects_of(script).writing == shell::Writing::likely);
  }
}
