#include "modules/session/activity/log.hpp"
#include "modules/session/activity/notable.hpp"
#include "support/catch.hpp"

using namespace wolf;

TEST_CASE("commits and installs and builds and tests are notable", "[activity]") {
  for (const char* script :
       {"git add . && git -C app commit -m x", "npm i left-pad", "npm run test:unit", "yarn",
        "pnpm --filter web build", "pnpm vitest", "npx tsc", "python3 -m pytest -q",
        "uv run pytest", "uv pip install x", "sudo apt-get -y install jq", "cargo +nightly test",
        "CI=1 ./gradlew check", "docker compose up -d", "bash -lc 'cd a; make'"}) {
    CAPTURE(script);
    CHECK(activity::is_notable(script));
  }
}

TEST_CASE("looking and mentioning are not notable", "[activity]") {
  for (const char* script : {"", "ls", "cat Makefile", "git log --grep commit", "npm ls",
                             "npm run dev", "echo 'npm install'", "grep -r pytest .", "which make",
                             "make --version", "python3 tool.py test", "cat <<EOF\nmake\nEOF"}) {
    CAPTURE(script);
    CHECK_FALSE(activity::is_notable(script));
  }
}

TEST_CASE("the log drops whole old lines at its cap", "[activity]") {
  CHECK(activity::appended("", {"a", "b"}, 99) == "a\nb\n");
  CHECK(activity::appended("a\r\nb", {"c"}, 99) == "a\r\nb\r\nc\r\n");
  CHECK(activity::appended("aa\nbb\n", {"cc"}, 9) == "aa\nbb\ncc\n");
  CHECK(activity::appended("aa\nbb\n", {"cc"}, 6) == "bb\ncc\n");
  CHECK(activity::appended("aa\nbb\n", {"cc"}, 5) == "cc\n");
}
