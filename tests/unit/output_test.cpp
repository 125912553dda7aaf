#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"
#include "lib/text/tokens.hpp"
#include "modules/output/cut.hpp"
#include "modules/output/lines.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"

using namespace wolf;
using namespace wolf::output;
using Catch::Contains;

namespace {

template <class Line> std::string repeated(int count, Line line) {
  std::string text;
  for (int number = 1; number <= count; ++number) {
    text += line(number) + "\n";
  }
  return text;
}

// Differs in its letters, so that no two lines fold.
std::string word(int number) {
  return {static_cast<char>('a' + number % 26), static_cast<char>('a' + number / 26 % 26)};
}

} // namespace

TEST_CASE("a command's words tell what it prints", "[output]") {
  const auto [script, kind] = GENERATE(table<std::string, Kind>({
      {"cd src && rg -n total | sort | head -500", Kind::search},
      {"find . -name '*.js' | xargs grep -n total", Kind::search},
      {"find . -exec grep -Hn total {} +", Kind::search},
      {"grep -rnC2 total .", Kind::search},
      {"grep -n -A 40 'function pay' pay.js", Kind::source},
      {"find . -name '*.js' | xargs cat", Kind::source},
      {"git show HEAD:pay.js", Kind::source},
      {"ls; cat pay.js", Kind::source},
      {"cat app.log pay.js", Kind::source},
      {"cat audit.log.ts", Kind::source},
      {"git diff --word-diff", Kind::source},
      {"zcat app.log.2.gz app.log.gz", Kind::log},
      {"ls -R | grep -v test", Kind::listing},
      {"git -C shop --no-pager log", Kind::history},
      {"git status; git diff", Kind::diff},
      {"sudo tail -n 900 /var/log/syslog", Kind::log},
      {"docker compose logs web", Kind::log},
      {"make 2>&1 | grep error", Kind::other},
      {"git diff && npm test", Kind::other},
      {"", Kind::other},
  }));
  INFO(script);
  CHECK(kind_of(script) == kind);
}

TEST_CASE("a fetch is known by its id", "[output]") {
  CHECK(ids_fetched_by("bin/openwolf output --grep x --json ab12 | wc").at(0) == "ab12");
  CHECK(ids_fetched_by("grep -r 'openwolf output ab12' .").empty());
}

TEST_CASE("a log keeps its ends and every different error", "[output]") {
  const std::string log = repeated(3000, [](int number) {
    const std::string time = text::format("2026-01-05 10:{:02}:{:02} ", number / 60, number % 60);
    return number % 500 == 250 ? time + text::format("ERROR order {} lost", number)
           : number % 100 == 7 ? time + "warning: slow disk"
           : number == 1251    ? "    at charge (pay.js:3)"
           : number < 100      ? time + text::format("waiting {}", number)
                               : time + "served " + word(number);
  });
  const std::string shown = cut(log, Kind::log, 1000);
  for (int order = 250; order < 3000; order += 500) {
    CHECK_THAT(shown, Contains(text::format("ERROR order {} lost", order)));
  }
  CHECK_THAT(shown, Contains("waiting 1\n") && Contains("10:50:00 served") &&
                        Contains("slow disk [30 times, last at line 2907]") &&
                        Contains("… lines 9-98 are alike\n") && Contains("at charge (pay.js:3)"));
  CHECK(text::estimate_tokens(shown) < 1150);
}

TEST_CASE("matches are grouped by file with repeats folded", "[output]") {
  const std::string found =
      repeated(300, [](int n) { return text::format("a b/x.js:{}:\x1b[31mlog\x1b[m();\r", n); }) +
      "grep: vault: Permission denied\n" +
      repeated(300, [](int n) { return text::format("y.c:{}:log({})\ny.c-{}-a: b\n--", n, n, n); });
  CHECK_THAT(cut(without_colours(found), Kind::search, 300),
             Contains("a b/x.js (300)\n 1:log(); [300 times]\ny.c (300)\n 1:log(1)\n") &&
                 Contains(" more\n 300:log(300)\n") && Contains("vault: Permission denied"));
}

TEST_CASE("paths are grouped by folder", "[output]") {
  const std::string found =
      repeated(900, [](int n) { return text::format("./src/{}/error{}.js", word(n % 3), n); });
  CHECK_THAT(cut(found, Kind::listing, 300), Contains("./src/ba/ (300): error1.js, error4.js"));
  const std::string listed = ".:\nsrc\n\n./src:\n" + repeated(900, word);
  CHECK_THAT(cut(listed, Kind::listing, 300), Contains("./ (1): src\n./src/ (900): ba, ca"));
}

TEST_CASE("a diff names each file with its lines in the original", "[output]") {
  const std::string diff = repeated(3, [](int n) {
    return text::format("diff --git a/f{0}.c b/f{0}.c\n--- a/f{0}.c\n+++ b/f{0}.c\n@@ -1 +1 @@\n",
                        n) +
           repeated(200, [](int k) { return " same\n+new " + word(k); }) + "-old";
  });
  CHECK_THAT(cut("warning: LF will be replaced\n" + diff, Kind::diff, 300),
             Contains("f2.c +200 -1 (lines 407-811)\n @@ -1 +1 @@\n +new ba\n") &&
                 Contains("warning: LF") && !Contains("same"));
}

TEST_CASE("a history has a line for each of the newest commits", "[output]") {
  const std::string log = repeated(300, [](int n) {
    return text::format("commit {:010}abc\nAuthor: test <t@invalid>\nDate:   Mon Jan 5 10:00:00 "
                        "2026 +0000\n\n    Fix error {}\n\n    Why.\n",
                        n, n);
  });
  const std::string shown = cut(log, Kind::history, 500);
  CHECK_THAT(shown, Contains("0000000001 Jan 5 2026, test: Fix error 1\n") &&
                        Contains("Fix error 300\n") && !Contains("Why"));
  CHECK(text::estimate_tokens(shown) < 550);
}

TEST_CASE("any output can be cut as any kind and keeps an error line", "[output]") {
  const std::vector<std::string> parts = {
      "\n", "\n", "\n", ":",     "/", "a.js", "12",          "-",       "--- ",  "+++ ",
      "@@", " ",  "\r", "\x1b[", "é", "+",    "diff --git ", "commit ", "Date:", "Author:"};
  std::mt19937 random(7);
  const auto noise = [&] { return test::mixture(random, parts, 200); };
  for (int round = 0; round < 600; ++round) {
    const std::string output = noise() + "\nerror: disk full\n" + noise();
    INFO(output);
    REQUIRE_THAT(cut(without_colours(output), static_cast<Kind>(round % 5), 100),
                 Contains("error: disk full"));
  }
}

TEST_CASE("an error is kept in each common form of log", "[output]") {
  const std::string error =
      GENERATE("E0105 10:00:01.123 1 pod.go:12] no volume", R"({"level":50,"msg":"no volume"})",
               "[emerg] no volume", "DB_ERROR no volume", "level=error msg=volume");
  const auto log = [&](const std::string& lead) {
    return repeated(600, [&](int n) { return lead + (n == 300 ? error : "served " + word(n)); });
  };
  CHECK_THAT(cut(log(""), Kind::log, 300), Contains(error));
  CHECK_THAT(cut(log("logs/app.log:7:"), Kind::search, 300), Contains(error));
}

TEST_CASE("a count of matches is not shown as one match", "[output]") {
  const std::string counts = repeated(600, [](int n) { return "src/" + word(n) + ".js:7"; });
  CHECK_THAT(cut(counts, Kind::search, 300), Contains("src/ (600): ba.js:7, ca.js:7"));
}

TEST_CASE("a diff of any form gets its true counts or none", "[output]") {
  CHECK(cut("diff -r a/f b/f\n1c1\n< old\n---\n> new\n", Kind::diff, 300) ==
        "diff -r a/f b/f (lines 1-5)\n 1c1\n < old\n ---\n > new\n");
  CHECK_THAT(
      cut("diff --cc f\n@@@ -1,2 -1,2 +1,3 @@@\n  same\n +ours\n+ theirs\n", Kind::diff, 300),
      Contains("+2 -0") && Contains("+ours") && !Contains("same"));
  CHECK(cut("diff --git a/f b/f\nold mode 100644\nnew mode 100755\n", Kind::diff, 300) ==
        "f new mode 100755 (lines 1-3)\n");
}

TEST_CASE("what a further command printed is no part of a diff or a commit", "[output]") {
  CHECK(cut("diff --git a/f b/f\n@@ -1 +1 @@\n+new\nOn branch main\n-rw-r--r-- f\n", Kind::diff,
            300) == "f +1 -0 (lines 1-3)\n @@ -1 +1 @@\n +new\n"
                    "Other text (lines 4-5)\n On branch main\n -rw-r--r-- f\n");
  CHECK(cut("commit 12\nAuthor: test <t@invalid>\nAuthorDate: Mon Jan 5 10:00:00 2026 +0000\n\n"
            "    Fix\nOn branch main\n",
            Kind::history, 300) == "12 Jan 5 2026, test: Fix\nOn branch main\n");
}
